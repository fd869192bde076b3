#include "ai/brain/sandbox/matcher.hpp"

#include <locale>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/state.hpp"

namespace muster::ai::brain {
namespace {

constexpr int deepest_match = 200;

// Whether `%letter` takes the byte.
bool class_holds(char letter, char byte) {
  using Classes = std::ctype<char>;
  static const auto& classes = std::use_facet<Classes>(std::locale::classic());
  const bool wanted = !classes.is(Classes::upper, letter);
  const auto is = [&](Classes::mask mask) { return classes.is(mask, byte) == wanted; };
  switch (classes.tolower(letter)) {
    case 'a': return is(Classes::alpha);
    case 'c': return is(Classes::cntrl);
    case 'd': return is(Classes::digit);
    case 'g': return is(Classes::graph);
    case 'l': return is(Classes::lower);
    case 'p': return is(Classes::punct);
    case 's': return is(Classes::space);
    case 'u': return is(Classes::upper);
    case 'w': return is(Classes::alnum);
    case 'x': return is(Classes::xdigit);
    case 'z': return (byte == '\0') == wanted;
    default: return letter == byte;
  }
}

// After `%`, these are no class.
bool is_escape(char letter) {
  return letter == 'b' || letter == 'f' || class_holds('d', letter);
}

bool allows_none(char suffix) {
  return suffix == '?' || suffix == '*' || suffix == '-';
}

bool in_byte_range(unsigned char byte, unsigned char first, unsigned char last) {
  return first <= byte && byte <= last;
}

}  // namespace

Matcher::End Matcher::match_at(std::size_t start) {
  opened_ = 0;
  depth_ = 0;
  const End end = match_nested(start, 0);
  if (end) whole_ = subject_.substr(start, *end - start);
  return end;
}

void Matcher::push_capture(std::size_t number) const {
  if (number >= opened_) {
    if (number > 0) fail(lua_, "invalid capture index %{} in replacement string", number + 1);
    push_text(lua_, whole_);
    return;
  }
  const Capture& capture = captures_[number];
  switch (capture.kind) {
    case Capture::Kind::open: fail(lua_, "unfinished capture");
    case Capture::Kind::text:
      push_text(lua_, subject_.substr(capture.start, capture.end - capture.start));
      break;
    case Capture::Kind::position: lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1); break;
  }
}

int Matcher::push_captures() const {
  const std::size_t count = has_captures() ? opened_ : 1;
  luaL_checkstack(lua_, static_cast<int>(count), "too many captures");
  for (std::size_t number = 0; number < count; ++number) push_capture(number);
  return static_cast<int>(count);
}

// NOLINTBEGIN(misc-no-recursion): match_nested bounds the depth.
Matcher::End Matcher::match_nested(std::size_t at, std::size_t item) {
  if (++depth_ > deepest_match) fail(lua_, "pattern too complex");
  charge(lua_, 1);
  const End end = match_rest(at, item);
  --depth_;
  return end;
}

Matcher::End Matcher::match_rest(std::size_t at, std::size_t item) {
  while (item < pattern_.size()) {
    const char first = pattern_[item];
    const char second = pattern_at(item + 1);
    if (first == '(') return open_capture(at, item + 1);
    if (first == ')') return close_capture(at, item + 1);
    if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? End{at} : End{};
    if (first == '%' && is_escape(second)) {
      const End end = match_escape(at, item);
      if (!end) return {};
      at = *end;
      continue;
    }

    const std::size_t after = end_of_class(item);
    const char suffix = pattern_at(after);
    const bool optional = allows_none(suffix);
    if (!accepts(at, item, after)) {
      if (!optional) return {};
      item = after + 1;
    } else if (optional || suffix == '+') {
      return match_repeated(at, item, after);
    } else {
      ++at;
      item = after;
    }
  }
  return at;
}

// The class is known to take the byte at `at`.
Matcher::End Matcher::match_repeated(std::size_t at, std::size_t item, std::size_t suffix) {
  const char kind = pattern_[suffix];
  if (kind == '-') {
    for (;; ++at) {
      if (const End end = match_nested(at, suffix + 1)) return end;
      if (!accepts(at, item, suffix)) return {};
    }
  }
  const std::size_t shortest = kind == '+' ? at + 1 : at;
  std::size_t reach = at + 1;
  while (kind != '?' && accepts(reach, item, suffix)) ++reach;
  for (;; --reach) {
    if (const End end = match_nested(reach, suffix + 1)) return end;
    if (reach == shortest) return {};
  }
}

