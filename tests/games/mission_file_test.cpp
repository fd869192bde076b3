// Reading a mission's file, and the faults that are found in one.
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/mission/inspection.hpp"
#include "sim/world.hpp"
#include "tests/games/sample_mission.hpp"

namespace muster::frontline::mission {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

std::optional<Source> read_text(const std::string& text, Faults& faults) {
  static KnownRulesets known;
  return read_source({"m.yaml", text}, sample_files(), faults, &known);
}

TEST(MissionCondition, BindsAndTighterThanOr) {
  const auto holds = [](std::string_view text) {
    Situation situation;
    situation[Variable{7}] = -2;
    situation[Variable::difficulty] = 2;
    return must(Condition::parse(text, {{"debt", 7}, {"gone", 8}})).holds(situation);
  };
  for (const char* text : {"debt", "not gone", "debt=-2", "Debt == -2", "debt<0", "debt <= -2",
                           "difficulty > normal", "not debt > -2", "debt or gone and gone", "true"})
    EXPECT_TRUE(holds(text)) << text;
  for (const char* text : {"gone", "debt != -2", "debt >= -1", "difficulty < hard", "debt and gone",
                           "gone and debt or gone", "false"})
    EXPECT_FALSE(holds(text)) << text;
}

// A sound mission of these lines. A case replaces the line of a key, or adds its own at the end.
std::string faults_with(const std::string& changes) {
  std::string text;
  for (const std::string line :
       {"format: 1", "title: T", "counters: { won: 7 }", "start: { at: [200, 200] }",
        "ground: { sectors: { east: 2, south: 2 }, roads: [[[0, 500], [300, 500]]], rails: [[[20, 900], [80, "
        "900]]], "
        "landforms: [{ level: -40, at: [700, 0], to: [700, 1024], radius: 60, slope: 60 }] }",
        "areas: { zone: { at: [300, 300], radius: 50 } }", "actors: { hut: { unit: house, at: [400, 400] } }",
        "objectives: { win: { text: Win, destroy: hut } }"}) {
    if (("\n" + changes).find("\n" + line.substr(0, line.find(':') + 1)) == std::string::npos)
      text += line + "\n";
  }
  Faults faults;
  if (const auto source = read_text(text + changes, faults))
    inspect(*source, sim::Terrain(source->ground, source->rules), faults);
  return faults.empty() ? "" : error_of(faults.verdict());
}

TEST(MissionFaults, NameTheFileTheLineAndTheKey) {
  EXPECT_EQ(
      faults_with("ground: duel\nstart: { at: [600, 600] }\nactors: { hut: { unit: tank, at: [600, 700] } }"),
      "");
  EXPECT_EQ(faults_with("groups:\n  pair:\n    units: { tnk: 2 }\n    at: [9, 2000]\n    wait: true"),
            "m.yaml:11: groups.pair.units.tnk: is not a unit type; did you mean 'tank'?\n"
            "m.yaml:12: groups.pair.at[1]: expected a number from 0 to 1024, found '2000'\n"
            "m.yaml:13: groups.pair.wait: unknown key; did you mean 'waits'?");
}

TEST(MissionFaults, AreEachFound) {
  const auto group = [](const char* keys) {
    return fmt::format("groups: {{ g: {{ at: [400, 200], {} }} }}", keys);
  };
  const auto trigger = [](const char* keys) { return fmt::format("triggers: {{ t: {{ {} }} }}", keys); };
  const auto objective = [](const char* keys) {
    return fmt::format("objectives: {{ o: {{ text: O, {} }} }}", keys);
  };
  const std::vector<std::pair<std::string, const char*>> cases{
      {"rules: standard", "rules: 'standard' has no 'missions' section"},
      {"ground: dual", "ground: there is no map named 'dual'"},
      {"briefing: [Mind this: a colon]", "briefing[0].mind this: unknown key"},
      {"briefing: " + std::string(1001, 'x'), "is 1001 bytes long"},
      {"counters: { won: 100 }", "counters.won: expected a number from 7 to 99"},
      {"counters: { a: 7, b: 7 }", "counters.b: has the same number as 'a'"},
      {"counters: { roll1: 7 }", "already means something in a condition"},
      {"start: { at: nowhere }", "start.at: 'nowhere' is not defined"},
      {"start: { at: [10, 10] }", "too near the map's edge"},
      {"start: { at: [700, 200] }", "start.at: a machine at"},
      {"start: { at: [200, 200], roster: [lancr] }", "did you mean 'lancer'?"},
      {"areas: { zone: { from: [1, 1], to: [1, 9] } }", "must differ from 'from'"},
      {"sides: { enemy: { ally: true } }", "no other side to be against"},
      {"sides: { hut: {} }", "'hut' is already the name of"},
      {"territory: [{ side: neutral, from: [0, 0], to: [9, 9] }]", "what nobody holds is neutral"},
      {group("units: { tank: 1 }, when: wan"), "when: 'wan' is not under 'counters'; did you mean 'won'?"},
      {group("units: { tank: 1 }, when: roll1 = 12"), "roll1 is from 0 to 11"},
      {group("units: { tank: 1 }, when: terrain = ise"), "did you mean 'ice'?"},
      {group("units: { tank: 1 }, when: won won"), "expected 'and', 'or'"},
      {group("units: { tank: 1 }, when: won and"), "expected a counter's name"},
      {group("units: { tank: 1 }, side: enemi"), "did you mean 'enemy'?"},
      {group("units: { tank: 1 }, route: beat"), "route: 'beat' is not defined"},
      {group("units: { tank: 1 }, loop: true"), "means nothing without a 'task'"},
      {group("units: { tank: 1 }, task: sweep"), "'sweep' is not a task that 'tank' can take"},
      {group("units: { tank: 1 }, route: [[900, 200]]"), "'tank' has no way to its waypoint at (900, 200)"},
      {group("units: { tank: 1 }, route: [[9, 9]], dug_in: true"), "what is dug in"},
      {group("units: { tank: 1 }, side: neutral, waits: true"), "is not for a neutral"},
      {group("units: { tank: 1 }, weapons: { secondary: mortar }"), "is not a slot in which"},
      {group("units: { tank: 1 }, weapons: { gun: bombs }"), "only an aircraft can drop"},
      {group("units: { tank: 1 }, per_player: { tank: 4 }"), "puts some of the group off the map"},
      {group("units: { tank: 2 }, per_player: { tank: 21 }"), "are more than 64"},
      {group("units: { fighter: 1 }, route: [[9, 9]]"), "needs a 'task'"},
      {group("units: { fighter: 1 }, task: sweep, route: [{ at: [9, 9], battle: true }]"),
       "has a battle waypoint"},
      {group("units: { fighter: 1 }, task: strike, subject: hut"), "must be of the other team"},
      {group("units: { locomotive: 1 }"), "rail: is missing, and 'locomotive' needs it"},
      {group("one_of: [{ units: { tank: 1 } }, { units: { destroyer: 1 }, when: won }]"),
       "'destroyer' at (400, 200) needs deep water"},
      {"groups: { g: { rail: 0, units: { locomotive: 1, gun_wagon: 1 } } }", "is shorter than the 64 u"},
      {"groups: { g: { rail: 0, units: { gun_wagon: 1 } } }", "its locomotive first"},
      {"scenery: [{ kind: gun, at: [700, 200] }]",
       "scenery[0]: 'gun_tower' at (700, 200) needs dry, even ground"},
      {"scenery: [{ kind: gun, at: [100, 500] }]", "stands on a road or a rail"},
      {"scenery: [{ kind: flak, at: [410, 400], when: won > 3 }]", "overlaps actors.hut when won = 4"},
      {"scenery: [{ kind: laser, at: [9, 9], range: 5 }]", "is not for this kind of marker"},
      {trigger("after: 1, do: { say: Who goes there? }"), "has a '?' inside brackets"},
      {trigger("after: 1, do: { say: Halt, or I fire }"), "the end of a text with a comma"},
      {trigger("do: { say: Hello }"), "needs exactly one of: enters, after, counter"},
      {trigger("enters: zome, do: { say: Hello }"), "did you mean 'zone'?"},
      {trigger("enters: zone, category: armor, do: { say: Hello }"), "did you mean 'armour'?"},
      {trigger("after: 1, who: hut, do: { say: Hello }"), "only goes with 'enters'"},
      {trigger("after: 1, do: { wake: hut }"), "'hut' does not wait"},
      {trigger("after: 1, do: { expose: hut }"), "'hut' is not protected"},
      {trigger("after: 1, do: { demolish: [hat] }"), "do.demolish[0]: 'hat' is not defined"},
      {trigger("after: 1, do: { set: { node: 1 } }"), "can only be read"},
      {trigger("after: 1, do: { add: { won: 40000 } }"), "from -32768 to 32767"},
      {trigger("after: 1, do: { assign: win }"), "give it 'hidden: true'"},
      {objective("destroy: hut, hidden: true"), "no action assigns it"},
      {objective("destroy: hut, count: 2"), "may have only 1 such units"},
      {objective("destroy: hut, percent: 2"), "does not go with 'destroy'"},
      {objective("finish_route: hut"), "a group that has a route"},
      {objective("keep_waiting: hut"), "a group that waits"},
      {objective("keep_safe: hut"), "have no goal that is neither optional nor hidden"},
      {"actors: { hut: { unit: house, at: [400, 400], when: players < 4 or won } }",
       "nor hidden when won = 0 and players = 4"},
  };
  EXPECT_EQ(
      faults_with(
          "scenery: [{ kind: gun, at: [99, 99], when: won }, { kind: gun, at: [99, 99], when: not won }]"),
      "");
  for (const auto& [changes, expected] : cases)
    EXPECT_THAT(faults_with(changes), HasSubstr(expected)) << changes;
}

TEST(MissionFaults, AreFoundInTheRulesetsSection) {
  const auto faults_of = [](const char* section) {
    Faults faults;
    read_ruleset({"r.yaml", fmt::format("format: 1\nextends: missions\nmissions: {{ {} }}", section)},
                 sample_files(), faults);
    return error_of(faults.verdict());
  };
  const std::string faults = faults_of(
      "weapons: { canon: { slot: gun, price: 1 }, flak: { slot: secondary } }, figures: { poll_interval: 0 "
      "}, "
      "chassis: { fighter: { price: 1, mounts: [{ slot: gun, stock: cannon }, { slot: gun }] } }, "
      "scenery: { gun: { ally: gunship } }");
  for (const char* expected :
       {"did you mean 'cannon'?", "cannot hit the ground", "at least a tick", "too large for this mount",
        "is one too many", "a ground unit or a helicopter", "a structure or a ground unit"})
    EXPECT_THAT(faults, HasSubstr(expected));
}

// Under the sanitizers, this also shows that the reader touches nothing that a fault left unset.
RC_GTEST_PROP(MissionFaults, OrALaunchAreAllThatADamagedFileGives, ()) {
  std::string text = every_key();
  const std::size_t from =
      text.find(": ", *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size() - 20))) + 2;
  const std::string value = *rc::gen::element<std::string>("0", "-1", "64", "2048", "~", "[]", "{}",
                                                           "players", "neutral", "train", "yard", "true");
  text.replace(from, text.find_first_of(",}\n", from) - from, value);
  Faults faults;
  const auto source = read_text(text, faults);
  RC_ASSERT(source.has_value() == faults.empty());
  if (source) RC_ASSERT(compile(*source, sortie_for(1), std::vector<sim::SeatSetup>(1), 1).has_value());
}

}  // namespace
}  // namespace muster::frontline::mission
