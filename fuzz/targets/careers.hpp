#pragma once

#include "fuzz/target.hpp"

// The part of the target `content` that is about a career.
namespace muster::fuzz::of_careers {

Seeds career_seeds();
void run_career(const Fields& input);

}  // namespace muster::fuzz::of_careers
