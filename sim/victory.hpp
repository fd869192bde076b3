#pragma once

#include <cstdint>

#include "sim/battlefield.hpp"

namespace muster::sim {

// The value of its finished units, and of those that it has destroyed.
std::int64_t score_of(const Battlefield& field, SeatId seat);

// Defeats the seats that have lost, destroys what they leave, and ends the match when nobody has an enemy.
void judge_victory(Battlefield& field);

}  // namespace muster::sim
