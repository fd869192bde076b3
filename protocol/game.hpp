#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/result.hpp"

namespace muster::v1 {
class Launch;
class MatchSettings;
class Standing;
}  // namespace muster::v1

// All that the network code knows of a game.
namespace muster::protocol {

// The SeatSettings.player of a seat that a client fills.
inline constexpr std::string_view human_player = "human";

struct OrderView {
  Seat seat;
  BytesView payload;
};

struct DeclinedOrder {
  std::size_t index;  // Among the frame's orders.
  std::string reason;
};

// Reads the simulation that made it, and must not outlive it.
class ComputerPlayer {
 public:
  virtual ~ComputerPlayer() = default;
  // The order payloads for the next frame. Changes nothing in the simulation.
  virtual std::vector<Bytes> think() = 0;
};

// One match's state. Used by one thread at a time. Orders and snapshots may come from anyone.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual std::vector<DeclinedOrder> step(std::span<const OrderView> orders) = 0;
  virtual Tick tick() const = 0;
  virtual Checksum checksum() const = 0;
  // Once true, it stays true and the winner stands, though step() still works.
  virtual bool decided() const = 0;
  virtual v1::Standing standing() const = 0;

  virtual Bytes snapshot() const = 0;
  // Leaves the state as it was if it fails.
  virtual Result<> load(BytesView snapshot) = 0;
  // A line for each of the first fields in which the snapshot differs from this state.
  virtual Result<std::vector<std::string>> diff(BytesView snapshot) const = 0;
  // Changes the state outside any frame, to exercise the handling of desyncs.
  virtual void corrupt() = 0;

  virtual Result<std::unique_ptr<ComputerPlayer>> make_computer(Seat seat, std::string_view player) const = 0;
};

// Safe to call from several threads.
class Game {
 public:
  virtual ~Game() = default;

  virtual std::string_view id() const = 0;
  virtual std::uint32_t rules_version() const = 0;
  // Whether Simulation::make_computer() would accept this player.
  virtual Result<> check_computer(std::string_view player) const = 0;
  // Checks the settings, fills in their defaults and gathers the content that they name.
  virtual Result<v1::Launch> prepare(const v1::MatchSettings& settings) const = 0;
  // The state at tick 0, from the launch alone.
  virtual Result<std::unique_ptr<Simulation>> launch(const v1::Launch& launch) const = 0;
};

}  // namespace muster::protocol
