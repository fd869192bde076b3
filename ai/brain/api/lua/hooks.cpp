#include "ai/brain/api/lua/hooks.hpp"

#include <algorithm>
#include <array>

#include "ai/brain/api/lua/api.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t max_reason_bytes = 160;
// Where `game` and `me` are kept for `fits` and `start`, whatever the script does to its globals.
constexpr const char* game_key = "muster.game";
constexpr const char* me_key = "muster.me";

// Pushes it, if it is there.
bool find_hook(lua_State* lua, const char* name) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.hooks);
  const bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
  lua_remove(lua, -2);
  if (!found) lua_pop(lua, 1);
  return found;
}

bool enter_hook(lua_State* lua, const char* name) {
  if (!find_hook(lua, name)) return false;
  enter_section(lua, name);
  return true;
}

void push_wreck_of(lua_State* lua, sim::UnitHandle dead) {
  const Host& own = host(lua);
  const KnownUnit& unit = *own.knowledge.find_before(dead);
  charge_for(lua, own.now().wrecks.size() / 16);
  const auto is_its_wreck = [&](const KnownWreck& wreck) {
    return wreck.type == unit.type && within(wreck.position - unit.position, sim::sight_cell_size) &&
           std::ranges::count(own.knowledge.before().wrecks, wreck.id, &KnownWreck::id) == 0;
  };
  const auto wreck = std::ranges::find_if(own.now().wrecks, is_its_wreck);
  if (wreck == own.now().wrecks.end()) {
    lua_pushnil(lua);
    return;
  }
  lua_createtable(lua, 0, 3);
  set(lua, "name", own.rules()[wreck->type].name);
  set(lua, "x", wreck->position.x);
  set(lua, "z", wreck->position.z);
}

// Returns how many.
int push_arguments(lua_State* lua, const News& news) {
  switch (news.hook) {
    case Hook::radar_lost:
    case Hook::radar_contact: push_contact(lua, news.unit); return 1;
    case Hook::alliance_changed: return give(lua, news.player, news.yes);
    case Hook::player_defeated: return give(lua, news.player);
    default: push_unit(lua, news.unit);
  }
  switch (news.hook) {
    case Hook::created:
    case Hook::finished:
    case Hook::loaded:
    case Hook::unloaded: push_unit(lua, news.other); return 2;
    case Hook::given: push_unit(lua, news.unit); return 2 + give(lua, news.player, news.receiver);
    case Hook::damaged: push_unit(lua, news.other); return 2 + give(lua, news.damage, "weapon");
    case Hook::command_done: return 1 + give(lua, news.order, news.yes ? "done" : "failed");
    case Hook::destroyed:
      push_unit(lua, news.other);
      push_wreck_of(lua, news.unit);
      return 3;
    default: return 1;
  }
}

}  // namespace

void load_hooks(lua_State* lua) {
  lua_getglobal(lua, "game");
  lua_setfield(lua, LUA_REGISTRYINDEX, game_key);
  lua_getglobal(lua, "me");
  lua_setfield(lua, LUA_REGISTRYINDEX, me_key);
  push_entry(lua);
  const auto check = [&](const char* name) {
    const int type = lua_getfield(lua, -1, name);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
      fail(lua, "{}: {} must be a function", host(lua).seating.package->manifest().entry, name);
    lua_pop(lua, 1);
  };
  std::ranges::for_each(other_hook_names, check);
  std::ranges::for_each(hook_names, check);
  host(lua).tables.hooks = luaL_ref(lua, LUA_REGISTRYINDEX);
}

std::optional<std::string> call_fits(lua_State* lua) {
  if (!enter_hook(lua, "fits")) return std::nullopt;
  lua_getfield(lua, LUA_REGISTRYINDEX, game_key);
  lua_call(lua, 1, 1);
  if (lua_isboolean(lua, -1) && lua_toboolean(lua, -1) != 0) return std::nullopt;
  if (lua_type(lua, -1) != LUA_TSTRING) fail(lua, "fits must return true or a reason");
  return one_line(check_text(lua, -1), max_reason_bytes);
}

void call_start(lua_State* lua, std::string_view saved) {
  if (!enter_hook(lua, "start")) return;
  lua_getfield(lua, LUA_REGISTRYINDEX, game_key);
  lua_getfield(lua, LUA_REGISTRYINDEX, me_key);
  if (saved.empty()) {
    lua_pushnil(lua);
  } else {
    push_saved(lua, saved);
  }
  lua_call(lua, 3, 0);
}

tl::expected<std::string, std::string> call_save(lua_State* lua) {
  if (!enter_hook(lua, "save")) return {};
  lua_call(lua, 0, 1);
  return encode_saved(lua, -1);
}

std::string call_report(lua_State* lua) {
  if (!enter_hook(lua, "report")) return {};
  lua_call(lua, 0, 1);
  return lua_type(lua, -1) == LUA_TSTRING ? std::string(check_text(lua, -1)) : std::string();
}

bool wants_news(lua_State* lua) {
  const bool found = std::ranges::any_of(hook_names, [&](const char* name) { return find_hook(lua, name); });
  if (found) lua_pop(lua, 1);
  return found;
}

void tell(lua_State* lua, const News& news) {
  if (enter_hook(lua, hook_names[sim::index_of(news.hook)])) lua_call(lua, push_arguments(lua, news), 0);
}

void tell(lua_State* lua, const ChatLine& line) {
  constexpr std::array audiences{"all", "allies", "enemies", "me"};
  if (enter_hook(lua, "onChat"))
    lua_call(lua, give(lua, line.from, line.text, audiences[sim::index_of(line.audience)]), 0);
}

bool call_on_tick(lua_State* lua, sim::Tick first, sim::Tick last) {
  for (std::int64_t tick = first; tick <= last; ++tick) {
    if (!enter_hook(lua, "onTick")) return false;
    lua_call(lua, give(lua, tick), 0);
  }
  return true;
}

}  // namespace muster::ai::brain
