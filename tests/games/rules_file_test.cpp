#include <algorithm>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include "games/frontline/content/check.hpp"
#include "tests/games/shipped.hpp"

namespace muster::frontline {
namespace {

using sim::world_units;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// The text starts on line 3 of NAME.yaml.
void add_mod(ContentLibrary& library, const std::string& name, const std::string& base,
             const std::string& text) {
  library.add(ContentKind::rules, name, {name + ".yaml", "format: 1\nextends: " + base + "\n" + text});
}

Result<sim::Rules> read_mod(const std::string& text) {
  ContentLibrary library;
  add_mod(library, "mod", "standard", text);
  return rules_in(library, "mod");
}

std::string faults_of_mod(const std::string& text) {
  const auto rules = read_mod(text);
  return rules ? "" : rules.error().message;
}

const sim::UnitType& type_in(const sim::Rules& rules, std::string_view name) {
  return rules[rules.find_type(name).value()];
}

TEST(RulesFile, TurnsSecondsAndDegreesIntoTicksAndTurns) {
  const sim::Rules rules = read_mod(R"(gravity: 225
weapons:
  dart: { kind: missile, guidance: infrared, hits: both, damage: 5, fire_interval: 1.5, thrust: 225 }
units:
  hut: { moves: structure, footprint: 3, health: 9, height: 20, sight: 0, cost: { metal: 2, time: 7 },
         production: { metal: 0.1 }, weapons: { anti_air: [flak, dart] } }
  cart: { health: 9, radius: 4, height: 5, sight: 0, cost: { time: 1 }, speed: 60, turn_rate: 675 }
computer: { hold_time: 10 }
)")
                               .value();
  EXPECT_EQ(rules.gravity, world_units(1) / 4);
  EXPECT_EQ(rules.computer.hold_tick, 300);

  const sim::UnitType& hut = type_in(rules, "hut");
  EXPECT_EQ(hut.radius, world_units(24));
  EXPECT_EQ(hut.muzzle, (sim::Vec3{{}, world_units(20)}));
  EXPECT_EQ(hut.cost, sim::Resources::whole(2, 0));
  EXPECT_EQ(hut.build_time, 7);
  EXPECT_EQ(hut.production.scaled(300, 1), sim::Resources::whole(1, 0));

  const sim::Weapon& dart = rules[hut.weapons[index_of(sim::Slot::anti_air_2)]];
  EXPECT_EQ(dart.guidance, sim::Guidance::infrared);
  EXPECT_TRUE(dart.hits_air && dart.hits_ground);
  EXPECT_EQ(dart.fire_interval, 45);
  EXPECT_EQ(dart.burst_pause, 45);
  EXPECT_EQ(dart.motor.thrust, world_units(1) / 4);
  EXPECT_EQ(dart.range, world_units(800));
  EXPECT_EQ(dart.round_speed, world_units(5));
  EXPECT_EQ(dart.motor.flight_time, 150);

  const sim::UnitType& cart = type_in(rules, "cart");
  EXPECT_EQ(cart.mobility, sim::Mobility::ground);
  EXPECT_EQ(cart.speed, world_units(2));
  EXPECT_EQ(cart.turn_rate.raw, 4096);
}

TEST(RulesFile, ReadsDoctrineAndSoldiersAndDoesWithoutThemAsOlderRulesetsDo) {
  const sim::Rules rules = read_mod(R"(doctrine:
  attention: { sweep: 100 }
  retaliation: { to: 20 }
  battle: { retreat_below: { times: 1, in: 2 } }
infantry: { mobility: { from: 7 }, difficulty: { hard: mega } }
)")
                               .value();
  EXPECT_EQ(rules.doctrine.attention[index_of(sim::TaskKind::sweep)], world_units(100));
  EXPECT_EQ(rules.doctrine.attention[index_of(sim::TaskKind::counter_air)], sim::mile * 7);
  EXPECT_EQ(std::pair(rules.doctrine.retaliation.least, rules.doctrine.retaliation.most),
            std::pair(60U, 600U));
  EXPECT_EQ(rules.doctrine.battle.retreat_below.in, 2);
  EXPECT_EQ(rules.infantry.mobility.least, 7);
  EXPECT_EQ(rules.infantry.computer.back(), sim::Difficulty::mega);
  EXPECT_EQ(std::tuple(rules.forces[4].acquisition_delay, rules.forces[5].acquisition_delay,
                       rules.forces[9].acquisition_delay),
            std::tuple(60U, 75U, 0U));
  EXPECT_EQ(std::ranges::count_if(type_in(rules, "barracks").builds,
                                  [&](sim::UnitTypeId id) { return rules[id].soldier; }),
            5);
  EXPECT_EQ(rules[type_in(rules, "commando").grenade].name, "grenade");

  const sim::Rules older = read_mod("doctrine: ~\ninfantry: ~\n").value();
  EXPECT_EQ(older.doctrine.attention, standard_rules().doctrine.attention);
  EXPECT_EQ(older.infantry.alertness.most, 12);
}

TEST(RulesFile, RefusesDoctrineThatMakesNoSense) {
  for (const auto& [text, fault] : std::initializer_list<std::pair<std::string, std::string>>{
           {"doctrine: { attention: { swep: 1 } }", "did you mean 'sweep'?"},
           {"doctrine: { evasion: { times: 6 } }", "evasion.times: must be no more than 'in'"},
           {"doctrine: { air_attack: { to: 59 } }", "air_attack.to: must be no less than 'from'"},
           {"infantry: { mobility: { to: 9 } }", "from 1 to 8"},
           {"units: { gunship: { soldier: true } }", "is only for a ground unit"},
           {"units: { tank: { grenade: grenade } }", "is only for a soldier"},
           {"units: { trooper: { grenade: bombs } }", "must be a ballistic weapon or a shell"},
           {"weapons: { mortar: { aimed_straight: true } }", "is only for a ballistic weapon"}}) {
    EXPECT_THAT(faults_of_mod(text), HasSubstr(fault));
  }
}

TEST(RulesFile, AModHasOnlyItsOwnDescription) {
  EXPECT_EQ(description_of({"mod.yaml", "format: 1\nextends: standard\nDescription: Tougher\n"}), "Tougher");
  EXPECT_EQ(description_of({"mod.yaml", "format: 1\nextends: standard\n"}), "");
  EXPECT_THAT(faults_of_mod("description: " + std::string(65, 'x')), HasSubstr("description: "));
}

TEST(RulesFile, ReportsEveryFaultAtOnce) {
  EXPECT_EQ(faults_of_mod(R"(weapons:
  cannon: { range: -300 }
units:
  tank:
    weapons: { gun: canon }
    helth: 5
)"),
            R"(mod.yaml:4: weapons.cannon.range: expected a number from 1 to 3000, found '-300'
mod.yaml:7: units.tank.weapons.gun: 'canon' is not defined; did you mean 'cannon'?
mod.yaml:8: units.tank.helth: unknown key; did you mean 'health'?)");
}

TEST(RulesFile, RefusesWhatTheSimulationCouldNotTakeWithOneFaultEach) {
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"weapons: { bazooka: { flight_time: 0.4 } }", "flight_time: must be from 0.5 to 30 s"},
      {"weapons: { bazooka: { flight_time: 31 } }", "flight_time: must be from 0.5 to 30 s"},
      {"weapons: { bazooka: { thrust: 3000, burn_time: 2 } }", "thrust: takes the missile to"},
      {"weapons: { bazooka: { salvo: 256 } }", "salvo: expected a number from 1 to 255"},
      {"weapons: { bazooka: { guidance: ~ } }", "guidance: is missing"},
      {"weapons: { bazooka: { kind: misile } }", "did you mean 'missile'?"},
      {"weapons: { cannon: { range: 300, round_speed: 30 } }", "too slow"},
      {"weapons: { cannon: { min_range: 2000 } }", "less than the range"},
      {"weapons: { cannon: { salvo: 2 } }", "only for a missile"},
      {"weapons: { cannon: { restock: 2 } }", "needs ammunition"},
      {"weapons: { mortar: { hits: both } }", "must be ground"},
      {"units: { tank: { footprint: 2 } }", "only for a structure"},
      {"units: { tank: { speed: 211 } }", "from 1 to 210"},
      {"units: { tank: { cost: { time: 0 } } }", "from 1 to 100000"},
      {"units: { tank: { cruise_height: 5 } }", "only for an aircraft"},
      {"units: { tank: { weapons: { anti_air: [cannon] } } }", "cannot hit aircraft"},
      {"units: { tank: { weapons: { anti_air: [flak, flak, flak, flak] } } }", "0 to 3 entries"},
      {"units: { tank: { weapons: { secondary: bombs } } }", "only an aircraft can drop"},
      {"units: { tank: { builds: [extractor] } }", "needs build_power"},
      {"units: { extractor: { speed: 5 } }", "not for a structure"},
      {"units: { engineer: { also_builds: [tank] } }", "cannot be 'tank'"},
      {"units: { barracks: { also_builds: [locomotive] } }", "only a map can provide"},
      {"missiles: { loft_beyond: 50, loft_gone_at: 50 }", "greater than loft_gone_at"},
      {"flight: { descent: 0 }", "from 1 to"},
      {"forces: []", "a list of 10 entries"},
  };
  for (const auto& [text, complaint] : cases) {
    EXPECT_THAT(faults_of_mod(text),
                AllOf(StartsWith("mod.yaml:3: "), HasSubstr(complaint), Not(HasSubstr("\n"))))
        << text;
  }
}

