#include <cmath>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"

namespace muster::ai::brain {
namespace {

int repeat_within_limit(lua_State* lua) {
  const std::size_t piece = check_text(lua, 1).size();
  const lua_Integer count = luaL_checkinteger(lua, 2);
  const std::size_t separator = lua_isnoneornil(lua, 3) ? 0 : check_text(lua, 3).size();
  if (count <= 0 || piece + separator == 0) {
    lua_pushliteral(lua, "");
    return 1;
  }
  const std::size_t limit = state_of(lua).options.limits.string_bytes;
  if (static_cast<std::size_t>(count) > (limit + separator) / (piece + separator))
    halt_at_long_string(lua, "string.rep");
  charge(lua, count / 4);
  return call_stock(lua);
}

// Takes out of the arguments whatever would print differently in another run.
int format_reproducibly(lua_State* lua) {
  const std::string_view format = check_text(lua, 1);
  charge(lua, std::ssize(format));
  int argument = 1;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == std::string_view::npos) break;
    const char conversion = format[at];
    if (conversion == '%') continue;
    if (conversion == 'p') fail(lua, "string.format: %p is an address, which differs from run to run");
    if (++argument > lua_gettop(lua)) break;
    if (conversion == 's') {
      push_as_text(lua, argument);
      lua_replace(lua, argument);
    }
    if (std::string_view{"aAeEfFgG"}.find(conversion) != std::string_view::npos &&
        !std::isfinite(lua_tonumber(lua, argument))) {
      fail(lua, "string.format: %{} takes only finite numbers; tostring takes any", conversion);
    }
    charge(lua,
           2 + (lua_type(lua, argument) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(lua, argument))
                                                       : 0));
  }
  return call_stock(lua);
}

}  // namespace

void open_strings(lua_State* lua) {
  // Methods of strings come from this same table.
  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  remove_fields(lua, {"dump", "pack", "packsize", "unpack"});
  wrap_functions(lua, {{"byte", charged_by_values},
                       {"char", charged_by_values},
                       {"format", format_reproducibly},
                       {"rep", repeat_within_limit}});

  luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
  wrap_functions(lua, {{"char", charged_by_values},
                       {"codepoint", charged_by_values},
                       {"len", charged_by_text},
                       {"offset", charged_by_text}});
}

}  // namespace muster::ai::brain
