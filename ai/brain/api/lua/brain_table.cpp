#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <utility>

#include "ai/brain/api/lua/api.hpp"
#include "ai/brain/package/text.hpp"

// The functions of `brain` that need a match.
namespace muster::ai::brain {
namespace {

constexpr sim::Tick ticks_between_lines = sim::ticks_per_second;
constexpr std::int32_t most_cells_tried = 4096;
constexpr std::int32_t furthest_cell = sim::max_map_sectors * sim::cells_per_sector;

const sim::UnitType& check_structure(lua_State* lua, std::string_view function) {
  const sim::UnitType& type = host(lua).rules()[check_type(lua, 1, function)];
  if (!type.is_structure() && !host(lua).full_awareness())
    fail(lua, "site tests buildings; {} is not one", type.name);
  return type;
}

std::optional<sim::Vec2> try_site(lua_State* lua, const sim::UnitType& type, sim::Vec2 place) {
  const std::size_t spots = type.on_metal_spot ? host(lua).scenario.map.metal_spots.size() : 0;
  charge(lua, call_charge + static_cast<std::int64_t>(spots / 16));
  return ground_of(lua).site_for(type, place);
}

std::optional<sim::Vec2> try_site(lua_State* lua, const sim::UnitType& type, sim::Cell corner) {
  return try_site(lua, type, sim::Footprint{corner, type.footprint}.centre());
}

int brain_site(lua_State* lua) {
  const sim::UnitType& type = check_structure(lua, "site");
  const auto coordinate = [&](int index) {
    constexpr auto most = std::numeric_limits<lua_Integer>::max();
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(
        check_whole(lua, index, -most, most, "site expects a cell"), -sim::max_footprint, furthest_cell));
  };
  const sim::Cell corner{coordinate(2), coordinate(3)};
  check_facing(lua, 4, "site");
  if (!lua_isnoneornil(lua, 5) && !to_word(lua, 5, std::to_array<std::string_view>({"site", "yard"})))
    fail(lua, R"(site expects "site" or "yard")");
  return give(lua, try_site(lua, type, corner).has_value());
}

int brain_place(lua_State* lua) {
  const sim::UnitType& type = check_structure(lua, "place");
  const auto near = check_place(lua, 2);
  const auto radius = to_length(lua, 3);
  if (!radius || *radius < sim::Length{}) fail(lua, "place expects a radius in world units");
  check_facing(lua, 4, "place");
  if (!near) return give_nil(lua);

  const sim::Vec2 middle = host(lua).scenario.map.nearest_inside(near->ground, sim::max_stray);
  const sim::Cell first = sim::Footprint::nearest(middle, type.footprint).corner;
  std::optional<sim::Vec2> site = try_site(lua, type, middle);
  std::int32_t tried = 1;
  for (std::int32_t ring = 1; ring <= radius->raw / sim::cell_size.raw && !site; ++ring) {
    // Clockwise from the north-west corner.
    sim::Cell cell = first + sim::Cell{-ring, -ring};
    for (const sim::Cell step : {sim::Cell{1, 0}, sim::Cell{0, 1}, sim::Cell{-1, 0}, sim::Cell{0, -1}}) {
      for (std::int32_t along = 0; along < 2 * ring && !site; ++along, cell = cell + step) {
        if (++tried > most_cells_tried) return give_nil(lua);
        site = try_site(lua, type, cell);
      }
    }
  }
  if (!site) return give_nil(lua);
  const sim::Cell corner = sim::Footprint::nearest(*site, type.footprint).corner;
  give(lua, corner.x, corner.z);
  push_position(lua, {*site, host(lua).terrain.surface_at(*site)});
  return 3;
}

// From the first argument to the second, over the ground.
std::optional<sim::Vec2> offset_between(lua_State* lua) {
  const auto from = check_place(lua, 1);
  const auto to = check_place(lua, 2);
  charge(lua, call_charge);
  if (!from || !to) return std::nullopt;
  const sim::Map& map = host(lua).scenario.map;
  // Any further out, and the length might not fit.
  constexpr sim::Length margin = sim::max_stray / 4 * 3;
  return map.nearest_inside(to->ground, margin) - map.nearest_inside(from->ground, margin);
}

int brain_distance(lua_State* lua) {
  const auto offset = offset_between(lua);
  return offset ? give(lua, length(*offset)) : give_nil(lua);
}

int brain_direction(lua_State* lua) {
  const auto offset = offset_between(lua);
  return offset ? give(lua, direction_of(*offset).raw) : give_nil(lua);
}

int brain_say(lua_State* lua) {
  if (lua_type(lua, 1) != LUA_TSTRING) fail(lua, "say expects text");
  Host& own = host(lua);
  ChatLine line{own.seating.seat, one_line(check_text(lua, 1), max_chat_bytes)};
  if (const auto word = to_word(lua, 2, std::to_array<std::string_view>({"all", "allies", "enemies"}))) {
    line.audience = static_cast<Audience>(*word);
  } else if (!lua_isnoneornil(lua, 2)) {
    line.audience = Audience::one;
    line.to = static_cast<sim::SeatId>(check_whole(
        lua, 2, 0, sim::max_seats - 1, R"(say expects "all", "allies", "enemies" or a player from 0 to 31)"));
  }
  charge(lua, call_charge);
  const std::size_t first = line.text.find_first_not_of(" \t");
  if (first == std::string::npos) return give(lua, false, "empty");
  if (line.text[first] == '+' || line.text[first] == '/') return give(lua, false, "command");
  if (index_of(line.to) >= own.scenario.seats.size()) return give(lua, false, "no_target");
  if (own.last_said && own.now().tick - *own.last_said < ticks_between_lines)
    return give(lua, false, "too_soon");
  own.last_said = own.now().tick;
  own.thoughts.said.push_back(std::move(line));
  return give(lua, true);
}

int brain_order_counts(lua_State* lua) {
  const bool of_match = !lua_isnoneornil(lua, 1);
  if (of_match && !to_word(lua, 1, std::to_array<std::string_view>({"match"})))
    fail(lua, R"(order_counts expects "match")");
  charge_for(lua, fate_names.size());
  const FateCounts& counts = of_match ? host(lua).fates_in_match : host(lua).fates_in_turn;
  lua_createtable(lua, 0, fate_names.size());
  for (std::size_t fate = 0; fate < counts.size(); ++fate) set(lua, fate_names[fate], counts[fate]);
  return 1;
}

// From 0 up to but not including the bound, as sim::Random::below() has it.
int draw_below(lua_State* lua, sim::Random* stream, std::string_view complaint) {
  const auto bound = static_cast<std::uint64_t>(check_whole(lua, 1, 0, 0xFFFF'FFFF, complaint));
  if (stream == nullptr) fail(lua, "brain.shared_random: the stream is not ready");
  return give(lua, (stream->next() >> 32U) * bound >> 32U);
}

int brain_shared_random(lua_State* lua) {
  draw_below(lua, host(lua).shared_stream,
             "brain.shared_random: argument 1 must be an integer from 0 to 4294967295");
  ++host(lua).shared_draws;
  return 1;
}

int brain_setup_random(lua_State* lua) {
  return draw_below(lua, &host(lua).setup_stream,
                    "brain.setup_random: argument 1 must be an integer from 0 to 4294967295");
}

}  // namespace

KnownGround& ground_of(lua_State* lua) {
  Host& own = host(lua);
  if (own.ground_is_stale) {
    charge_for(lua, own.now().units.size());
    if (!own.ground) own.ground.emplace(own.scenario, own.terrain);
    own.ground->lay_out(own.now());
    own.ground_is_stale = false;
  }
  return *own.ground;
}

void add_brain_functions(lua_State* lua) {
  set_functions(lua, {{"site", guarded<brain_site>},
                      {"place", guarded<brain_place>},
                      {"distance", brain_distance},
                      {"direction", brain_direction},
                      {"say", guarded<brain_say>},
                      {"order_counts", brain_order_counts}});
  if (host(lua).seating.privileged)
    set_functions(lua, {{"shared_random", brain_shared_random}, {"setup_random", brain_setup_random}});
}

}  // namespace muster::ai::brain
