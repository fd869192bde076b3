#include "games/frontline/maps/generator.hpp"

#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/symmetry.hpp"
#include "games/frontline/maps/fairness.hpp"
#include "sim/ground/cell.hpp"
#include "sim/math/random.hpp"

// One seat's share of the map is drawn, and the file's symmetry repeats it. Every obstacle keeps a lane's
// width from every other, so the land stays in one piece.
namespace muster::frontline {
namespace {

using sim::Angle;
using sim::degrees;
using sim::Length;
using sim::Vec2;
using sim::world_units;

constexpr std::uint64_t max_drafts = 20;
constexpr int tries_per_feature = 60;
constexpr std::uint32_t min_sectors = 7;
constexpr Length base_radius = world_units(500);
constexpr Length min_start_spacing = world_units(1300);
constexpr Length lane = world_units(200);

// What follows from the recipe alone.
struct Layout {
  Layout(const MapRecipe& recipe, std::uint32_t side)
      : sectors(static_cast<std::int32_t>(side)),
        centre(Vec2{sim::sector_size, sim::sector_size} * sectors / 2),
        symmetry(centre * 2, static_cast<std::int32_t>(recipe.seats)),
        wedge{Angle::per_turn / static_cast<std::int32_t>(recipe.seats)},
        round(recipe.water == Water::sea || (recipe.seats != 2 && recipe.seats != 4)),
        land_radius(centre.x - world_units(recipe.water == Water::sea ? 448 : 112)),
        start(round ? centre - Vec2{land_radius - base_radius - world_units(76), {}}
                    : Vec2{world_units(768), world_units(768)}) {}

  // The same place in the next seat's share.
  Vec2 next(Vec2 place) const { return centre + rotated(place - centre, Angle{} + wedge); }
  bool has_room() const { return !within(next(start) - start, min_start_spacing); }

  std::int32_t sectors;
  Vec2 centre;
  Symmetry symmetry;
  sim::Turn wedge;
  // A square's corners would favour some seats, so most maps are an island or a crater.
  bool round;
  Length land_radius;
  Vec2 start;
};

std::uint32_t sectors_for(const MapRecipe& recipe) {
  const std::uint32_t suited = std::max(4 + recipe.seats * 3 / 2, 8U) + (recipe.water == Water::sea ? 2 : 0);
  return recipe.sectors.value_or(std::min<std::uint32_t>(suited, sim::max_map_sectors));
}

enum class Use : std::uint8_t { open, road, hill, crag, lake };

// Ground that is spoken for.
struct Claim {
  Use use;
  Vec2 centre;
  Length radius;
};

// How far apart the edges of two claims must be, unless they may overlap.
std::optional<Length> gap_between(Use a, Use b) {
  const auto [first, second] = std::minmax(a, b);
  if (first >= Use::crag) return lane;
  // A road climbs hills and bridges lakes.
  if (first == Use::road && second != Use::crag) return std::nullopt;
  return Length{};
}

std::string pair_text(Vec2 place) {
  return fmt::format("[{}, {}]", place.x.whole_units(), place.z.whole_units());
}

class Draft {
 public:
  Draft(const MapRecipe& recipe, std::uint64_t number)
      : recipe_(recipe),
        layout_(recipe, sectors_for(recipe)),
        random_(sim::Random::stream(recipe.seed, number)) {
    claim({{Use::open, layout_.start, base_radius}});
    add_shore();
    add_roads();
    add_base_metal();
    const std::int32_t share = layout_.sectors * layout_.sectors / static_cast<std::int32_t>(recipe.seats);
    const bool wet = recipe.water != Water::none;
    if (wet) repeat(1 + share / 24, [&] { return add_obstacle(Use::lake); });
    repeat(std::min(3 + share / 10, 12), [&] { return add_far_metal(); });
    repeat(1 + share / (wet ? 16 : 8), [&] { return add_obstacle(Use::crag); });
    repeat(2 + share / 6, [&] { return add_hill(); });
  }

  std::string text() const {
    const auto list = [](std::string_view key, const std::string& entries) {
      return entries.empty() ? "" : fmt::format("\n{}:\n{}", key, entries);
    };
    const std::string start =
        fmt::format("  - {{ x: {}, z: {}, facing: {} }}\n", layout_.start.x.whole_units(),
                    layout_.start.z.whole_units(), layout_.round ? 0 : 45);
    return fmt::format(
               "{0} --seats {1} --seed {2} --sectors {3} --water {4}\nformat: 1\n\n"
               "sectors: {{ east: {3}, south: {3} }}\nsymmetry: {1}\nbase_height: {5}\n",
               generated_map_heading, recipe_.seats, recipe_.seed, layout_.sectors,
               water_names[sim::index_of(recipe_.water)], base_height_) +
           list("landforms", landforms_) + list("roads", roads_) + list("metal", metal_) +
           list("starts", start) + list("army", "  - { unit: commander }\n");
  }

