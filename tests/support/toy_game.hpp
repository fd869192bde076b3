#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::test {

struct ToyRules {
  // Team 0 wins then.
  std::optional<Tick> decided_at{};
  // Bytes that do not compress, added to every snapshot.
  std::size_t snapshot_padding = 0;
  // The files of every launch.
  std::vector<Bytes> content{};
  std::uint32_t version = 1;
  // Changes the state at tick 0, as a game would that reads files of its own.
  std::uint64_t local_changes = 0;
};

// A game whose whole state is a running hash of its orders, so that any order lost, doubled or moved changes
// the checksum. An order begins with the digit of the seat that it commands; one that ends in "@N" names a
// unit born on tick N. The computer player is "toy". Every view shows the whole hash.
// tests/fixtures/format-1.mreplay pins its checksums.
class ToyGame final : public protocol::Game {
 public:
  static constexpr std::uint32_t tick_us = 33'333;

  explicit ToyGame(ToyRules rules = {}) : rules_(std::move(rules)) {}

  std::string_view id() const override { return "toy"; }
  std::uint32_t rules_version() const override { return rules_.version; }
  Result<> check_computer(std::string_view player) const override;
  std::string_view stand_in() const override { return "toy"; }
  Bytes surrender() const override;
  v1::Catalog catalog() const override;
  Result<v1::Launch> prepare(const v1::MatchSettings& settings) const override;
  Result<std::unique_ptr<protocol::Simulation>> launch(const v1::Launch& launch) const override;
  std::unique_ptr<protocol::View> make_view() const override;

 private:
  ToyRules rules_;
};

// The payload of the computer's nth order, counted from 1.
Bytes toy_order(std::uint32_t seat, std::uint32_t nth);

v1::MatchSettings seats(std::initializer_list<const char*> players);

}  // namespace muster::test
