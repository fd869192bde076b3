#pragma once

#include "ai/brain/package/package.hpp"

namespace muster::frontline {

// Whether its digest is that of this build's content/brains/classic. Its id and its name prove nothing.
bool is_classic(const ai::brain::Package& package);

}  // namespace muster::frontline
