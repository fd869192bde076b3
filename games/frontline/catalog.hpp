#pragma once

#include "games/frontline/content/library.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::frontline {

// Leaves out content that has faults.
muster::v1::Catalog catalog_of(const ContentLibrary& library);

}  // namespace muster::frontline
