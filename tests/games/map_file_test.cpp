#include <algorithm>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include "games/frontline/content/check.hpp"
#include "games/frontline/maps/fairness.hpp"
#include "games/frontline/maps/survey.hpp"
#include "tests/games/shipped.hpp"

namespace muster::frontline {
namespace {

using sim::Ground;
using sim::world_units;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// 4,096 u square. The text starts on line 5.
Result<sim::Map> read_plain(const std::string& text, const std::string& army = "unit: tank") {
  Faults faults;
  const auto map = read_map({"map.yaml",
                             "format: 1\nsectors: { east: 8, south: 8 }\nstarts: [{ x: 100, z: 2000 }]\n"
                             "army: [{ " +
                                 army + " }]\n" + text},
                            standard_rules(), GroundChecks::run, faults);
  if (!map) return pass_on(faults.verdict());
  return *map;
}

std::string faults_of(const std::string& text, const std::string& army = "unit: tank") {
  const auto map = read_plain(text, army);
  return map ? "" : map.error().message;
}

TEST(MapFile, RepeatsEverythingWithOppositeStartsFirst) {
  const sim::Map map = read_plain(R"(symmetry: 4
weather: storm
metal: [[510, 1030], [2048, 2048]]
rails: [[[0, 100], [900, 100]]]
trains: [{ start: 0, rail: 0, cars: [locomotive, gun_wagon] }]
neutrals: [{ unit: storehouse, x: 700, z: 700 }]
)")
                           .value();
  EXPECT_EQ(map.weather, sim::Weather::storm);
  EXPECT_THAT(map.metal_spots, ElementsAre(place(512, 1024), place(3584, 3072), place(3072, 512),
                                           place(1024, 3584), place(2048, 2048)));
  EXPECT_EQ(map.starts.at(1).position, place(3996, 2096));
  EXPECT_EQ(map.starts.at(1).facing, sim::Angle{} + sim::degrees(180));
  EXPECT_TRUE(map.contains(map.rails.at(1).front()));
  EXPECT_EQ(map.trains.at(3).start, 3);
  EXPECT_EQ(map.trains.at(3).rail, 3);
  EXPECT_EQ(map.neutrals.size(), 4);
}

TEST(MapFile, RepeatsGroupsWithTheirTasksAndSubjects) {
  const sim::Map map = read_plain(R"(symmetry: 2
territory: [{ start: 0, from: [1024, 512], to: [0, 0] }]
groups:
  - { start: 0, at: [500, 400], units: { fighter: 1 }, task: { kind: escort, subject: Raid } }
  - { name: raid, start: 0, at: [500, 500], units: { Bomber: 2, gunship: 1 }, squad: 5,
      task: { kind: strike, start_time: 2, route: [{ at: [900, 1000], height: 80 }] } }
)")
                           .value();
  ASSERT_EQ(map.groups.size(), 4);
  EXPECT_EQ(map.groups[1].subject, 3);
  EXPECT_EQ(map.groups[3].start, 1);
  EXPECT_EQ(map.groups[3].units.size(), 3);
  const sim::Task raid{
      .kind = sim::TaskKind::strike, .route = {{place(3196, 3096), false, world_units(80)}}, .start_at = 60};
  EXPECT_EQ(map.groups[3].task, raid);
  EXPECT_EQ(map.holdings.at(1).north_west, place(3072, 3584));
}

TEST(MapFile, RefusesAGroupThatCouldNotBePlacedOrTasked) {
  const std::string tank = "units: { tank: 1 }, task: ";
  for (const auto& [keys, fault] : std::initializer_list<std::pair<std::string, std::string>>{
           {"units: { tonk: 1 }", "units.tonk: is not a unit type"},
           {"units: {}", "must be from 1 to 64 units"},
           {"units: { tank: 64, bomber: 1 }, columns: 64, spacing: 1", "must be from 1 to 64 units"},
           {"units: { tank: 20 }", "puts some of the group off the map"},
           {"units: { destroyer: 1 }", "needs deep water"},
           {tank + "{ kind: sweep }", "not a task that any of these units can take"},
           {tank + "{ kind: convoy, targets: [[1, 1]] }", "is only for artillery"},
           {tank + "{ kind: fortification, route: [{ at: [1, 1], battle: true }] }", "is only for a convoy"},
           {"units: { fighter: 1 }, task: { kind: escort }", "task.subject"},
           {"name: a, units: { fighter: 1 }, task: { kind: escort, subject: a }",
            "not the name of another group"}}) {
    EXPECT_THAT(faults_of("groups: [{ start: 0, at: [500, 500], " + keys + " }]"), HasSubstr(fault));
  }
}

TEST(MapFile, RaisesALandformAcrossTheCentreOnce) {
  const sim::Map map = read_plain(
                           "symmetry: 2\nlandforms: [{ raise: 30, at: [2000, 2048], to: [2096, 2048], "
                           "radius: 50, slope: 99 }]")
                           .value();
  EXPECT_EQ(sim::Terrain(map, standard_rules()).height_at(place(2048, 2048)), world_units(50));
}

TEST(MapFile, RefusesWhatTheSimulationCouldNotTakeWithOneFaultEach) {
  const std::string rail = "\nrails: [[[0, 0], [50, 0]]]";
  const std::string lake = "\nlandforms: [{ level: -30, at: [900, 900], radius: 99, slope: 9 }]";
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"metal: [[4097, 0]]", "metal[0][0]: expected a number from 0 to 4096"},
      {"metal: [[64, 64], [66, 66]]", "metal[1]: is in the same place"},
      {"metal: [[64, 64], [80, 64]]", "metal[1]: (80, 64) is too near"},
      {"metal: [[64, 64], [900, 900]]" + lake, "metal[1]: (896, 896) needs dry, even ground"},
      {"metal: [[16, 16]]\nsymmetry: 8", "has a copy off the map"},
      {"landforms: [{ at: [1, 1], slope: 5 }]", "either 'raise' or 'level'"},
      {"landforms: [{ raise: 1, at: [1, 1], radius: 8000, slope: 200 }]", "is over 8192 u"},
      {"roads: [[[1, 1]]]", "2 to 256 entries"},
      {"roads: [[[1, 1], [1, 1]]]", "within 1 u of the point before"},
      {"roads: [[&a [0, 0], &b [4000, 4000], *a, *b, *a, *b, *a]]", "is over 30000 u long"},
      {"trains: [{ start: 0, rail: 0, cars: [locomotive] }]", "needs a rail"},
      {"trains: [{ start: 1, rail: 0, cars: [locomotive] }]" + rail, "start: expected a number from 0 to 0"},
      {"trains: [{ start: 0, rail: 0, cars: [gun_wagon] }]" + rail, "a locomotive must come first"},
      {"trains: [{ start: 0, rail: 0, cars: [tank] }]" + rail, "does not run on rails"},
      {"trains: [{ start: 0, rail: 0, cars: [locomotive, gun_wagon] }]" + rail, "u of rail"},
      {"neutrals: [{ unit: locomotive, x: 9, z: 9 }]", "belongs under 'trains'"},
      {"neutrals: [{ unit: carrier, x: 9, z: 9 }]", "needs deep water"},
  };
  for (const auto& [text, complaint] : cases) {
    EXPECT_THAT(faults_of(text),
                AllOf(StartsWith("map.yaml:5: "), HasSubstr(complaint), Not(HasSubstr("\n"))))
        << text;
  }
}

