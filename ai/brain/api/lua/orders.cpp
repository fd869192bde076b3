#include <algorithm>
#include <array>

#include "ai/brain/api/lua/order_call.hpp"
#include "ai/brain/api/order_names.hpp"

// The methods by which units and groups are given orders.
namespace muster::ai::brain {
namespace {

using sim::Verb;

// How far from a wreck `reclaim` may point.
constexpr sim::Length reclaim_slack = sim::world_units(48);

bool flag_at(lua_State* lua, int index) {
  return lua_toboolean(lua, index) != 0;
}

template <Verb Which>
int order_at_place(lua_State* lua) {
  OrderCall call(lua, order_name(Which));
  return call.finish(sim::AtPlace{Which, call.place(2)}, flag_at(lua, 3));
}

template <Verb Which>
int order_at_unit(lua_State* lua) {
  OrderCall call(lua, order_name(Which));
  return call.finish(sim::AtUnit{Which, call.target(2)}, flag_at(lua, 3));
}

int order_attack_point(lua_State* lua) {
  OrderCall call(lua, "attack_point");
  return call.finish(sim::AtPlace{Verb::attack_move, call.place(2)});
}

// For what the format has and Frontline lacks.
int decline(OrderCall& call) {
  call.refuse(Fate::by_engine);
  return call.finish(sim::Stop{});
}

int order_dgun(lua_State* lua) {
  OrderCall call(lua, "dgun");
  call.place(2);
  return decline(call);
}

// Every unit is on, and none is cloaked.
template <bool Always>
int order_switch(lua_State* lua) {
  OrderCall call(lua, Always ? "on" : "cloak");
  return call.given() && flag_at(lua, 2) == Always ? give(lua, true) : decline(call);
}

int order_reclaim(lua_State* lua) {
  OrderCall call(lua, "reclaim");
  if (to_unit(lua, 2) != nullptr) return decline(call);
  const Host& own = host(lua);
  const sim::Vec2 place = own.scenario.map.nearest_inside(call.place(2));
  charge_for(lua, own.now().wrecks.size() / 4);
  const auto wreck = std::ranges::min_element(
      own.now().wrecks, {}, [place](const KnownWreck& each) { return squared(each.position - place); });
  const bool found = wreck != own.now().wrecks.end() && within(wreck->position - place, reclaim_slack);
  if (!found) call.refuse(Fate::not_seen);
  return call.finish(sim::Reclaim{found ? wreck->id : sim::WreckId{}}, flag_at(lua, 3));
}

int order_build(lua_State* lua) {
  OrderCall call(lua, "build");
  const sim::Vec2 place = call.place(3);
  check_facing(lua, 4, "build");
  return call.finish(sim::Build{call.product(2, false), place}, flag_at(lua, 5));
}

int produce(OrderCall& call, std::int64_t count) {
  const sim::UnitTypeId product = call.product(2, true);
  if (count < 0 || count > std::int64_t{sim::max_queued_per_unit}) return decline(call);
  return call.finish(sim::Produce{product, static_cast<std::uint32_t>(count)});
}

int order_queue(lua_State* lua) {
  OrderCall call(lua, "queue");
  return produce(call, lua_isnoneornil(lua, 3)
                           ? 1
                           : check_whole(lua, 3, 1, 1000, "queue expects a count from 1 to 1000"));
}

int order_requeue(lua_State* lua) {
  constexpr std::string_view complaint = "requeue expects a non-zero delta from -1000 to 1000";
  OrderCall call(lua, "requeue");
  const std::int64_t delta = check_whole(lua, 3, -1000, 1000, complaint);
  if (delta == 0) raise_error(lua, complaint);
  return produce(call, delta);
}

int order_stop(lua_State* lua) {
  return OrderCall(lua, "stop").finish(sim::Stop{});
}

// A second call ends the countdown.
int order_self_destruct(lua_State* lua) {
  OrderCall call(lua, "self_destruct");
  const Knowledge& knowledge = host(lua).knowledge;
  const bool counting = std::ranges::all_of(call.units(), [&](sim::UnitHandle unit) {
    const auto steps = knowledge.now().steps_of(*knowledge.find(unit));
    return !steps.empty() && steps[0].verb == Verb::self_destruct;
  });
  return counting ? call.finish(sim::Stop{}) : call.finish(sim::SelfDestruct{});
}

template <class Stance>
std::optional<Stance> stance_field(lua_State* lua, const char* key,
                                   const std::array<std::string_view, 3>& words) {
  if (lua_getfield(lua, 2, key) == LUA_TNIL) return std::nullopt;
  if (const auto word = to_word(lua, -1, words)) return static_cast<Stance>(*word);
  fail(lua, R"(stance expects "{}", "{}" or "{}")", words[0], words[1], words[2]);
}

int order_stance(lua_State* lua) {
  if (!lua_istable(lua, 2)) fail(lua, "stance expects a table");
  sim::Stance stance{stance_field<sim::MoveStance>(lua, "move", move_stance_names),
                     stance_field<sim::FireStance>(lua, "fire", fire_stance_names)};
  const int direct = lua_getfield(lua, 2, "direct");
  if (direct != LUA_TNIL && direct != LUA_TBOOLEAN) fail(lua, "stance expects true or false");
  stance.direct = flag_at(lua, -1);
  if (stance.direct && !host(lua).seating.privileged)
    fail(lua, "stance: direct writes are for the Classic brain only");
  return OrderCall(lua, "stance").finish(stance);
}

}  // namespace

int assign_to_squad(lua_State* lua) {
  const auto squad = static_cast<std::uint8_t>(
      check_whole(lua, 3, 0, sim::squad_count - 1, "assign expects a squad from 0 to 9"));
  OrderCall call(lua, "assign", 2);
  call.finish(sim::JoinSquad{squad});
  if (call.given()) {
    for (const sim::UnitHandle unit : call.units()) host(lua).knowledge.move_to_squad(unit, squad);
  } else {
    ++host(lua).refused_assignments;
  }
  return 1;
}

void add_order_methods(lua_State* lua) {
  set_functions(lua, {{"move", guarded<order_at_place<Verb::move>>},
                      {"attack_move", guarded<order_at_place<Verb::attack_move>>},
                      {"patrol", guarded<order_at_place<Verb::patrol>>},
                      {"attack_ground", guarded<order_at_place<Verb::attack_ground>>},
                      {"unload", guarded<order_at_place<Verb::unload>>},
                      {"attack", guarded<order_at_unit<Verb::attack>>},
                      {"guard", guarded<order_at_unit<Verb::guard>>},
                      {"help", guarded<order_at_unit<Verb::assist>>},
                      {"repair", guarded<order_at_unit<Verb::repair>>},
                      {"capture", guarded<order_at_unit<Verb::capture>>},
                      {"load", guarded<order_at_unit<Verb::load>>},
                      {"attack_point", guarded<order_attack_point>},
                      {"dgun", guarded<order_dgun>},
                      {"reclaim", guarded<order_reclaim>},
                      {"build", guarded<order_build>},
                      {"queue", guarded<order_queue>},
                      {"requeue", guarded<order_requeue>},
                      {"stop", guarded<order_stop>},
                      {"on", guarded<order_switch<true>>},
                      {"cloak", guarded<order_switch<false>>},
                      {"self_destruct", guarded<order_self_destruct>},
                      {"stance", guarded<order_stance>},
                      {"task", guarded<order_task>}});
}

}  // namespace muster::ai::brain
