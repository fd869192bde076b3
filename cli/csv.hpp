#pragma once

#include <string>

#include "cli/report.hpp"

namespace muster::cli {

// Null, a number, a truth value, a list of numbers, or a text that a spreadsheet will take for one.
std::string csv_cell(const Json& cell);

}  // namespace muster::cli
