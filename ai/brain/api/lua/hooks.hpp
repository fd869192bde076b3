#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lua.hpp>
#include <tl/expected.hpp>

#include "ai/brain/api/brain.hpp"
#include "ai/brain/api/news.hpp"

// Calls of the functions that the entry script has returned. One that it lacks is skipped.
namespace muster::ai::brain {

void load_hooks(lua_State* lua);
// Why it does not fit, if so.
std::optional<std::string> call_fits(lua_State* lua);
void call_start(lua_State* lua, std::string_view saved);
tl::expected<std::string, std::string> call_save(lua_State* lua);
std::string call_report(lua_State* lua);

bool wants_news(lua_State* lua);
void tell(lua_State* lua, const News& news);
void tell(lua_State* lua, const ChatLine& line);
// For each tick from the first to the last. Whether it has the hook.
bool call_on_tick(lua_State* lua, sim::Tick first, sim::Tick last);

}  // namespace muster::ai::brain
