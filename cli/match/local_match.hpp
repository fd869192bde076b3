#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/match/options.hpp"
#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {
class BrainLibrary;
}

namespace muster::cli {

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

}  // namespace muster::cli
