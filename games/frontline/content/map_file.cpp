#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_blocks = 1024;
// Keeps every place in a block within what a Length holds, even for a block that is off the map.
constexpr std::int64_t max_block_offset = 2048;
constexpr std::int64_t max_block_side = 6144;

sim::Start read_start(const Section& section, sim::Vec2 size) {
  return {
      .position = {section.decimal("x", {0, size.x.whole_units() - 1}).length(),
                   section.decimal("z", {0, size.z.whole_units() - 1}).length()},
      .facing = sim::Angle{} + sim::Turn{static_cast<std::int32_t>(
                                   section.decimal("facing", {-360, 360}, Decimal{}).raw / 360)},
  };
}

sim::Block read_block(const Section& section, const sim::Rules& rules) {
  constexpr Bounds any_count{1, sim::max_units};
  constexpr Bounds any_offset{-max_block_offset, max_block_offset};
  return {
      .type = static_cast<sim::UnitTypeId>(section.choice("unit", names_of(rules.unit_types)).value_or(0)),
      .count = section.integer("count", any_count),
      .columns = section.integer("columns", any_count),
      .spacing = section.decimal("spacing", {1, 512}, Decimal::whole(32)).length(),
      .ahead = section.decimal("ahead", any_offset, Decimal{}).length(),
      .right = section.decimal("right", any_offset, Decimal{}).length(),
  };
}

void check_fit(const Section& section, const sim::Block& block, const sim::Map& map) {
  const std::int64_t longest_side =
      std::max(block.columns, (block.count + block.columns - 1) / block.columns);
  if (longest_side * block.spacing.raw > max_block_side * Decimal::one) {
    section.fault("", fmt::format("is more than {} u wide or deep; split it", max_block_side));
    return;
  }
  // The corners of the full ranks, and the ends of a short last one.
  const std::int32_t last = block.count - 1;
  const std::int32_t last_rank = last - last % block.columns;
  for (std::size_t start = 0; start < map.starts.size(); ++start) {
    for (const std::int32_t n :
         {0, std::min(last, block.columns - 1), std::max(0, last_rank - 1), last_rank, last}) {
      if (map.contains(place_in_block(map.starts[start], block, n))) continue;
      section.fault("", fmt::format("stands off the map at start {}", start));
      return;
    }
  }
}

}  // namespace

Result<sim::Map> read_map(const ContentText& file, const sim::Rules& rules) {
  sim::Map map;
  const auto read = [&](const Section& top) {
    const Section sectors = top.child("sectors", {"east", "south"});
    map.size = {sim::sector_size * sectors.integer("east", {1, sim::max_map_sectors}),
                sim::sector_size * sectors.integer("south", {1, sim::max_map_sectors})};
    // Places could only be judged against a size that the author did not mean.
    if (!top.sound_so_far()) map.size = sim::Vec2{sim::sector_size, sim::sector_size} * sim::max_map_sectors;
    for (const Section& start : top.list("starts", sim::max_seats, {"x", "z", "facing"})) {
      map.starts.push_back(read_start(start, map.size));
    }
    std::size_t units = 0;
    for (const Section& block :
         top.list("army", max_blocks, {"unit", "count", "columns", "spacing", "ahead", "right"})) {
      map.army.push_back(read_block(block, rules));
      if (top.sound_so_far()) check_fit(block, map.army.back(), map);
      units += static_cast<std::size_t>(map.army.back().count) * map.starts.size();
    }
    if (units > sim::max_units) {
      top.fault("army",
                fmt::format("makes {} units over all starts; the limit is {}", units, sim::max_units));
    }
  };
  const auto verdict = Section::read_file(file, {"format", "sectors", "starts", "army"}, read);
  if (!verdict) return pass_on(verdict);
  return map;
}

}  // namespace muster::frontline
