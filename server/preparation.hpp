#pragma once

#include <cstdint>
#include <optional>

#include "lobby/proposal.hpp"
#include "server/prelude.hpp"

namespace muster::server {

// What a worker makes of a proposal.
struct Preparation {
  v1::Launch launch;
  // Of the proposal's career.
  Bytes career_details{};
  // For a restart. Its launch is the one above.
  std::optional<Prelude> prelude{};
};

// The game's launch, with what the server adds to its settings. It reads content, which is slow.
Result<Preparation> prepare_proposal(const protocol::Game& game, std::uint32_t least_watcher_delay_s,
                                     const lobby::Proposal& proposal);
// The match counts for no career, which has had the result of the first or will get it.
Preparation prepare_restart(Prelude prelude);

}  // namespace muster::server
