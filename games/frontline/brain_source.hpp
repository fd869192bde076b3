#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "ai/builtin_player.hpp"
#include "protocol/game.hpp"

namespace muster::v1 {
class SeatSettings;
}

namespace muster::frontline {

namespace records {
struct ViewState;
}

// Where a computer player sits. What it refers to outlives the player.
struct Chair {
  // For a follower of records, only the ground.
  const sim::World& world;
  const muster::v1::MatchSettings& settings;
  sim::SeatId seat{};
  // The built-in player, for a seat that somebody else has played.
  std::function<std::unique_ptr<protocol::ComputerPlayer>(sim::Level)> make_builtin;
  const records::ViewState* view = nullptr;
  // In a computer seat only: a human seat has no privileges.
  ai::SharedStreamCopy* shared = nullptr;
  // How many of the seat's orders the match has refused, if that is known.
  const std::uint64_t* refusals = nullptr;
};

// The brains that a match may name. Frontline knows them only through this, so that a peer links no Lua.
// Safe to call from several threads.
class BrainSource {
 public:
  virtual ~BrainSource() = default;

  // Checks the seat's brain, level and options, and fills in what the server says of them. Without a ruleset,
  // any will do.
  virtual Result<> complete(muster::v1::SeatSettings& seat, std::string_view rules) const = 0;
  virtual void list_in(muster::v1::Catalog& catalog) const = 0;
  // Of a completed seat. If its package is gone or has changed, the brain is stopped on its first turn.
  virtual std::unique_ptr<protocol::ComputerPlayer> seat(const muster::v1::SeatSettings& chosen,
                                                         Chair chair) const = 0;
};

using SharedBrains = std::shared_ptr<const BrainSource>;

// These two also answer for a program that has no brains.
Result<> complete_brain(const BrainSource* brains, muster::v1::SeatSettings& seat, std::string_view rules);
// The one that the chair's settings name, or in a human seat any other.
Result<std::unique_ptr<protocol::ComputerPlayer>> seat_brain(const BrainSource* brains,
                                                             std::string_view player, Chair chair);

}  // namespace muster::frontline
