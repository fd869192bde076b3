#pragma once

#include "protocol/game.hpp"

namespace muster::frontline {

// An encoded v1::Scenery, from the files that the launch carries. Its rules version does not matter.
Result<Bytes> scenery_of(const muster::v1::Launch& launch);

}  // namespace muster::frontline
