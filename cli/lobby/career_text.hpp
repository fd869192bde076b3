#pragma once

#include <span>
#include <string>
#include <string_view>

#include <muster_career.h>

#include "cli/lobby/career_options.hpp"

// Careers in words, and words as requests about them.
namespace muster::cli {

std::string_view fate_name(std::int32_t fate);
// One line, without its end.
std::string career_line(const muster_career& career);
std::string careers_table(std::span<const muster_career* const> careers);
Result<std::string> page_text(const muster_career& career, CareerPage page);
// How a friend takes a place.
std::string invitation_text(std::string_view invitation, std::string_view server);

// A typed line, for the player who has that key.
Result<Bytes> hangar_command(std::string_view line, const muster_career& career, std::string_view key);
// `who` is a name, a key, or the first 8 or more digits of one.
Result<std::string> key_of_player(const muster_career& career, std::string_view who);

}  // namespace muster::cli
