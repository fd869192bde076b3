#pragma once

#include <span>
#include <vector>

#include "sim/battlefield.hpp"
#include "sim/mission/zones.hpp"

// Which units a mission means.
namespace muster::sim {

// Dead or alive.
bool is_one_of(const Battlefield& field, const Subject& subject, Row row);
std::vector<Row> living(const Battlefield& field, const Subject& subject);
std::vector<Row> living_in_group(const Battlefield& field, std::size_t group);
// Whether any that lives is in any of the mission's zones of those numbers.
bool is_inside(const Battlefield& field, const Subject& subject, std::span<const std::uint32_t> zones);

}  // namespace muster::sim
