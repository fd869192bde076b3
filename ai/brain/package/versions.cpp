#include "ai/brain/package/versions.hpp"

#include <charconv>

#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {

std::optional<Version> parse_version(std::string_view text) {
  Version version{};
  const auto parts = split(text, '.');
  if (parts.size() > version.size()) return std::nullopt;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const std::string_view part = parts[place];
    if (!made_of(part, decimal_digits) || part.size() > 5 || (part.size() > 1 && part[0] == '0'))
      return std::nullopt;
    std::from_chars(part.data(), part.data() + part.size(), version[place]);
    if (version[place] > 65'535) return std::nullopt;
  }
  return version;
}

std::optional<bool> in_range(Version version, std::string_view range) {
  const auto comparisons = split(range, ',');
  if (comparisons.size() > 4) return std::nullopt;
  bool met = true;
  for (std::string_view comparison : comparisons) {
    comparison = trimmed(comparison);
    const std::string_view sign = comparison.substr(0, comparison.find_first_not_of("<=>"));
    const auto bound = parse_version(trimmed(comparison.substr(sign.size())));
    if (!bound || (sign != "<" && sign != "<=" && sign != "=" && sign != ">=" && sign != ">"))
      return std::nullopt;
    met = met && ((version < *bound && sign.starts_with('<')) ||
                  (version > *bound && sign.starts_with('>')) || (version == *bound && sign.ends_with('=')));
  }
  return met;
}

}  // namespace muster::ai::brain
