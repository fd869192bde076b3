#pragma once

#include <nlohmann/json.hpp>

#include "server/web/replay_shelf.hpp"
#include "server/web/room_listing.hpp"
#include "server/web/site.hpp"

namespace muster::web {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 are replaced.
Bytes json_text(const Json& value);
Response json_response(const Json& value);

// Both give a MATCH of docs/web.md. A room's tells nothing that its watchers have yet to see.
Json match_json(const RoomListing& room);
Json match_json(const ShelvedReplay& replay, const ReplayOutcome& outcome);

}  // namespace muster::web