TEST(Mod, MergesMappingsReplacesListsAndRemovesNulls) {
  const sim::Rules rules =
      read_mod("units: { tank: { cost: { metal: 1 }, categories: [toy], weapons: { gun: ~ } } }").value();
  const sim::UnitType& before = type_in(standard_rules(), "tank");
  const sim::UnitType& after = type_in(rules, "tank");
  EXPECT_EQ(rules.find_type("tank"), standard_rules().find_type("tank"));
  EXPECT_EQ(after.cost, (sim::Resources{sim::Resources::per_unit, before.cost.energy}));
  EXPECT_EQ(after.health, before.health);
  EXPECT_THAT(after.categories, ElementsAre("toy"));
  EXPECT_FALSE(after.is_armed());
  EXPECT_FALSE(after.added_by_mod);
}

TEST(Mod, TheShippedOneAddsToWhatItExtends) {
  const sim::Rules rules = rules_in({}, "rockets").value();
  const sim::UnitTypeId truck = rules.find_type("barrage_truck").value();
  EXPECT_TRUE(rules[truck].added_by_mod);
  auto builds = type_in(standard_rules(), "vehicle_factory").builds;
  builds.push_back(truck);
  EXPECT_EQ(type_in(rules, "vehicle_factory").builds, builds);
  const sim::ProfileLine& first_added = rules.computer.profile.at(standard_rules().computer.profile.size());
  EXPECT_THAT(first_added.types, ElementsAre(truck));
  EXPECT_EQ(first_added.value, 150);
}