Matcher::End Matcher::open_capture(std::size_t at, std::size_t item) {
  if (opened_ == captures_.size()) fail(lua_, "too many captures");
  const bool position = pattern_at(item) == ')';
  captures_[opened_++] = {position ? Capture::Kind::position : Capture::Kind::open, at, at};
  const End end = match_nested(at, position ? item + 1 : item);
  if (!end) --opened_;
  return end;
}

Matcher::End Matcher::close_capture(std::size_t at, std::size_t item) {
  std::size_t count = opened_;
  while (count > 0 && captures_[count - 1].kind != Capture::Kind::open) --count;
  if (count == 0) fail(lua_, "invalid pattern capture");
  Capture& capture = captures_[count - 1];
  capture = {Capture::Kind::text, capture.start, at};
  const End end = match_nested(at, item);
  if (!end) capture.kind = Capture::Kind::open;
  return end;
}
// NOLINTEND(misc-no-recursion)

Matcher::End Matcher::match_escape(std::size_t at, std::size_t& item) const {
  const char letter = pattern_[item + 1];
  const std::size_t rest = item += 2;
  if (letter == 'b') {
    item += 2;
    if (item > pattern_.size()) fail(lua_, "malformed pattern (missing arguments to '%b')");
    return match_balanced(at, pattern_[rest], pattern_[rest + 1]);
  }
  if (letter != 'f') return match_earlier_capture(at, letter);

  if (pattern_at(rest) != '[') fail(lua_, "missing '[' after '%f' in pattern");
  const std::size_t end = item = end_of_class(rest);
  const char behind = at > 0 ? subject_[at - 1] : '\0';
  const char ahead = at < subject_.size() ? subject_[at] : '\0';
  return !set_holds(behind, rest, end) && set_holds(ahead, rest, end) ? End{at} : End{};
}

Matcher::End Matcher::match_balanced(std::size_t at, char open, char close) const {
  if (at >= subject_.size() || subject_[at] != open) return {};
  for (std::size_t unclosed = 1; ++at < subject_.size();) {
    charge(lua_, 1);
    if (subject_[at] == close) {
      if (--unclosed == 0) return at + 1;
    } else if (subject_[at] == open) {
      ++unclosed;
    }
  }
  return {};
}

Matcher::End Matcher::match_earlier_capture(std::size_t at, char digit) const {
  const auto number = static_cast<std::size_t>(digit - '0');
  if (number == 0 || number > opened_ || captures_[number - 1].kind == Capture::Kind::open) {
    fail(lua_, "invalid capture index %{} in pattern", number);
  }
  const Capture& capture = captures_[number - 1];
  const std::string_view text = subject_.substr(capture.start, capture.end - capture.start);
  charge_bytes(lua_, bytes_per_instruction + text.size());
  return capture.kind == Capture::Kind::text && subject_.substr(at).starts_with(text) ? End{at + text.size()}
                                                                                      : End{};
}

std::size_t Matcher::end_of_class(std::size_t item) const {
  if (pattern_[item] == '%') {
    if (item + 1 == pattern_.size()) fail(lua_, "malformed pattern (ends with '%')");
    return item + 2;
  }
  if (pattern_[item] != '[') return item + 1;
  // A set's first member may be `]`.
  const std::size_t first = item + (pattern_at(item + 1) == '^' ? 2 : 1);
  for (std::size_t member = first; member < pattern_.size(); member += pattern_[member] == '%' ? 2U : 1U) {
    if (member > first && pattern_[member] == ']') return member + 1;
  }
  fail(lua_, "malformed pattern (missing ']')");
}

bool Matcher::accepts(std::size_t at, std::size_t item, std::size_t end) const {
  charge(lua_, 1);
  if (at >= subject_.size()) return false;
  switch (pattern_[item]) {
    case '.': return true;
    case '%': return class_holds(pattern_[item + 1], subject_[at]);
    case '[': return set_holds(subject_[at], item, end);
    default: return pattern_[item] == subject_[at];
  }
}

bool Matcher::set_holds(char byte, std::size_t item, std::size_t end) const {
  charge(lua_, static_cast<std::int64_t>(end - item) / 4);
  const bool inverted = pattern_[item + 1] == '^';
  const std::size_t bracket = end - 1;
  bool held = false;
  for (std::size_t member = item + (inverted ? 2 : 1); member < bracket && !held; ++member) {
    if (pattern_[member] == '%') {
      held = class_holds(pattern_[++member], byte);
    } else if (pattern_[member + 1] == '-' && member + 2 < bracket) {
      held = in_byte_range(static_cast<unsigned char>(byte), static_cast<unsigned char>(pattern_[member]),
                           static_cast<unsigned char>(pattern_[member + 2]));
      member += 2;
    } else {
      held = pattern_[member] == byte;
    }
  }
  return held != inverted;
}

}  // namespace muster::ai::brain
