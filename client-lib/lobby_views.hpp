#pragma once

#include <muster_lobby.h>

#include "client-lib/career_views.hpp"
#include "client-lib/shelf.hpp"
#include "protocol/v1/lobby.pb.h"

// The lobby's messages as C structs, which live on the shelf and need the message no longer.
namespace muster::client {

const muster_match* shelve(const v1::MatchSettings& match, Shelf& shelf);
// Of a room that Session has accepted.
const muster_room* shelve(const v1::RoomState& room, Shelf& shelf);
const muster_directory* shelve(const v1::Directory& directory, Shelf& shelf);
const muster_server_info* shelve(const v1::ServerInfo& server, Shelf& shelf);

}  // namespace muster::client
