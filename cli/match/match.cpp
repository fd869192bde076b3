#include "cli/content/pictures.hpp"
#include "cli/match/headless.hpp"
#include "cli/match/local_match.hpp"
#include "cli/match/module_match.hpp"
#include "cli/match/options.hpp"
#include "cli/terminal.hpp"

namespace muster::cli {
namespace {

// A stop is told whether or not the logs were asked for: its author needs the traceback.
void show_logs(const HeadlessMatch& match, bool all_lines, ProgressLine& progress) {
  const auto show = [&](Tick tick, const char* who, std::uint32_t seat, const std::string& text, bool stop) {
    if (!stop && !all_lines) return;
    progress.clear();
    const std::string line = fmt::format("tick {} {} {}: {}", tick, who, seat, text);
    if (stop) {
      tell(line);
    } else {
      print(line + '\n');
    }
  };
  for (const v1::SeatLogLine& line : match.last().log) {
    show(line.tick(), "seat", line.seat(),
         (line.kind() == v1::SeatLogLine::KIND_SAY ? "says: " : "") + line.text(),
         line.kind() == v1::SeatLogLine::KIND_STOP);
  }
  for (const auto& [seat, line] : match.shadows_log())
    show(line.tick, "shadow", raw(seat), line.text, line.kind == protocol::LogLine::Kind::stop);
}

void add_verdict(Report& report, const frontline::Shadows::Verdict& verdict) {
  report.facts["shadow_differences"] = verdict.differing_ticks;
  report.facts["shadow_stopped"] = value_or_null(verdict.stopped);
  report.facts["first_difference"] = nullptr;
  if (const auto& first = verdict.first_difference) {
    report.facts["first_difference"] = {{"tick", first->tick},
                                        {"seat", index_of(first->seat)},
                                        {"order", first->index + 1},
                                        {"builtin", first->builtin},
                                        {"shadow", first->shadow}};
  }
  if (const auto fault = fault_of(verdict)) report.failure = Error{*fault};
}

}  // namespace

Result<Report> run(const MatchOptions& options) {
  catch_interrupts();
  const auto local = options.match.module.file ? prepare_module_match(options.match)
                                               : prepare_local_match(options.match, options.shadow);
  if (!local) return pass_on(local);
  auto match = HeadlessMatch::start(*local, {options.ticks, options.record, local->shadow});
  if (!match) return pass_on(match);

  PictureSeries pictures(options.pictures);
  if (const auto drawn = pictures.follow(match->simulation(), false); !drawn) return pass_on(drawn);
  ProgressLine progress;
  Histogram tick_time;
  while (!match->over()) {
    const Instant begun = read_clock();
    if (const auto written = match->step(interrupted()); !written) return pass_on(written);
    tick_time.add(read_clock() - begun);
    show_logs(*match, options.log, progress);
    if (const auto drawn = pictures.follow(match->simulation(), match->over()); !drawn) return pass_on(drawn);
    if (progress.due()) progress.show(match->last().tick);
  }

  const server::SealedFrame& last = match->last();
  Report report;
  report.add_position(last.tick, Checksum{last.frame.checksum()});
  report.add_ending(last.frame.ending());
  report.add_match(local->launch.settings(), last.frame.ending().standing());
  report.add_times("tick_ms", tick_time);
  if (options.pictures.directory) report.facts["pictures"] = pictures.count();
  if (match->verdict() != nullptr) add_verdict(report, *match->verdict());
  if (last.frame.ending().reason() == v1::Ending::REASON_STOPPED) report.failure = Error{"interrupted"};
  if (!last.fault.empty()) report.failure = Error{last.fault};
  return report;
}

}  // namespace muster::cli
