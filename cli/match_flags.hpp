#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/match_options.hpp"
#include "games/frontline/content/library.hpp"
#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {
class BrainLibrary;
}

namespace muster::cli {

enum class PeerSeats { refused, allowed };

// Whether it has the form of a computer player's name. A brain's package is not looked for.
Result<> check_player(std::string_view player);
// "human", "builtin:hard,team=1,start=0", "brain:./Rush:hard,waves=3", or with PeerSeats::allowed
// "peer:builtin".
Result<SeatFlag> parse_seat(std::string_view text, PeerSeats peer_seats);
v1::SeatSettings settings_of(const SeatFlag& flag);

// The name as it is, or that of the file at the path, which joins the library.
Result<std::string> name_in(frontline::ContentLibrary& library, frontline::ContentKind kind,
                            const std::string& name_or_path);

struct LocalMatch {
  std::shared_ptr<protocol::Game> game;
  v1::Launch launch;
  std::shared_ptr<frontline::BrainLibrary> brains;
  // These are as the game knows them: for each seat, the player of its client; and the shadow.
  std::vector<std::optional<std::string>> peers{};
  std::optional<std::string> shadow{};
};

// For a match that this process hosts, whose map, rules and brains may be files.
Result<LocalMatch> prepare_local_match(const MatchFlags& flags,
                                       const std::optional<std::string>& shadow = {});

// The built-in content and the folder's, which must have a subfolder for that kind.
Result<frontline::ContentLibrary> library_with(frontline::ContentKind kind,
                                               const std::optional<std::string>& folder);

}  // namespace muster::cli
