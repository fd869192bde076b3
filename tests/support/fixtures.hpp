#pragma once

#include <string>
#include <string_view>

namespace muster::test {

// The path of a file in tests/fixtures.
std::string fixture(std::string_view name);

// A Frontline map on which computers fight at once, and one of them soon wins.
std::string skirmish_map();

}  // namespace muster::test
