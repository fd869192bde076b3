#pragma once

#include <string>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/campaigns.hpp"
#include "protocol/result.hpp"

// Missions and careers for a terminal. The bytes may come from anyone; the text is printable, wrapped, and
// ends each line with a line feed.
namespace muster::frontline::campaign {

// Of Launch.briefing.
Result<std::string> briefing_text(BytesView briefing);
// Of Standing.outcome.
Result<std::string> result_text(BytesView outcome);

// These are of Career.details: the story, the map and the path taken; the machines and stores; what is for
// sale; and the last result with its return.
Result<std::string> map_text(BytesView details);
Result<std::string> hangar_text(BytesView details);
Result<std::string> market_text(BytesView details);
Result<std::string> debriefing_text(BytesView details);

// From a typed line, such as "mount 1 heavy_cannon", to a CareerChange.command of the player in that place.
Result<Bytes> parse_hangar_command(std::string_view line, BytesView details, protocol::Place place);
// A line for each command.
std::string_view hangar_help();

}  // namespace muster::frontline::campaign
