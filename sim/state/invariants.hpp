#pragma once

#include <optional>
#include <string>

#include "sim/scenario.hpp"
#include "sim/state.hpp"

namespace muster::sim {

// What holds between any two ticks. A state that passes is safe to simulate, wherever it came from.
std::optional<std::string> broken_invariant(const Scenario& scenario, const State& state);

}  // namespace muster::sim
