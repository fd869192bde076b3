#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/key_order.hpp"
#include "ai/brain/sandbox/state.hpp"
#include "ai/brain/sandbox/values.hpp"

// The bytes are a header and one value. A value is a tag, and for most tags a word of eight bytes, the lowest
// first: a number, or the length of the string or the number of the keys and values that follow.
namespace muster::ai::brain {
namespace {

constexpr std::string_view saved_header = "MBS1";
constexpr std::size_t most_saved_bytes = std::size_t{1} << 20U;
constexpr std::size_t deepest_saved = 64;

enum class SavedTag : char {
  nothing = 'n',
  no = 'f',
  yes = 't',
  integer = 'i',
  real = 'd',
  fixed = 'x',
  text = 's',
  table = 'T'
};

// NOLINTBEGIN(misc-no-recursion): both count their depth.
class SavedWriter {
 public:
  explicit SavedWriter(lua_State* lua) : lua_{lua} {}

  tl::expected<std::string, std::string> encode(int index) {
    const int top = lua_gettop(lua_);
    const bool written = write(lua_absindex(lua_, index));
    lua_settop(lua_, top);
    if (!written) return tl::unexpected{fmt::format("saved{}: {}", one_line(place_, 200), refusal_)};
    return std::move(bytes_);
  }

 private:
  bool write(int index) {
    charge(lua_, 4);
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL: return put(SavedTag::nothing);
      case LUA_TBOOLEAN: return put(lua_toboolean(lua_, index) != 0 ? SavedTag::yes : SavedTag::no);
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, index) != 0) return put(SavedTag::integer, lua_tointeger(lua_, index));
        return put(SavedTag::real, std::bit_cast<std::int64_t>(lua_tonumber(lua_, index)));
      case LUA_TSTRING:
        return put(SavedTag::text, std::ssize(check_text(lua_, index))) && append(check_text(lua_, index));
      case LUA_TTABLE: return write_table(index);
      default:
        if (const auto count = to_fixed(lua_, index)) return put(SavedTag::fixed, *count);
        return refuse(fmt::format("a {} is not plain data", luaL_typename(lua_, index)));
    }
  }

  bool write_table(int table) {
    luaL_checkstack(lua_, 4, nullptr);
    const void* identity = lua_topointer(lua_, table);
    if (lua_getmetatable(lua_, table) != 0) return refuse("a table with a metatable is not plain data");
    if (std::ranges::count(within_, identity) > 0) return refuse("the table holds itself");
    if (within_.size() == deepest_saved)
      return refuse(fmt::format("more than {} tables deep", deepest_saved));
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
      if (lua_isinteger(lua_, -2) == 0 && lua_type(lua_, -2) != LUA_TSTRING) {
        return refuse("only integers and strings can be keys");
      }
    }

    within_.push_back(identity);
    const lua_Integer count = push_ordered_keys(lua_, table);
    const int keys = lua_gettop(lua_);
    if (!put(SavedTag::table, count)) return false;
    for (lua_Integer number = 1; number <= count; ++number) {
      const bool named = lua_rawgeti(lua_, keys, number) == LUA_TSTRING;
      lua_pushvalue(lua_, -1);
      lua_rawget(lua_, table);
      if (!write(keys + 1) || !write(keys + 2)) {
        const std::string_view key = check_text(lua_, keys + 1);
        place_.insert(0, named ? fmt::format(".{}", key) : fmt::format("[{}]", key));
        return false;
      }
      lua_settop(lua_, keys);
    }
    lua_pop(lua_, 1);
    within_.pop_back();
    return true;
  }

  bool append(std::string_view more) {
    bytes_ += more;
    return bytes_.size() <= most_saved_bytes || refuse("the data is larger than 1 MiB");
  }
  bool put(SavedTag tag) { return append(std::string(1, static_cast<char>(tag))); }
  bool put(SavedTag tag, std::int64_t word) {
    std::string encoded(1, static_cast<char>(tag));
    for (int shift = 0; shift < 64; shift += 8) encoded += static_cast<char>(word >> shift);
    return append(encoded);
  }
  bool refuse(std::string why) {
    refusal_ = std::move(why);
    return false;
  }

  lua_State* lua_;
  std::string bytes_{saved_header};
  std::vector<const void*> within_;
  std::string place_;
  std::string refusal_;
};

class SavedReader {
 public:
  SavedReader(lua_State* lua, std::string_view bytes) : lua_{lua}, rest_{bytes} {}

  void push_all() {
    expect(rest_.size() <= most_saved_bytes && take(saved_header.size()) == saved_header);
    push(0);
    expect(rest_.empty());
  }

 private:
  void push(std::size_t depth) {
    luaL_checkstack(lua_, 3, nullptr);
    switch (static_cast<SavedTag>(take(1)[0])) {
      case SavedTag::nothing: lua_pushnil(lua_); break;
      case SavedTag::no: lua_pushboolean(lua_, 0); break;
      case SavedTag::yes: lua_pushboolean(lua_, 1); break;
      case SavedTag::integer: lua_pushinteger(lua_, take_word()); break;
      case SavedTag::real: lua_pushnumber(lua_, std::bit_cast<double>(take_word())); break;
      case SavedTag::fixed: push_count(take_word()); break;
      case SavedTag::text: push_text(lua_, take(static_cast<std::size_t>(take_word()))); break;
      case SavedTag::table: push_table(depth); break;
      default: expect(false);
    }
  }

  void push_count(std::int64_t count) {
    expect(count >= -fixed_bound && count < fixed_bound);
    push_fixed(lua_, count);
  }

  void push_table(std::size_t depth) {
    expect(depth < deepest_saved);
    lua_newtable(lua_);
    for (std::int64_t left = take_word(); left > 0; --left) {
      push(depth + 1);
      expect(lua_isinteger(lua_, -1) != 0 || lua_type(lua_, -1) == LUA_TSTRING);
      push(depth + 1);
      lua_rawset(lua_, -3);
    }
  }

  std::string_view take(std::size_t size) {
    expect(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::int64_t take_word() {
    std::uint64_t word = 0;
    for (const char byte : take(sizeof word))
      word = word >> 8U | std::uint64_t{static_cast<unsigned char>(byte)} << 56U;
    return static_cast<std::int64_t>(word);
  }
  void expect(bool sound) const {
    if (!sound) fail(lua_, "what the brain saved is damaged");
  }

  lua_State* lua_;
  std::string_view rest_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

tl::expected<std::string, std::string> encode_saved(lua_State* lua, int index) {
  return SavedWriter{lua}.encode(index);
}

void push_saved(lua_State* lua, std::string_view bytes) {
  SavedReader{lua, bytes}.push_all();
}

}  // namespace muster::ai::brain
