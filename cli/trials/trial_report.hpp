#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cli/trials/arena.hpp"

namespace muster::cli {

// Adds the verb's own columns to a match's row, and counts it in the verb's figures.
using NoteOutcome = std::function<void(std::size_t index, const TrialOutcome& outcome, Json& row)>;

// Plays the trials, and reports what every such verb does: a row for each match, in the JSON and the CSV
// file, and each failure with its replay and its command.
Result<Report> report_on(const Arena& arena, const TrialFlags& flags, std::span<const Trial> trials,
                         const NoteOutcome& note);

}  // namespace muster::cli
