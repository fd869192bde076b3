#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace muster::ai::brain {

using Version = std::array<int, 3>;

// One to three numbers up to 65535, joined by dots. A missing one is 0.
std::optional<Version> parse_version(std::string_view text);
// Whether the version meets all of one to four comparisons, such as `>= 0.8, < 1`. Nothing if the range is
// malformed.
std::optional<bool> in_range(Version version, std::string_view range);

}  // namespace muster::ai::brain
