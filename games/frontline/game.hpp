#pragma once

#include <utility>

#include "games/frontline/content/library.hpp"
#include "protocol/game.hpp"

namespace muster::frontline {

class Frontline final : public protocol::Game {
 public:
  explicit Frontline(ContentLibrary library = {}) : library_(std::move(library)) {}

  std::string_view id() const override { return "frontline"; }
  std::uint32_t rules_version() const override;
  Result<> check_computer(std::string_view player) const override;
  std::string_view stand_in() const override { return "builtin"; }
  Bytes surrender() const override;
  muster::v1::Catalog catalog() const override;
  Result<muster::v1::Launch> prepare(const muster::v1::MatchSettings& settings) const override;
  Result<std::unique_ptr<protocol::Simulation>> launch(const muster::v1::Launch& launch) const override;
  std::unique_ptr<protocol::View> make_view() const override;

 private:
  ContentLibrary library_;
};

}  // namespace muster::frontline