 private:
  // Each draw is a statement of its own, as compilers differ on the order of a call's arguments.
  std::int32_t between(std::int32_t least, std::int32_t most) {
    return least + random_.below(most - least + 1);
  }
  Length some(std::int32_t least, std::int32_t most) { return world_units(between(least, most)); }
  Angle any_direction() { return {static_cast<std::uint16_t>(random_.below(Angle::per_turn))}; }
  Vec2 any_place() {
    const Length x = some(0, layout_.centre.x.whole_units() * 2);
    return {x, some(0, layout_.centre.z.whole_units() * 2)};
  }

  static void repeat(std::int32_t count, auto&& add) {
    for (std::int32_t tries = count * tries_per_feature; count > 0 && tries > 0; --tries) {
      if (add()) --count;
    }
  }

  bool inland(Vec2 place, Length margin) const {
    const Vec2 offset = place - layout_.centre;
    return layout_.round ? within(offset, layout_.land_radius - margin)
                         : std::max(abs(offset.x), abs(offset.z)) <= layout_.centre.x - margin;
  }

  std::vector<Claim> copies_of(const std::vector<Claim>& claims, std::size_t first) const {
    std::vector<Claim> all;
    for (std::size_t copy = first; copy < layout_.symmetry.copies(); ++copy) {
      for (const Claim& one : claims)
        all.push_back({one.use, layout_.symmetry.image(one.centre, copy), one.radius});
    }
    return all;
  }

  static bool clash(const std::vector<Claim>& wanted, const std::vector<Claim>& held) {
    return std::ranges::any_of(wanted, [&](const Claim& a) {
      return std::ranges::any_of(held, [&](const Claim& b) {
        const auto gap = gap_between(a.use, b.use);
        return gap && within(a.centre - b.centre, a.radius + b.radius + *gap);
      });
    });
  }

  void claim(const std::vector<Claim>& wanted) {
    const std::vector<Claim> all = copies_of(wanted, 0);
    claims_.insert(claims_.end(), all.begin(), all.end());
  }

  bool claim_if_free(const std::vector<Claim>& wanted) {
    const auto outside = [&](const Claim& one) { return !inland(one.centre, {}); };
    if (std::ranges::any_of(wanted, outside) || clash(wanted, claims_) ||
        clash(wanted, copies_of(wanted, 1))) {
      return false;
    }
    claim(wanted);
    return true;
  }

  static void cover(std::vector<Claim>& claims, Use use, Vec2 from, Vec2 to, Length radius) {
    const std::int32_t steps = length(to - from).raw / radius.raw * 2 + 2;
    for (std::int32_t step = 0; step <= steps; ++step)
      claims.push_back({use, from + (to - from) / steps * step, radius});
  }

  static std::string landform_text(std::string_view mode, std::int32_t height, Vec2 from, Vec2 to,
                                   Length radius, Length slope) {
    return fmt::format("  - {{ {}: {}, at: {}, {}radius: {}, slope: {} }}\n", mode, height, pair_text(from),
                       from == to ? "" : "to: " + pair_text(to) + ", ", radius.whole_units(),
                       slope.whole_units());
  }

  void add_shore() {
    if (!layout_.round) return;
    const bool sea = recipe_.water == Water::sea;
    base_height_ = sea ? -50 : 140;
    landforms_ += landform_text("level", 20, layout_.centre, layout_.centre, layout_.land_radius,
                                world_units(sea ? 240 : 96));
  }

  void add_road(const sim::Line& line) {
    std::vector<Claim> claims;
    roads_ += "  - [" + pair_text(line.front());
    for (std::size_t leg = 1; leg < line.size(); ++leg) {
      cover(claims, Use::road, line[leg - 1], line[leg], world_units(64));
      roads_ += ", " + pair_text(line[leg]);
    }
    roads_ += "]\n";
    claim(claims);
  }

  void add_roads() {
    const Vec2 inwards = layout_.centre - layout_.start;
    const Vec2 gate = layout_.start + with_length(inwards, base_radius);
    if (recipe_.seats <= 8) {
      const Vec2 bend = from_polar(direction_of(inwards) + degrees(90), some(-250, 250));
      add_road({gate, gate + (layout_.centre - gate) / 2 + bend, layout_.centre});
    }
    if (recipe_.seats == 2) return;
    const Vec2 half_way = rotated(gate - layout_.centre, Angle{} + sim::Turn{layout_.wedge.raw / 2});
    const Length bow = length(half_way) - some(0, 300);
    add_road({gate, layout_.centre + with_length(half_way, bow), layout_.next(gate)});
  }

  void add_metal(Vec2 spot) {
    spots_.push_back(spot);
    metal_ += "  - " + pair_text(spot) + "\n";
  }

