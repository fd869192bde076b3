#pragma once

#include "cli/flags/readers.hpp"

namespace muster::cli::flags {

inline void add_brain(Verbs& /*verbs*/) {}

}  // namespace muster::cli::flags
