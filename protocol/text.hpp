#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/result.hpp"

namespace muster {

std::string to_hex(BytesView bytes);
std::string to_hex(Checksum checksum);

// Seconds since 1970 in strftime's format, in UTC.
std::string utc_text(std::int64_t seconds, const char* format);

// ASCII letters only; everything else is kept.
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

// Decimal digits and nothing else.
template <std::unsigned_integral T>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  const char* const end = std::to_address(text.end());
  const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
  if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
  return value;
}

// A stranger's text made safe for a terminal, a log or a protobuf string: control characters and invalid
// UTF-8 become '?', and what is past the limit is cut at a character's edge and marked.
std::string printable(std::string_view text, std::size_t max_bytes = 1000);

// A player's or a room's name. `what` says which, for the error.
Result<> check_name(std::string_view what, std::string_view name);

// Lower-case letters, digits, '.', '-' and '_' only, and no leading dot.
std::string safe_file_name(std::string_view text);

}  // namespace muster