  void add_base_metal() {
    const Angle facing = direction_of(layout_.centre - layout_.start);
    for (const std::int32_t bearing : {75, 150, 210, 285}) {
      const Angle direction = facing + degrees(bearing + between(-12, 12));
      add_metal(corner_of(sim::cell_at(layout_.start + from_polar(direction, some(260, 340)))));
    }
  }

  // Rounding must not decide whose it is.
  bool clearly_one_seats(Vec2 spot) const {
    std::vector<Length> distances;
    for (const Claim& start : copies_of({{Use::open, layout_.start, {}}}, 0)) {
      distances.push_back(length(spot - start.centre));
    }
    std::ranges::sort(distances);
    const Length lead = distances[1] - distances[0];
    return lead > world_units(96) || lead < world_units(8);
  }

  bool add_far_metal() {
    constexpr Length room = world_units(96);
    constexpr Length apart = world_units(420);
    const Vec2 spot = corner_of(sim::cell_at(any_place()));
    if (!inland(spot, room * 2) || !clearly_one_seats(spot)) return false;
    const std::vector<Claim> copies = copies_of({{Use::open, spot, {}}}, 0);
    const auto crowded = [&](Vec2 other) {
      return std::ranges::any_of(copies,
                                 [&](const Claim& copy) { return within(copy.centre - other, apart); });
    };
    if (std::ranges::any_of(spots_, crowded) || !claim_if_free({{Use::open, spot, room}})) return false;
    add_metal(spot);
    return true;
  }

  // A winding ridge or lake of a few stretches.
  bool add_obstacle(Use use) {
    const bool lake = use == Use::lake;
    const Length slope = world_units(lake ? 110 : 60);
    const std::int32_t height = lake ? -between(24, 44) : between(90, 130);
    std::vector<Claim> claims;
    std::string text;
    Vec2 from = any_place();
    Angle direction = any_direction();
    for (std::int32_t stretches = between(2, 4); stretches > 0; --stretches) {
      const Length radius = lake ? some(30, 130) : some(16, 56);
      const Vec2 to = from + from_polar(direction, some(120, 280));
      cover(claims, use, from, to, radius + slope);
      text += landform_text("level", height, from, to, radius, slope);
      from = to;
      direction = direction + degrees(between(-50, 50));
    }
    if (!claim_if_free(claims)) return false;
    landforms_ += text;
    return true;
  }

  bool add_hill() {
    const std::int32_t height = between(30, 64);
    // At its steepest a cell rises 8.5 u, so vehicles can cross it.
    const Length slope = world_units(height * 4);
    const Length radius = some(0, 50);
    const Vec2 from = any_place();
    const Angle direction = any_direction();
    const Vec2 to = from + from_polar(direction, some(0, 260));
    std::vector<Claim> claims;
    cover(claims, Use::hill, from, to, radius + slope * 3 / 4);
    if (!inland(from, slope) || !inland(to, slope) || !claim_if_free(claims)) return false;
    landforms_ += landform_text("raise", height, from, to, radius, slope);
    return true;
  }

  MapRecipe recipe_;
  Layout layout_;
  sim::Random random_;
  std::vector<Claim> claims_;  // With their copies.
  std::vector<Vec2> spots_;    // Without.
  std::int32_t base_height_ = 20;
  std::string landforms_;
  std::string roads_;
  std::string metal_;
};

Result<GeneratedMap> verified(std::string text, const sim::Rules& rules) {
  Faults faults;
  auto map = read_map({"the generated map", text}, rules, GroundChecks::run, faults);
  if (!map) return pass_on(faults.verdict());
  if (const auto fair = check_fairness(*map, rules); !fair) return pass_on(fair);
  return GeneratedMap{std::move(text), std::move(*map)};
}

}  // namespace

Result<> check_recipe(const MapRecipe& recipe) {
  if (recipe.seats < 2 || recipe.seats > sim::max_seats)
    return fail("a map needs 2 to {} seats", sim::max_seats);
  std::uint32_t least = min_sectors;
  while (least < sim::max_map_sectors && !Layout(recipe, least).has_room()) ++least;
  if (const std::uint32_t sectors = sectors_for(recipe); sectors < least || sectors > sim::max_map_sectors) {
    return fail("{} seats need a map of {} to {} sectors a side, not {}", recipe.seats, least,
                sim::max_map_sectors, sectors);
  }
  return {};
}

Result<GeneratedMap> generate_map(const MapRecipe& recipe, const sim::Rules& rules) {
  if (const auto possible = check_recipe(recipe); !possible) return pass_on(possible);
  for (std::uint64_t draft = 1;; ++draft) {
    auto map = verified(Draft(recipe, draft).text(), rules);
    if (map) return map;
    if (draft == max_drafts) return fail("found no fair map; try another seed: {}", map.error().message);
  }
}

}  // namespace muster::frontline
