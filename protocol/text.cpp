#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <ctime>

#include "protocol/limits.hpp"
#include "protocol/platform.hpp"

namespace muster {
namespace {

bool is_control(std::uint32_t code) {
  const bool breaks_or_reverses_lines =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || breaks_or_reverses_lines;
}

// The length of the printable UTF-8 character that the text begins with, or 0.
std::size_t printable_character_bytes(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return is_control(lead) ? 0 : 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;

  std::uint32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<std::uint8_t>(next);
    if ((byte & 0xC0U) != 0x80U) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 5> smallest_of_length{0, 0, 0x80, 0x800, 0x10000};
  const bool valid =
      code >= smallest_of_length[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return valid && !is_control(code) ? length : 0;
}

}  // namespace

std::string to_hex(BytesView bytes) {
  std::string hex;
  for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
  return hex;
}

std::string to_hex(Checksum checksum) {
  return fmt::format("{:016x}", raw(checksum));
}

std::string utc_text(std::int64_t seconds, const char* format) {
  const std::optional<std::tm> parts = utc_parts(seconds);
  if (!parts) return "unknown";
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &*parts)};
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printable_character_bytes(text);
    const std::string_view character = length == 0 ? "?" : text.substr(0, length);
    if (safe.size() + character.size() > max_bytes) return safe + "...";
    safe += character;
    text.remove_prefix(character.size());
  }
  return safe;
}

Result<> check_name(std::string_view what, std::string_view name) {
  if (trim(name).empty()) return fail("the {} is empty", what);
  if (name.size() > protocol::max_name_bytes) {
    return fail("the {} is {} bytes long; the limit is {}", what, name.size(), protocol::max_name_bytes);
  }
  if (printable(name) != name) return fail("the {} holds a control character or is not UTF-8", what);
  if (trim(name) != name) return fail("the {} begins or ends with a space", what);
  return {};
}

std::string safe_file_name(std::string_view text) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
  std::string name = lower_case(text);
  std::ranges::replace_if(name, [&](char c) { return allowed.find(c) == std::string_view::npos; }, '_');
  if (name.starts_with('.')) name.front() = '_';
  return name;
}

}  // namespace muster
