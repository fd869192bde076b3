#pragma once

#include "protocol/bytes.hpp"
#include "sim/mission/result.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline::mission {

// A MissionResult, for Standing.outcome. The scenario has a mission.
Bytes encode_result(const sim::Scenario& scenario, const sim::MissionResult& result);

}  // namespace muster::frontline::mission
