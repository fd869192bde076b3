// A small campaign with round prices, for the tests of campaigns.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tests/games/career_rig.hpp"

namespace muster::frontline::campaign {

// A Lancer with its stock weapons costs 1,500, so a point of repair is 3 credits on the return and 6 in the
// hangar.
inline constexpr std::string_view drill_rules = R"(format: 1
extends: missions
missions:
  chassis:
    lancer: { price: 1000, build_time: 1 }
    courser: { price: 600, build_time: 2 }
    ballista: { technology: 1 }
  weapons:
    cannon: { price: 200, technology: 0 }
    missile_rack: { price: 200 }
    flak: { price: 100 }
    mortar: { price: 100, technology: 0 }
    howitzer: { price: 400, technology: 1 }
)";

inline constexpr std::string_view drill_campaign = R"(format: 1
title: Drill
rules: drill
thresholds: { raid: 1 }
crews: [{ name: Ada, chassis: lancer }, { name: Ben, chassis: lancer }, { name: Cy, chassis: lancer }]
recruits: { names: [Cy, Di], chassis: courser }
hangar: { credits: 0, patched: 10 }
nodes:
  near: { title: Near, at: [0, 0], steps: [one, [two, raid]], next: [far, rout] }
  far: { title: Far, at: [50, 0], terrain: ice, difficulty: hard, technology: 1, steps: [[raid, one]], next: [home, near] }
endings:
  home: { title: Home, at: [99, 0], fate: victory, story: They got home. }
  rout: { title: Rout, at: [0, 99], fate: defeat }
battle_sets:
  usual: {}
  brief: { without: [far], nodes: { near: { steps: [two], next: [home, rout] } } }
)";

using Edits = std::vector<std::pair<std::string_view, std::string_view>>;

inline std::string edited(std::string_view original, const Edits& edits) {
  std::string text(original);
  for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
  return text;
}

inline std::string drill_mission(std::string_view title, std::string_view more) {
  return fmt::format(R"(format: 1
title: {}
rules: drill
ground: {{ sectors: {{ east: 2, south: 2 }} }}
start: {{ at: [200, 200] }}
actors: {{ depot: {{ unit: fuel_depot, at: [800, 800] }} }}
objectives: {{ burn: {{ text: Burn it, destroy: depot }} }}
{}
)",
                     title, more);
}

inline ContentLibrary drill_library(const Edits& edits = {}) {
  ContentLibrary library;
  library.add(ContentKind::rules, "drill", {"rules.yaml", std::string(drill_rules)});
  library.add(ContentKind::mission, "one", {"one.yaml", drill_mission("One", "counters: { fires: 10 }")});
  library.add(ContentKind::mission, "two", {"two.yaml", drill_mission("Two", "")});
  library.add(ContentKind::mission, "raid", {"raid.yaml", drill_mission("Raid", "kind: raid")});
  library.add(ContentKind::campaign, "drill", {"drill.yaml", edited(drill_campaign, edits)});
  return library;
}

inline CareerRig drill(const Edits& edits = {}, const std::string& battle_set = "") {
  // Most tests share one server, which reads each file once.
  static const CareerRig plain(drill_library());
  CareerRig rig = edits.empty() ? plain : CareerRig(drill_library(edits));
  test::must(rig.begin("drill", battle_set));
  return rig;
}

inline void alter(CareerRig& rig, const std::function<void(v1::CareerState&)>& change) {
  auto state = protocol::parse<v1::CareerState>(rig.career).value();
  change(state);
  rig.career = state.SerializeAsString();
}

inline CareerRig drill_with_credits(std::uint32_t credits) {
  CareerRig rig = drill();
  alter(rig, [&](v1::CareerState& state) { state.mutable_hangar()->set_credits(credits); });
  return rig;
}

inline v1::MissionResult with_hurt(v1::MissionResult result, int place, std::uint32_t condition,
                                   std::uint32_t crew = 100) {
  result.mutable_roster(place)->set_condition(condition);
  result.mutable_roster(place)->set_crew_health(crew);
  return result;
}

}  // namespace muster::frontline::campaign
