#pragma once

#include <memory>
#include <utility>

#include "games/module/module.hpp"
#include "protocol/game.hpp"

namespace muster::module {

// A module as a game that the server simulates.
class ModuleGame final : public protocol::Game {
 public:
  explicit ModuleGame(SharedModule module) : module_(std::move(module)) {}

  // The settings of a match that no client has asked for, still without seats.
  v1::MatchSettings usual_settings() const;
  // Whether this module's rules are those that the match was launched with.
  Result<> check_launch(const v1::Launch& launch) const;

  std::string_view id() const override { return module_->game(); }
  std::uint32_t rules_version() const override { return module_->calls().rules_version; }
  Result<> check_computer(std::string_view player) const override { return module_->check_computer(player); }
  std::string_view stand_in() const override;
  Bytes surrender() const override { return Bytes(module_->surrender()); }
  v1::Catalog catalog() const override;
  Result<v1::Launch> prepare(const v1::MatchSettings& settings) const override;
  Result<std::unique_ptr<protocol::Simulation>> launch(const v1::Launch& launch) const override;

 private:
  SharedModule module_;
};

}  // namespace muster::module
