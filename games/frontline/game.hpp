#pragma once

#include <memory>
#include <mutex>

#include "games/frontline/content/library.hpp"
#include "protocol/game.hpp"

namespace muster::frontline {

class BrainSource;

class Frontline final : public protocol::Game {
 public:
  // Without brains it can follow any match, and host those that have none.
  explicit Frontline(ContentLibrary library = {}, std::shared_ptr<const BrainSource> brains = nullptr);

  // For the matches that are prepared from now on. Those that run keep what they have.
  void reload(ContentLibrary library, std::shared_ptr<const BrainSource> brains);
  std::shared_ptr<const ContentLibrary> library() const { return holdings().library; }

  std::string_view id() const override;
  std::uint32_t rules_version() const override;
  Result<> check_computer(std::string_view player) const override;
  std::string_view stand_in() const override { return "builtin"; }
  Bytes surrender() const override;
  muster::v1::Catalog catalog() const override;
  Result<muster::v1::Launch> prepare(const muster::v1::MatchSettings& settings) const override;
  Result<std::unique_ptr<protocol::Simulation>> launch(const muster::v1::Launch& launch) const override;
  std::unique_ptr<protocol::View> make_view() const override;
  // Of the content as it is now.
  std::shared_ptr<const protocol::Campaigns> campaigns() const override { return holdings().campaigns; }

 private:
  struct Holdings {
    std::shared_ptr<const ContentLibrary> library;
    std::shared_ptr<const BrainSource> brains;
    std::shared_ptr<const protocol::Campaigns> campaigns{};
  };

  Holdings holdings() const;

  mutable std::mutex mutex_;
  Holdings holdings_;
};

}  // namespace muster::frontline
