#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cli/terminal.hpp"
#include "cli/trials/trial_report.hpp"

namespace muster::cli {
namespace {

constexpr std::array soaked_levels{"builtin:easy", "builtin:medium", "builtin:hard"};

// The seed alone chooses the map, the levels and the starts, so that runs of different seeds add up. Nine
// rounds of the maps pair each level with each.
Trial soak_trial(const SoakOptions& options, const Arena& arena, std::uint64_t seed,
                 const std::string& rules) {
  const Arena::Map& map = arena.maps()[seed % arena.maps().size()];
  const std::uint64_t round = seed / arena.maps().size();
  const std::uint32_t seats = std::min(options.seats, map.starts);
  Trial trial{.map = map.name, .rules = rules, .seed = seed, .shadow = as_brain(options.shadow)};
  for (std::uint32_t seat = 0; seat < seats; ++seat) {
    const std::uint64_t level = round % 3 + seat * ((round / 3 + 1) % 3);
    trial.seats.push_back(
        {soaked_levels[level % 3],
         static_cast<std::uint32_t>((round % map.starts + seat * map.starts / seats) % map.starts)});
  }
  return trial;
}

}  // namespace

Result<Report> run(const SoakOptions& options) {
  catch_interrupts();
  std::vector<std::string> players(soaked_levels.begin(), soaked_levels.end());
  players.push_back(as_brain(options.shadow));
  const TrialFlags& flags = options.trials;
  const auto arena = Arena::open(flags, players);
  if (!arena) return pass_on(arena);
  if (const auto few = Arena::check_count(flags.seeds * arena->rules().size()); !few) return pass_on(few);

  std::vector<Trial> trials;
  for (std::uint32_t step = 0; step < flags.seeds; ++step) {
    for (const std::string& rules : arena->rules())
      trials.push_back(soak_trial(options, *arena, flags.first_seed + step, rules));
  }
  std::uint64_t differences = 0;
  auto report =
      report_on(*arena, flags, trials, [&](std::size_t index, const TrialOutcome& outcome, Json& row) {
        std::string seats;
        for (const Trial::Entrant& seat : trials[index].seats)
          seats.append(seats.empty() ? "" : " ").append(seat.player);
        row["seats"] = seats;
        if (outcome.shadow_differed) ++differences;
      });
  if (report) report->facts["shadow_differences"] = differences;
  return report;
}

}  // namespace muster::cli
