#pragma once

#include "ai/preferences.hpp"
#include "ai/sites.hpp"

namespace muster::ai {

// Each factory of the squad that is on its last unit picks another.
void run_factories(Turn& turn, Squad squad, const Preferences& preferences);
// Each idle builder picks a structure, or circles the base.
void run_builders(Turn& turn, const Preferences& preferences, const Sites& sites);

}  // namespace muster::ai
