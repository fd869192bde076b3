#include "sim/mission/result.hpp"

#include <algorithm>
#include <map>

#include "sim/lifecycle.hpp"
#include "sim/streams.hpp"
#include "sim/world.hpp"

namespace muster::sim {
namespace {

// Of each type, so that the draws are bounded.
constexpr std::uint32_t most_wrecks_searched = 100;

std::vector<MemberResult> roster_results(const World& world) {
  const State& state = world.state();
  const Crews& crews = state.mission.crews;
  std::vector<MemberResult> results;
  for (std::size_t member = 0; member < crews.health.size(); ++member) {
    const auto row = world.find(world.member(member));
    const std::int32_t health =
        row ? percent_rounded_up(state.units.health[*row],
                                 world.scenario().rules[state.units.type[*row]].health)
            : crews.hull_left[member];
    results.push_back({!row, health, crews.whole(member), crews.kills[member]});
  }
  return results;
}

Grade grade_of(const Mission& mission, const MissionResult& result) {
  bool achieved = false;
  bool missed = false;
  for (std::size_t index = 0; index < mission.objectives.size(); ++index) {
    const ObjectiveStatus status = result.objectives[index];
    achieved = achieved || (status == ObjectiveStatus::met && mission.objectives[index].required);
    missed = missed || status == ObjectiveStatus::open || status == ObjectiveStatus::failed;
  }
  if (result.outcome == MissionOutcome::success) {
    if (missed) return Grade::adequate;
    return std::ranges::any_of(result.roster, &MemberResult::destroyed) ? Grade::costly : Grade::flawless;
  }
  if (achieved) return Grade::partial;
  return result.outcome == MissionOutcome::commanders_lost ? Grade::routed : Grade::failed;
}

std::int64_t credits_of(const Scenario& scenario, const MissionResult& result) {
  const Mission& mission = *scenario.mission;
  std::int64_t value = 0;
  for (const TypeTally& tally : result.tallies)
    value += value_of(scenario.rules[tally.type]) * tally.destroyed;
  std::int64_t credits = value * mission.figures.salvage_percent / 100;
  if (result.outcome != MissionOutcome::success) credits /= 2;
  for (std::size_t index = 0; index < mission.objectives.size(); ++index) {
    if (result.objectives[index] == ObjectiveStatus::met) credits += mission.objectives[index].credits;
  }
  return credits;
}

std::vector<SalvagedWeapon> salvaged_weapons(const Scenario& scenario,
                                             const std::vector<TypeTally>& tallies) {
  Random random = match_stream(scenario.seed, Stream::salvage);
  std::map<WeaponId, std::uint32_t> found;
  for (const TypeTally& tally : tallies) {
    for (std::uint32_t wreck = 0; wreck < std::min(tally.destroyed, most_wrecks_searched); ++wreck) {
      for (const WeaponId weapon : scenario.rules[tally.type].weapons) {
        if (weapon != WeaponId::none && scenario.mission->figures.weapon_salvage.come_up(random))
          ++found[weapon];
      }
    }
  }
  for (const WeaponId weapon : scenario.mission->unmountable) found.erase(weapon);
  std::vector<SalvagedWeapon> weapons;
  weapons.reserve(found.size());
  for (const auto& [weapon, count] : found) weapons.push_back({weapon, count});
  return weapons;
}

}  // namespace

MissionResult result_of(const World& world) {
  const Scenario& scenario = world.scenario();
  const MissionProgress& progress = world.state().mission;
  MissionResult result{.outcome = progress.outcome(),
                       .ticks = world.state().globals.tick,
                       .objectives = progress.objectives.status,
                       .roster = roster_results(world)};
  std::ranges::copy(progress.counters.value, result.counters.begin());
  for (std::size_t type = 0; type < progress.losses.own.size(); ++type) {
    const TypeTally tally{static_cast<UnitTypeId>(type), progress.losses.enemy[type],
                          progress.losses.own[type]};
    if (tally.destroyed > 0 || tally.lost > 0) result.tallies.push_back(tally);
  }
  result.grade = grade_of(*scenario.mission, result);
  result.credits = credits_of(scenario, result);
  if (result.outcome == MissionOutcome::success) result.weapons = salvaged_weapons(scenario, result.tallies);
  return result;
}

}  // namespace muster::sim
