#pragma once

#include <array>
#include <string_view>

#include "sim/state/units.hpp"

// The words that a brain reads and writes.
namespace muster::ai::brain {

// That of the method which gives the order, where there is one.
std::string_view order_name(sim::Verb verb);
std::string_view order_name(const sim::Step& step);

inline constexpr std::array<std::string_view, 3> move_stance_names{"hold", "manoeuvre", "roam"};
inline constexpr std::array<std::string_view, 3> fire_stance_names{"hold", "return", "at_will"};

}  // namespace muster::ai::brain
