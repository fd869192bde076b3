#include "games/frontline/maps/generator.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "games/frontline/maps/survey.hpp"
#include "tests/games/shipped.hpp"

namespace muster::frontline {
namespace {

// Nearest first.
std::vector<sim::Length> distances_to_metal(const sim::Map& map, const sim::Start& start) {
  std::vector<sim::Length> distances;
  distances.reserve(map.metal_spots.size());
  for (const sim::Vec2 spot : map.metal_spots) distances.push_back(length(spot - start.position));
  std::ranges::sort(distances);
  return distances;
}

void expect_fair(const MapRecipe& recipe) {
  SCOPED_TRACE(fmt::format("{} seats, seed {}", recipe.seats, recipe.seed));
  const auto generated = generate_map(recipe, standard_rules());
  ASSERT_TRUE(generated) << generated.error().message;
  const sim::Map map = read_map({"map.yaml", generated->text}, standard_rules()).value();
  ASSERT_EQ(map.starts.size(), recipe.seats);
  EXPECT_GE(map.metal_spots.size(), 4 * recipe.seats);

  const Region land(sim::Terrain(map, standard_rules()), sim::Ground::drivable, map.starts.back().position,
                    2);
  EXPECT_TRUE(std::ranges::all_of(map.metal_spots, [&](sim::Vec2 spot) { return land.contains(spot); }));
  // Each of two spots may have moved 12 u to sit on the grid.
  const auto alike = [](sim::Length a, sim::Length b) { return abs(a - b) <= sim::world_units(24); };
  for (const sim::Start& start : map.starts) {
    EXPECT_TRUE(land.contains(start.position));
    EXPECT_TRUE(
        std::ranges::equal(distances_to_metal(map, start), distances_to_metal(map, map.starts[0]), alike));
  }
}

TEST(Generator, MakesFairSmallMapsFromManySeeds) {
  for (std::uint32_t seed = 0; seed < 90; ++seed) {
    expect_fair({.seats = 2 + seed % 5, .seed = seed, .water = static_cast<Water>(seed % 3)});
  }
}

TEST(Generator, MakesFairMapsForManySeats) {
  for (const std::uint32_t seats : {7U, 12U, 17U, 31U, 32U}) {
    expect_fair({.seats = seats, .seed = seats, .water = static_cast<Water>(seats % 3)});
  }
}

TEST(Generator, CopesWithTheSmallestAndLargestSizes) {
  for (const Water water : {Water::none, Water::lakes, Water::sea}) {
    for (std::uint32_t seats = 2; seats <= 9; ++seats) {
      MapRecipe recipe{.seats = seats, .sectors = 1, .water = water};
      while (!check_recipe(recipe)) ++*recipe.sectors;
      expect_fair(recipe);
    }
  }
  expect_fair({.seats = 2, .sectors = 32});
  EXPECT_THAT(generate_map({.seats = 32, .sectors = 8}, standard_rules()).error().message,
              testing::StartsWith("32 seats need a map of"));
}

TEST(Generator, LeavesADryMapDry) {
  const sim::Terrain terrain(generate_map({.seats = 3, .water = Water::none}, standard_rules())->map,
                             standard_rules());
  int wet = 0;
  sim::Raster<char>(terrain.size()).for_each_cell([&](sim::Cell cell) {
    if (terrain.is(cell, sim::Ground::wet)) ++wet;
  });
  EXPECT_EQ(wet, 0);
}

// The shipped file pins the generator's output across compilers and machines.
TEST(Generator, GivesTheSameMapForASeedAndAnotherForAnother) {
  const auto body = [](const std::string& text) { return text.substr(text.find("sectors:")); };
  const std::string shipped = body(ContentLibrary{}.find(ContentKind::map, "crossroads")->text);
  EXPECT_EQ(body(generate_map({.seats = 8, .seed = 1}, standard_rules())->text), shipped);
  EXPECT_NE(body(generate_map({.seats = 8, .seed = 2}, standard_rules())->text), shipped);
}

}  // namespace
}  // namespace muster::frontline