TEST(MapFile, RefusesTerrainThatWouldTakeTooLongToBuild) {
  std::string text = "landforms: [&all { raise: 1, at: [0, 0], slope: 8000 }";
  for (int copy = 0; copy < 500; ++copy) text += ", *all";
  EXPECT_THAT(faults_of(text + "]"), HasSubstr("the limit is 30000000"));
}

TEST(MapFile, RefusesAnArmyThatDoesNotFit) {
  EXPECT_EQ(faults_of("", "unit: tank, count: 4"), "");
  EXPECT_EQ(faults_of("", "unit: tank, count: 5"), "map.yaml:4: army[0]: stands off the map at start 0");
  EXPECT_EQ(faults_of("symmetry: 2", "unit: tank, count: 65537, columns: 1000, spacing: 1"),
            "map.yaml:4: army: makes 131074 units over all starts; the limit is 131072");
  EXPECT_EQ(faults_of("base_height: -30"),
            "map.yaml:4: army[0]: 'tank' at (100, 2000) needs dry, even ground");
}

TEST(Fairness, NoticesAStartThatIsCutOffOrShortOfMetal) {
  const std::string river =
      "symmetry: 2\nlandforms: [{ level: -30, at: [2048, 0], to: [2048, 4096], slope: 99 }]";
  EXPECT_EQ(check_fairness(read_plain(river).value(), standard_rules()).error().message,
            "no wide route joins starts 0 and 1");
  sim::Map map = read_plain("symmetry: 2\nmetal: [[512, 2000]]").value();
  EXPECT_TRUE(check_fairness(map, standard_rules()));
  map.metal_spots.pop_back();
  EXPECT_EQ(check_fairness(map, standard_rules()).error().message,
            "start 0 has 1 metal spots and start 1 has 0");
}

