#include <algorithm>
#include <string>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/matcher.hpp"

namespace muster::ai::brain {
namespace {

// A script's place in a string, which counts from 1 or back from the end, as an offset.
std::size_t check_start(lua_State* lua, int index, std::string_view subject) {
  const lua_Integer place = luaL_optinteger(lua, index, 1);
  if (place >= 0) return static_cast<std::size_t>(std::max<lua_Integer>(place, 1) - 1);
  return static_cast<std::size_t>(std::max<lua_Integer>(std::ssize(subject) + place, 0));
}

bool take_anchor(std::string_view& pattern) {
  const bool anchored = pattern.starts_with('^');
  if (anchored) pattern.remove_prefix(1);
  return anchored;
}

int push_span(lua_State* lua, std::size_t start, std::size_t end) {
  lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(end));
  return 2;
}

int push_no_match(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int find_plain(lua_State* lua, std::string_view subject, std::string_view wanted, std::size_t start) {
  for (; start + wanted.size() <= subject.size(); ++start) {
    const std::size_t candidate = std::min(subject.find(wanted.substr(0, 1), start), subject.size());
    charge_bytes(lua, bytes_per_instruction + candidate - start + wanted.size());
    start = candidate;
    if (subject.substr(start).starts_with(wanted)) return push_span(lua, start, start + wanted.size());
  }
  return push_no_match(lua);
}

template <bool WithSpan>
int search_string(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  std::string_view pattern = check_text(lua, 2);
  std::size_t start = check_start(lua, 3, subject);
  charge_bytes(lua, pattern.size());
  if (WithSpan &&
      (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
    return find_plain(lua, subject, pattern, start);
  }
  const bool anchored = take_anchor(pattern);
  Matcher matcher{lua, subject, pattern};
  for (; start <= subject.size(); ++start) {
    if (const Matcher::End end = matcher.match_at(start)) {
      if (!WithSpan) return matcher.push_captures();
      push_span(lua, start, *end);
      return 2 + (matcher.has_captures() ? matcher.push_captures() : 0);
    }
    if (anchored) break;
  }
  return push_no_match(lua);
}

// The upvalues are the subject, the pattern, the offset to go on from, and whether a match has ended there.
int next_match(lua_State* lua) {
  const std::string_view subject = check_text(lua, lua_upvalueindex(1));
  Matcher matcher{lua, subject, check_text(lua, lua_upvalueindex(2))};
  const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  const bool after_match = lua_toboolean(lua, lua_upvalueindex(4)) != 0;
  for (std::size_t start = from; start <= subject.size(); ++start) {
    const Matcher::End end = matcher.match_at(start);
    if (!end || (after_match && *end == from)) continue;
    lua_pushinteger(lua, static_cast<lua_Integer>(*end));
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushboolean(lua, 1);
    lua_replace(lua, lua_upvalueindex(4));
    return matcher.push_captures();
  }
  return 0;
}

int each_match(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  check_text(lua, 2);
  const std::size_t start = check_start(lua, 3, subject);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(start));
  lua_pushboolean(lua, 0);
  lua_pushcclosure(lua, next_match, 4);
  return 1;
}

// The result of one `gsub`, whose replacement is its third argument.
class Substitution {
 public:
  explicit Substitution(lua_State* lua) : lua_{lua} {}

  void append(std::string_view text) {
    const std::size_t limit = state_of(lua_).options.limits.string_bytes;
    if (result_.size() + text.size() > limit) halt_at_long_string(lua_, "string.gsub");
    result_ += text;
  }

  void replace(const Matcher& matcher, std::string_view matched) {
    if (lua_isstring(lua_, 3) != 0) {
      expand(check_text(lua_, 3), matcher, matched);
      return;
    }
    if (lua_istable(lua_, 3)) {
      matcher.push_capture(0);
      lua_gettable(lua_, 3);
    } else {
      lua_pushvalue(lua_, 3);
      lua_call(lua_, matcher.push_captures(), 1);
    }
    const bool kept = lua_toboolean(lua_, -1) == 0;
    if (!kept && lua_isstring(lua_, -1) == 0)
      fail(lua_, "invalid replacement value (a {})", luaL_typename(lua_, -1));
    append(kept ? matched : check_text(lua_, -1));
    lua_pop(lua_, 1);
  }

  const std::string& result() const { return result_; }

 private:
  void expand(std::string_view rest, const Matcher& matcher, std::string_view matched) {
    for (std::size_t escape = rest.find('%'); escape != std::string_view::npos; escape = rest.find('%')) {
      charge(lua_, 1);
      append(rest.substr(0, escape));
      const char letter = escape + 1 < rest.size() ? rest[escape + 1] : '\0';
      if (letter == '%' || letter == '0') {
        append(letter == '%' ? "%" : matched);
      } else if (letter >= '1' && letter <= '9') {
        matcher.push_capture(static_cast<std::size_t>(letter - '1'));
        append(check_text(lua_, -1));
        lua_pop(lua_, 1);
      } else {
        fail(lua_, "invalid use of '%' in replacement string");
      }
      rest.remove_prefix(escape + 2);
    }
    append(rest);
  }

  lua_State* lua_;
  std::string result_;
};

int substitute(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  std::string_view pattern = check_text(lua, 2);
  luaL_argexpected(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                   "string/function/table");
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  const bool anchored = take_anchor(pattern);
  Matcher matcher{lua, subject, pattern};
  Substitution substitution{lua};
  lua_Integer count = 0;
  std::size_t copied = 0;
  for (std::size_t start = 0; start <= subject.size() && count < most;) {
    const Matcher::End end = matcher.match_at(start);
    // An empty match straight after another match does not count.
    if (end && (count == 0 || *end != copied)) {
      ++count;
      substitution.append(subject.substr(copied, start - copied));
      substitution.replace(matcher, subject.substr(start, *end - start));
      start = copied = *end;
    } else {
      ++start;
    }
    if (anchored) break;
  }
  substitution.append(subject.substr(copied));
  push_text(lua, substitution.result());
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void open_patterns(lua_State* lua) {
  lua_getglobal(lua, LUA_STRLIBNAME);
  set_functions(lua, {{"find", search_string<true>},
                      {"gmatch", each_match},
                      {"gsub", guarded<substitute>},
                      {"match", search_string<false>}});
}

}  // namespace muster::ai::brain
