#pragma once

#include <cstdint>

#include "sim/state.hpp"

namespace muster::sim {

std::uint64_t checksum(const State& state);

}  // namespace muster::sim
