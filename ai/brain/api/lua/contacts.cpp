#include <new>

#include "ai/brain/api/lua/api.hpp"

// Radar contacts. A unit that leaves the radar and comes back is a new one, and none names its unit.
namespace muster::ai::brain {
namespace {

constexpr const char* contact_metatable = "oa.brain.contact";

struct ContactObject {
  std::optional<sim::Vec3> place;
};

ContactObject& contact_at(lua_State* lua, int index) {
  return *static_cast<ContactObject*>(lua_touserdata(lua, index));
}

int index_contact(lua_State* lua) {
  const std::optional<sim::Vec3> place = contact_at(lua, 1).place;
  const std::string_view key = lua_type(lua, 2) == LUA_TSTRING ? check_text(lua, 2) : "";
  if (key == "current") return give(lua, place.has_value());
  if (key == "radar" || key == "sonar") return give(lua, key == "radar");
  if (!place) return give_nil(lua);
  if (key == "x") return give(lua, place->ground.x);
  if (key == "y") return give(lua, place->y);
  if (key == "z") return give(lua, place->ground.z);
  if (key != "position") return give_nil(lua);
  push_position(lua, *place);
  return 1;
}

// Calls visit(blip) with the table of contacts on top of the stack, and the blip's contact, or nil, above it.
void for_each_contact(lua_State* lua, const Picture& picture, auto visit) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.contacts);
  for (const Blip& blip : picture.blips) {
    lua_rawgeti(lua, -1, blip.handle.raw);
    visit(blip);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

}  // namespace

void install_contacts(lua_State* lua) {
  lua_newtable(lua);
  host(lua).tables.contacts = luaL_ref(lua, LUA_REGISTRYINDEX);
  luaL_newmetatable(lua, contact_metatable);
  set_functions(lua, {{"__index", index_contact}});
  set(lua, "__metatable", false);
  lua_pop(lua, 1);
  update_contacts(lua);
}

void push_contact(lua_State* lua, sim::UnitHandle unit) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.contacts);
  lua_rawgeti(lua, -1, unit.raw);
  lua_remove(lua, -2);
}

bool is_contact(lua_State* lua, int index) {
  return luaL_testudata(lua, index, contact_metatable) != nullptr;
}

std::optional<sim::Vec3> place_of_contact(lua_State* lua, int index) {
  return contact_at(lua, index).place;
}

void update_contacts(lua_State* lua) {
  for_each_contact(lua, host(lua).knowledge.before(), [&](const Blip& /*blip*/) {
    if (!lua_isnil(lua, -1)) contact_at(lua, -1).place.reset();
  });
  for_each_contact(lua, host(lua).now(), [&](const Blip& blip) {
    if (lua_isnil(lua, -1)) {
      lua_pop(lua, 1);
      new (lua_newuserdatauv(lua, sizeof(ContactObject), 0)) ContactObject;
      luaL_setmetatable(lua, contact_metatable);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, -3, blip.handle.raw);
    }
    contact_at(lua, -1).place = blip.place;
  });
}

void forget_lost_contacts(lua_State* lua) {
  for_each_contact(lua, host(lua).knowledge.before(), [&](const Blip& blip) {
    if (lua_isnil(lua, -1) || contact_at(lua, -1).place) return;
    lua_pushnil(lua);
    lua_rawseti(lua, -3, blip.handle.raw);
  });
}

}  // namespace muster::ai::brain
