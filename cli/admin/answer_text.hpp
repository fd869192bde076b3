#pragma once

#include <string>

#include "cli/report.hpp"

namespace muster::cli::admin {

// An answer of the admin socket for people: a list as a table, and anything else as a line for each fact.
std::string answer_text(const Json& answer);

}  // namespace muster::cli::admin
