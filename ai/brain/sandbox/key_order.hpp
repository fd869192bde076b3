#pragma once

#include <lua.hpp>

// Lua's own order of keys depends on addresses and on a seed that it takes from the clock. Ours is: numbers
// rising, strings by their bytes, false, true, then tables and userdata as they were made. Functions have
// none.
namespace muster::ai::brain {

// Pushes a sequence of a table's keys, and returns their number.
lua_Integer push_ordered_keys(lua_State* lua, int table);
// Pushes an iterator over the keys that the table has now.
void push_ordered_walk(lua_State* lua, int table);
// Lua's `next`, in our order. Each call looks at every key.
int ordered_next(lua_State* lua);

}  // namespace muster::ai::brain
