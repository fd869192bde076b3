#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "games/frontline/game.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/v1/lobby.pb.h"
#include "sim/scenario.hpp"

namespace muster::fuzz {

// Frontline, remembering what it has read: its rules take longer to read than most inputs take to run. Its
// usual map is a small one, and the seed changes nothing.
class QuickGame final : public protocol::Game {
 public:
  QuickGame();

  const frontline::ContentLibrary& library() const { return *game_.library(); }
  const frontline::BrainLibrary& brains() const { return *brains_; }
  Result<sim::Scenario> scenario_of(v1::Launch launch) const;

  std::string_view id() const override { return game_.id(); }
  std::uint32_t rules_version() const override { return game_.rules_version(); }
  Result<> check_computer(std::string_view player) const override { return game_.check_computer(player); }
  std::string_view stand_in() const override { return game_.stand_in(); }
  Bytes surrender() const override { return game_.surrender(); }
  v1::Catalog catalog() const override;
  Result<v1::Launch> prepare(const v1::MatchSettings& settings) const override;
  Result<std::unique_ptr<protocol::Simulation>> launch(const v1::Launch& launch) const override;
  std::unique_ptr<protocol::View> make_view() const override { return game_.make_view(); }
  std::shared_ptr<const protocol::Campaigns> campaigns() const override { return game_.campaigns(); }

 private:
  std::shared_ptr<frontline::BrainLibrary> brains_ = std::make_shared<frontline::BrainLibrary>();
  frontline::Frontline game_;
  mutable std::mutex mutex_;
  mutable std::optional<v1::Catalog> catalog_;
  mutable std::map<Bytes, Result<v1::Launch>> launches_;
  mutable std::map<Bytes, Result<sim::Scenario>> scenarios_;
};

const QuickGame& quick_game();

// Between two computers, on the usual map.
v1::Launch skirmish_launch();
v1::Launch mission_launch(const std::string& name);

// With a computer player in each seat, and a record feed.
void play(protocol::Simulation& simulation, Tick ticks, protocol::Viewpoint viewpoint = {});

}  // namespace muster::fuzz
