#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "sim/state.hpp"

namespace muster::sim {

// The rules version, then each field in turn: a count of cells and the cells, all little-endian.
std::string write_snapshot(const State& state);

// Checks the layout only. Nothing may be simulated from the result before broken_invariant() has passed it.
tl::expected<State, std::string> read_snapshot(std::string_view bytes);

}  // namespace muster::sim
