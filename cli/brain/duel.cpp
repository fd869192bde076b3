#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "cli/brain/options.hpp"
#include "cli/brain/workpiece.hpp"
#include "cli/match/headless.hpp"
#include "cli/match/seats.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/text.hpp"

// Checking and profiling, which both have a package play.
namespace muster::cli {
namespace {

namespace brain = ai::brain;

constexpr Tick ticks_of_a_check = 1800;

struct DuelOutcome {
  Tick ticks = 0;
  v1::SeatTally tally;
  // Why the brain was stopped or the match cut short, with the traceback.
  std::optional<Error> failure;
};

Result<LocalMatch> prepare_duel(const BrainDuel& duel, const Workpiece& workpiece, const std::string& level) {
  const brain::Manifest& manifest = workpiece.package->manifest();
  const auto opponent = parse_seat(duel.opponent, PeerSeats::refused);
  if (!opponent) return fail("--against: {}", opponent.error().message);
  MatchFlags flags = duel.match;
  if (flags.rules.empty() && !manifest.suits("standard")) flags.rules = manifest.works_with.front();
  flags.seats = {{.player = fmt::format("brain:{}:{}", workpiece.name, level)}, *opponent};
  return prepare_local_match(flags);
}

// The brain has the first seat. The match ends early if that is stopped.
Result<DuelOutcome> play_duel(const LocalMatch& local, std::optional<Tick> ticks) {
  auto match = HeadlessMatch::start(local, {.ticks = ticks, .saves = true});
  if (!match) return pass_on(match);
  ProgressLine progress;
  std::string stop;
  while (!match->over()) {
    if (const auto stepped = match->step(interrupted() || !stop.empty()); !stepped) return pass_on(stepped);
    for (const v1::SeatLogLine& line : match->last().log) {
      const bool fault =
          line.kind() == v1::SeatLogLine::KIND_STOP || line.text().starts_with("the save was left out: ");
      if (line.seat() != 0 || !fault) continue;
      stop += stop.empty() ? fmt::format("tick {}: {}", line.tick(), line.text()) : '\n' + line.text();
    }
    if (progress.due()) progress.show(match->last().tick);
  }
  DuelOutcome outcome{match->last().tick, match->last().frame.ending().standing().seats(0), {}};
  if (interrupted()) outcome.failure = Error{"interrupted"};
  if (!outcome.tally.stopped().empty() || !stop.empty())
    outcome.failure = Error{stop.empty() ? outcome.tally.stopped() : stop};
  return outcome;
}

double in_milliseconds(std::chrono::nanoseconds time) {
  return std::round(std::chrono::duration<double, std::micro>(time).count()) / 1000;
}

void add_sections(Report& report, const brain::Profile& profile) {
  std::vector<std::pair<std::string, brain::SectionCost>> sections(profile.sections.begin(),
                                                                   profile.sections.end());
  std::ranges::sort(sections, std::greater{}, [](const auto& section) { return section.second.time; });
  brain::SectionCost total;
  for (const auto& section : sections) {
    total.instructions += section.second.instructions;
    total.time += section.second.time;
  }
  report.facts["instructions"] = total.instructions;
  report.facts["cpu_ms"] = in_milliseconds(total.time);
  report.details["sections"] = Json::array();
  print(fmt::format("{:<22}{:>10}{:>15}{:>11}{:>8}\n", "section", "entries", "instructions", "cpu ms",
                    "share"));
  for (const auto& [name, cost] : sections) {
    const double milliseconds = in_milliseconds(cost.time);
    const double share = 100 * milliseconds / std::max(in_milliseconds(total.time), 0.001);
    print(fmt::format("{:<22}{:>10}{:>15}{:>11.1f}{:>7.1f}%\n", name, cost.entries, cost.instructions,
                      milliseconds, share));
    report.details["sections"].push_back({{"name", name},
                                          {"entries", cost.entries},
                                          {"instructions", cost.instructions},
                                          {"cpu_ms", milliseconds}});
  }
  print("\n");
}

}  // namespace

Result<Report> run(const BrainCheckOptions& options) {
  catch_interrupts();
  const auto workpiece = open_workpiece(options.package, options.match.data_dir);
  if (!workpiece) return workpiece.error();
  std::vector<std::string> levels;
  for (const brain::Level& level : workpiece->package->manifest().levels) levels.push_back(level.id);
  if (options.level) levels = {*options.level};

  Report report = workpiece->report();
  report.facts["full_awareness"] = workpiece->package->manifest().full_awareness;
  for (const std::string& level : levels) {
    const auto outcome = prepare_duel(options, *workpiece, level).and_then([&](const LocalMatch& local) {
      return play_duel(local, options.ticks.value_or(ticks_of_a_check));
    });
    if (!outcome) return pass_on(outcome);
    report.facts["matches"].push_back({{"level", level},
                                       {"ticks", outcome->ticks},
                                       {"units_built", outcome->tally.units_built()},
                                       {"stopped", text_or_null(outcome->tally.stopped())}});
    report.failure = outcome->failure;
    if (report.failure) break;
  }
  return report;
}

Result<Report> run(const BrainProfileOptions& options) {
  catch_interrupts();
  const auto workpiece = open_workpiece(options.package, options.match.data_dir);
  if (!workpiece) return workpiece.error();
  const auto settings = workpiece->package->manifest().settings(options.level.value_or(""));
  if (!settings) return fail("{}", settings.error());
  brain::Profile profile;
  const auto outcome =
      prepare_duel(options, *workpiece, settings->level.id).and_then([&](const LocalMatch& local) {
        local.brains->profile(sim::SeatId{0}, &profile);
        return play_duel(local, options.ticks);
      });
  if (!outcome) return pass_on(outcome);

  Report report = workpiece->report();
  report.facts["ticks"] = outcome->ticks;
  report.facts["turns"] = profile.turns;
  add_sections(report, profile);
  report.facts["busiest_turn"] = profile.most_instructions_in_a_turn;
  report.facts["peak_memory_bytes"] = profile.peak_memory;
  report.facts["stopped"] = text_or_null(outcome->tally.stopped());
  report.failure = outcome->failure;
  return report;
}

}  // namespace muster::cli
