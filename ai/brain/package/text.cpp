#include "ai/brain/package/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace muster::ai::brain {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {lead, 1};
  if (size == 1 || size > 4 || size > text.size()) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    const auto bits = static_cast<unsigned char>(byte);
    if (std::countl_one(bits) != 1) return {};
    code = code << 6U | (bits & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least_of_size{0x80, 0x800, 0x10000};
  if (code < least_of_size[size - 2] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
  return {code, size};
}

}  // namespace

bool made_of(std::string_view text, std::string_view these, std::string_view or_these) {
  return !text.empty() && std::ranges::all_of(text, [&](char byte) {
    return these.find(byte) != std::string_view::npos || or_these.find(byte) != std::string_view::npos;
  });
}

std::string fold_case(std::string_view text) {
  std::string folded{text};
  for (char& byte : folded) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  return folded;
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \n") + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string one_line(std::string_view text, std::size_t most_bytes) {
  std::string line;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    std::string_view shown = text.substr(0, size);
    if ((code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0)) shown = size == 0 ? "?" : " ";
    if (line.size() + shown.size() > most_bytes) break;
    line += shown;
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return line;
}

}  // namespace muster::ai::brain