TEST(ShippedContent, HasNoFaults) {
  const ContentLibrary library;
  const ContentCheck check = check_content(library.all(), library, standard_rules());
  for (const Fault& fault : check.faults) ADD_FAILURE() << fault.text();
  EXPECT_GE(check.maps, 4);
  EXPECT_GE(check.rulesets, 2);
}

TEST(ShippedContent, LandMapsAreFair) {
  for (const auto& [name, seats] : {std::pair{"duel", 2}, {"crossroads", 8}, {"wheel", 32}}) {
    const sim::Map map = shipped_map(name);
    EXPECT_EQ(map.starts.size(), seats);
    const auto fair = check_fairness(map, standard_rules());
    EXPECT_TRUE(fair) << name << ": " << fair.error().message;
  }
}

TEST(ShippedContent, HandWrittenMapsAreTheSameAfterAHalfTurn) {
  for (const char* name : {"duel", "lagoon"}) {
    const sim::Terrain terrain(shipped_map(name), standard_rules());
    int differences = 0;
    sim::Raster<char>(terrain.size()).for_each_cell([&](sim::Cell cell) {
      const sim::Cell image = terrain.size() + sim::Cell{-1 - cell.x, -1 - cell.z};
      for (const Ground kind : {Ground::drivable, Ground::sailable, Ground::road}) {
        if (terrain.is(cell, kind) != terrain.is(image, kind)) ++differences;
      }
    });
    EXPECT_EQ(differences, 0) << name;
  }
}

TEST(ShippedContent, TheLagoonJoinsEveryStartByLandAndBySea) {
  const sim::Map map = shipped_map("lagoon");
  const sim::Terrain terrain(map, standard_rules());
  const sim::Vec2 first = map.starts[0].position;
  const auto harbour = [](const sim::Start& start) {
    return start.position + from_polar(start.facing, world_units(500));
  };
  const Region wide_land(terrain, Ground::drivable, first, 6);
  const Region sea(terrain, Ground::sailable, harbour(map.starts[0]));
  for (const sim::Start& start : map.starts) {
    EXPECT_TRUE(wide_land.contains(start.position));
    EXPECT_TRUE(sea.contains(harbour(start)));
    EXPECT_LE(terrain.height_at(harbour(start)).raw, world_units(-20).raw);
  }
  const Region land(terrain, Ground::drivable, first);
  EXPECT_TRUE(std::ranges::all_of(map.metal_spots, [&](sim::Vec2 spot) { return land.contains(spot); }));
  EXPECT_EQ(map.trains.size(), map.starts.size());
}

}  // namespace
}  // namespace muster::frontline
