#pragma once

#include <string_view>

#include "lobby/verdict.hpp"
#include "protocol/v1/control.pb.h"
#include "server/context.hpp"

// Which game a room plays, and which clients may come into it.
namespace muster::server {

// The server's own if the id is empty, else a module, else the relay.
lobby::Verdict<const protocol::Game*> find_game(const Context& context, std::string_view id);
// For a room that exists. Safe on a worker. If a restarted server has lost the game, this one refuses the
// launch.
const protocol::Game& game_of(const Context& context, const v1::Launch& launch);

// What a client asks for is a match of its own game, version and content.
v1::MatchSettings in_game_of(const Context& context, const v1::Hello& hello, v1::MatchSettings settings);
// A room keeps them for as long as it lasts, since its people were let in for them.
v1::MatchSettings in_game_of(const v1::MatchSettings& room, v1::MatchSettings settings);

// Whatever the version. A client that names no game follows the server's own.
bool plays_game_of(const v1::Hello& hello, const v1::Launch& launch);
lobby::Verdict<> check_can_follow(const v1::Hello& hello, std::string_view room, const v1::Launch& launch);

}  // namespace muster::server
