#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <gtest/gtest.h>

#include "protocol/text.hpp"

namespace muster::test {

// A range such as "1-36". MUSTER_FAULT_SEEDS overrides it.
inline auto fault_seeds(const char* usual) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread exists yet.
  const char* const given = std::getenv("MUSTER_FAULT_SEEDS");
  const std::string_view range = given != nullptr ? given : usual;
  const std::size_t dash = range.find('-');
  return testing::Range(parse_number<std::uint64_t>(range.substr(0, dash)).value(),
                        parse_number<std::uint64_t>(range.substr(dash + 1)).value() + 1);
}

}  // namespace muster::test
