#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/module/computer.hpp"
#include "games/module/state.hpp"
#include "protocol/match_state.hpp"

namespace muster::module {

// Two states that should have been the same.
struct Divergence {
  enum class Check { create, think, load, rerun, isolation, replay };

  Check check{};
  Tick tick = 0;
  // For people: what differed, and the likely cause.
  std::string explanation{};
  std::vector<std::string> differences{};
};

// Runs a match in all the ways that a server and its clients may, and compares them: straight through; saved
// and loaded before each tick; and beside another match. A module that fails outright gives an error instead.
class Rehearsal {
 public:
  using Verdict = Result<std::optional<Divergence>>;

  static Result<Rehearsal> begin(const SharedModule& module, const v1::Launch& launch);

  // Before the first tick.
  Verdict check_launch() const;
  // A tick with the orders of the computer seats, each of which is first saved and loaded.
  Verdict play();
  // A tick of a replay, whose checksums must hold too.
  Verdict follow(const v1::Frame& frame);

  Tick tick() const { return tick_; }
  Checksum checksum() const { return expected_.checksum; }
  bool decided() const { return decided_; }
  std::uint64_t orders() const { return orders_; }

 private:
  // All that can be seen of a state.
  struct Portrait {
    Checksum checksum{};
    std::string dump{};
  };

  Rehearsal(const v1::Launch& launch, State state, State bystander);
  static Result<Portrait> portray(const State& state);
  Verdict compare(const State& state, Divergence::Check check) const;
  Result<> seat_computers();
  Verdict step(const v1::Frame& frame);

  v1::Launch launch_;
  protocol::Ledger ledger_;
  State state_;
  State bystander_;
  Portrait expected_;
  std::map<Seat, Computer> computers_;
  std::vector<Checksum> followed_;  // From tick 1.
  Tick tick_ = 0;
  bool decided_ = false;
  std::uint64_t orders_ = 0;
};

}  // namespace muster::module
