#include "server/match.hpp"

#include "cli/match_flags.hpp"
#include "cli/pictures.hpp"
#include "cli/recording.hpp"
#include "cli/terminal.hpp"
#include "cli/verbs.hpp"

namespace muster::cli {

Result<Report> run(const MatchOptions& options) {
  catch_interrupts();
  const auto local = prepare_local_match(options.match);
  if (!local) return pass_on(local);
  const auto recorder = record_to_file(options.record);
  if (!recorder) return pass_on(recorder);
  const auto started = server::Match::start(*local->game, local->launch, options.ticks, *recorder);
  if (!started) return pass_on(started);
  server::Match& match = **started;

  PictureSeries pictures(options.pictures);
  if (const auto drawn = pictures.follow(match.simulation(), false); !drawn) return pass_on(drawn);
  ProgressLine progress;
  Histogram tick_time;
  server::SealedFrame last;
  while (!last.frame.has_ending()) {
    const Instant begun = read_clock();
    last = match.step({}, interrupted() ? std::optional(v1::Ending::REASON_STOPPED) : std::nullopt);
    tick_time.add(read_clock() - begun);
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
