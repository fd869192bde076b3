#include "games/relay/game.hpp"

#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::relay {
namespace {

tl::unexpected<Error> no_computers(std::string_view player) {
  return fail(
      "a relayed game has only human seats, so '{}' cannot play; run computer players inside the game",
      printable(player));
}

class TickCounter final : public protocol::Simulation {
 public:
  std::vector<protocol::DeclinedOrder> step(std::span<const protocol::OrderView> /*orders*/) override {
    ++tick_;
    return {};
  }
  Tick tick() const override { return tick_; }
  Checksum checksum() const override { return {}; }
  bool decided() const override { return false; }
  v1::Standing standing() const override { return {}; }

  Bytes snapshot() const override { return {}; }
  Result<> load(BytesView snapshot) override {
    if (!snapshot.empty()) return fail("a relayed match has no state on the server");
    return {};
  }
  void set_tick(Tick tick) override { tick_ = tick; }
  Result<std::vector<std::string>> diff(BytesView /*snapshot*/) const override { return {}; }
  void corrupt() override {}

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(Seat /*seat*/,
                                                                  std::string_view player) const override {
    return no_computers(player);
  }

 private:
  Tick tick_ = 0;
};

class Relay final : public protocol::Game {
 public:
  // No game can have it.
  std::string_view id() const override { return "(relay)"; }
  std::uint32_t rules_version() const override { return 0; }
  Result<> check_computer(std::string_view player) const override { return no_computers(player); }
  std::string_view stand_in() const override { return {}; }
  Bytes surrender() const override { return {}; }
  v1::Catalog catalog() const override { return {}; }

  Result<v1::Launch> prepare(const v1::MatchSettings& settings) const override {
    auto launch = protocol::launch_from_terms(settings);
    if (!launch) return launch;
    for (const v1::SeatSettings& seat : launch->settings().seats()) {
      if (seat.player() != protocol::human_player) return no_computers(seat.player());
    }
    launch->mutable_settings()->mutable_terms()->set_relayed(true);
    return launch;
  }

  Result<std::unique_ptr<protocol::Simulation>> launch(const v1::Launch& launch) const override {
    if (!protocol::is_relayed(launch))
      return fail("the match of '{}' is not a relayed one", printable(launch.game()));
    // It may come from a file.
    if (const auto sound = prepare(launch.settings()); !sound) return pass_on(sound);
    return std::make_unique<TickCounter>();
  }
};

}  // namespace

std::shared_ptr<const protocol::Game> make_game() {
  return std::make_shared<const Relay>();
}

}  // namespace muster::relay
