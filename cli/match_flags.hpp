#pragma once

#include <memory>
#include <string_view>

#include "cli/match_options.hpp"
#include "games/frontline/content/library.hpp"
#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::cli {

enum class PeerSeats { refused, allowed };

// "human", "builtin:hard,team=1,start=0", or with PeerSeats::allowed "peer:builtin".
Result<SeatFlag> parse_seat(std::string_view text, PeerSeats peer_seats);

// The name as it is, or that of the file at the path, which joins the library.
Result<std::string> name_in(frontline::ContentLibrary& library, frontline::ContentKind kind,
                            const std::string& name_or_path);

struct LocalMatch {
  std::unique_ptr<protocol::Game> game;
  v1::Launch launch;
};

// For a match that this process hosts, whose map and rules may be files.
Result<LocalMatch> prepare_local_match(const MatchFlags& flags);

}  // namespace muster::cli
