#include "server/match.hpp"

#include "cli/match_flags.hpp"
#include "cli/match_options.hpp"
#include "cli/pictures.hpp"
#include "cli/terminal.hpp"
#include "lobby/room.hpp"
#include "replay/file_sink.hpp"
#include "server/data_directory.hpp"

namespace muster::cli {
namespace {

Result<> record_to_file(const std::string& path, server::Match& match, const v1::Launch& launch) {
  auto file = replay::create_file(path);
  if (!file) return pass_on(file);
  v1::ReplayHeader header = match.header(launch);
  header.set_match_id(lobby::new_match_id());
  server::stamp(header);
  match.record_to(std::move(*file), &header);
  match.checkpoint();
  return {};
}

}  // namespace

Result<Report> run(const MatchOptions& options) {
  catch_interrupts();
  const auto local = prepare_local_match(options.match);
  if (!local) return pass_on(local);
  const auto started = server::Match::start(*local->game, local->launch, options.ticks);
  if (!started) return pass_on(started);
  server::Match& match = **started;
  if (const auto begun = options.record ? record_to_file(*options.record, match, local->launch) : Result<>{};
      !begun)
    return pass_on(begun);

  PictureSeries pictures(options.pictures);
  if (const auto drawn = pictures.follow(match.simulation(), false); !drawn) return pass_on(drawn);
  ProgressLine progress;
  Histogram tick_time;
  server::SealedFrame last;
  while (!last.frame.has_ending()) {
    const Instant begun = read_clock();
    last =
        match.step({.cut_short = interrupted() ? std::optional(v1::Ending::REASON_STOPPED) : std::nullopt});
    tick_time.add(read_clock() - begun);
    if (options.record) match.record(last.frame);
    if (const auto written = match.replay_status(); !written) return pass_on(written);
    if (const auto drawn = pictures.follow(match.simulation(), last.frame.has_ending()); !drawn) {
      return pass_on(drawn);
    }
    if (progress.due()) progress.show(last.tick);
  }

  Report report;
  report.add_position(last.tick, Checksum{last.frame.checksum()});
  report.add_ending(last.frame.ending());
  report.add_match(local->launch.settings(), last.frame.ending().standing());
  report.add_times("tick_ms", tick_time);
  if (options.pictures.directory) report.facts["pictures"] = pictures.count();
  if (last.frame.ending().reason() == v1::Ending::REASON_STOPPED) report.failure = Error{"interrupted"};
  return report;
}

}  // namespace muster::cli
