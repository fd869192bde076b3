#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <lua.hpp>

namespace muster::ai::brain {

// Lua's patterns, with every step charged. Lua's own matcher can backtrack for hours where no hook sees it.
class Matcher {
 public:
  using End = std::optional<std::size_t>;

  // A leading `^` is the caller's to deal with.
  Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
      : lua_{lua}, subject_{subject}, pattern_{pattern} {}

  // Where a match that starts here ends.
  End match_at(std::size_t start);

  // These tell of the last match. In a pattern without captures, the whole match stands for the first.
  bool has_captures() const { return opened_ > 0; }
  void push_capture(std::size_t number) const;
  int push_captures() const;

 private:
  struct Capture {
    enum class Kind : std::uint8_t { open, text, position };
    Kind kind;
    std::size_t start;
    std::size_t end;
  };

  // `at` is a place in the subject, and `item` one in the pattern.
  End match_nested(std::size_t at, std::size_t item);
  End match_rest(std::size_t at, std::size_t item);
  End match_repeated(std::size_t at, std::size_t item, std::size_t suffix);
  End open_capture(std::size_t at, std::size_t item);
  End close_capture(std::size_t at, std::size_t item);
  // `%b`, `%f` or `%1`. Moves `item` past it.
  End match_escape(std::size_t at, std::size_t& item) const;
  End match_balanced(std::size_t at, char open, char close) const;
  End match_earlier_capture(std::size_t at, char digit) const;

  char pattern_at(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
  std::size_t end_of_class(std::size_t item) const;
  bool accepts(std::size_t at, std::size_t item, std::size_t end) const;
  bool set_holds(char byte, std::size_t item, std::size_t end) const;

  lua_State* lua_;
  std::string_view subject_;
  std::string_view pattern_;
  std::string_view whole_;
  std::array<Capture, 32> captures_{};
  std::size_t opened_ = 0;
  int depth_ = 0;
};

}  // namespace muster::ai::brain