TEST(Mod, AlsoBuildsAddsUpUntilBuildsIsGivenAgain) {
  ContentLibrary library;
  add_mod(library, "a", "standard", "units: { barracks: { builds: [tank], also_builds: [strider] } }");
  add_mod(library, "b", "a", "units: { barracks: { also_builds: [fighter] } }");
  add_mod(library, "c", "b", "units: { barracks: { builds: [bomber] } }");
  EXPECT_EQ(type_in(rules_in(library, "b").value(), "barracks").builds.size(), 3);
  EXPECT_EQ(type_in(rules_in(library, "c").value(), "barracks").builds.size(), 1);
}

TEST(Mod, AFaultNamesTheFileThatItIsIn) {
  ContentLibrary library;
  add_mod(library, "a", "standard", "units: { tank: { health: 0 } }");
  add_mod(library, "b", "a", "\nunits: { tank: { sight: -1 } }");
  EXPECT_THAT(rules_in(library, "b").error().message,
              AllOf(StartsWith("a.yaml:3: units.tank.health"), HasSubstr("\nb.yaml:4: units.tank.sight")));
}

TEST(Mod, AsksItsSourceForEachFileOnce) {
  std::vector<std::string> asked;
  const auto source = [&](ContentKind kind, std::string_view name) {
    asked.emplace_back(name);
    return ContentLibrary{}.find(kind, name);
  };
  EXPECT_TRUE(read_rules(source, "rockets"));
  EXPECT_THAT(asked, ElementsAre("rockets", "standard"));
}

TEST(Mod, RefusesACycleAMissingBaseAndTooLongAChain) {
  ContentLibrary library;
  add_mod(library, "a", "b", "");
  add_mod(library, "b", "a", "");
  add_mod(library, "orphan", "nobody", "");
  add_mod(library, "2", "standard", "");
  for (int files = 3; files <= 9; ++files)
    add_mod(library, std::to_string(files), std::to_string(files - 1), "");
  EXPECT_EQ(rules_in(library, "a").error().message, "b.yaml:2: extends: 'a' leads back to this file");
  EXPECT_THAT(rules_in(library, "orphan").error().message, StartsWith("orphan.yaml:2: extends: there is no"));
  EXPECT_TRUE(rules_in(library, "8"));
  EXPECT_THAT(rules_in(library, "9").error().message, HasSubstr("more than 8 files"));
}

TEST(Profile, ExpandsCategoriesUnderTheLevelsOfTheirPlan) {
  const sim::Rules rules = read_mod(R"(computer:
  profile: |
    plan any
    weight tank 0.07  # Rarely.
    PLAN easy hard
    limit walker 4
)")
                               .value();
  const sim::ProfileLine& weight = rules.computer.profile.end()[-2];
  EXPECT_THAT(weight.levels, ElementsAre(true, true, true));
  EXPECT_EQ(weight.value, 7);
  const sim::ProfileLine& limit = rules.computer.profile.back();
  EXPECT_EQ(limit.kind, sim::ProfileLine::Kind::limit);
  EXPECT_THAT(limit.levels, ElementsAre(true, false, true));
  EXPECT_THAT(limit.types,
              AllOf(Contains(*rules.find_type("strider")), Contains(*rules.find_type("juggernaut"))));
  EXPECT_EQ(limit.value, 4);
}

TEST(Profile, FaultsCarryTheirLineInTheFile) {
  EXPECT_EQ(faults_of_mod(R"(computer:
  profile: |

    weight tank 1
    plan easy any
    # A comment.
    weight tanks 2
    limit tank 1.5
)"),
            R"(mod.yaml:6: computer.profile: 'weight' needs a 'plan' line above it
mod.yaml:7: computer.profile: 'any' means every level only straight after 'plan'
mod.yaml:9: computer.profile: 'tanks' is neither a unit type nor a category; did you mean 'tank'?
mod.yaml:10: computer.profile: expected a whole number from 0 to 100000, found '1.5')");
}

}  // namespace
}  // namespace muster::frontline
