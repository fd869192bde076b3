#pragma once

#include <string_view>

#include "ai/brain/package/package.hpp"

namespace muster::frontline {

// The files that the build found under content/brains/FOLDER, by their paths from there; without a folder,
// all.
ai::brain::Files embedded_brain_files(std::string_view folder = {});

}  // namespace muster::frontline
