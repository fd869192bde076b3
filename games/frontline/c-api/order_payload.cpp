#include "games/frontline/c-api/order_payload.hpp"

#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/measures.hpp"

namespace muster::frontline::c_api {
namespace {

using records::number_of;

static_assert(number_of(sim::Verb::unload) == MUSTER_FRONTLINE_UNLOAD &&
              number_of(sim::Verb::load) == MUSTER_FRONTLINE_LOAD &&
              number_of(sim::Verb::join_squad) == MUSTER_FRONTLINE_JOIN_SQUAD);

Result<sim::Vec2> place_in(const muster_frontline_order& order) {
  const auto [x, z] = order.place;
  if (x < 0 || z < 0 || x > records::max_coordinate || z > records::max_coordinate)
    return fail("the place ({}, {}) is on no map", x, z);
  return records::place_of({x, z});
}

Result<sim::UnitTypeId> type_in(const muster_frontline_order& order) {
  if (order.type > std::numeric_limits<std::uint16_t>::max()) return fail("there is no type {}", order.type);
  return static_cast<sim::UnitTypeId>(order.type);
}

template <class Stance>
std::optional<Stance> stance_of(std::int32_t number) {
  return number == MUSTER_NONE ? std::nullopt : std::optional(static_cast<Stance>(number));
}

Result<sim::Command> stances_in(const muster_frontline_order& order) {
  if (order.move_stance < MUSTER_NONE || order.move_stance > MUSTER_FRONTLINE_ROAM)
    return fail("there is no move stance {}", order.move_stance);
  if (order.fire_stance < MUSTER_NONE || order.fire_stance > MUSTER_FRONTLINE_FIRE_AT_WILL)
    return fail("there is no fire stance {}", order.fire_stance);
  return sim::Stance{stance_of<sim::MoveStance>(order.move_stance),
                     stance_of<sim::FireStance>(order.fire_stance)};
}

Result<sim::Command> command_in(const muster_frontline_order& order) {
  const auto verb = static_cast<sim::Verb>(order.verb);
  if (verb >= sim::Verb::move && verb <= sim::Verb::unload)
    return place_in(order).map([&](sim::Vec2 place) { return sim::Command(sim::AtPlace{verb, place}); });
  if (verb >= sim::Verb::attack && verb <= sim::Verb::load) return sim::AtUnit{verb, {order.target}};
  switch (order.verb) {
    case MUSTER_FRONTLINE_STOP: return sim::Stop{};
    case MUSTER_FRONTLINE_BUILD:
      return type_in(order).and_then([&](sim::UnitTypeId type) {
        return place_in(order).map([&](sim::Vec2 place) { return sim::Command(sim::Build{type, place}); });
      });
    case MUSTER_FRONTLINE_PRODUCE:
      return type_in(order).map(
          [&](sim::UnitTypeId type) { return sim::Command(sim::Produce{type, order.count}); });
    case MUSTER_FRONTLINE_RECLAIM: return sim::Reclaim{sim::WreckId{order.target}};
    case MUSTER_FRONTLINE_SELF_DESTRUCT: return sim::SelfDestruct{};
    case MUSTER_FRONTLINE_SET_STANCE: return stances_in(order);
    case MUSTER_FRONTLINE_JOIN_SQUAD: return sim::JoinSquad{order.squad};
    case MUSTER_FRONTLINE_RESIGN: return sim::Resign{};
    default: return fail("an order cannot have the verb {}", order.verb);
  }
}

}  // namespace

Result<Bytes> payload_of(const muster_frontline_order& order) {
  if (order.size < sizeof order) return fail("the order's size is {}; set it to the struct's", order.size);
  if (order.unit_count > sim::max_units_per_order)
    return fail("an order names at most {} units, not {}", sim::max_units_per_order, order.unit_count);
  if (order.units == nullptr && order.unit_count > 0) return fail("the order's units are null");
  auto command = command_in(order);
  if (!command) return pass_on(command);
  sim::Order made{.units = {}, .command = std::move(*command), .queued = order.queued != 0};
  for (const std::uint32_t id : std::span(order.units, order.unit_count)) made.units.push_back({id});
  return encode_order(made);
}

}  // namespace muster::frontline::c_api
