#pragma once

#include <optional>

#include "sim/battlefield.hpp"

namespace muster::sim {

// One look for what its task is after. A failure says little, as the next look may pick otherwise.
std::optional<Row> look_for_target(Battlefield& field, Row row);
// A helicopter is too slow for anything but another.
bool can_intercept(const Battlefield& field, Row row, Row aircraft);

}  // namespace muster::sim
