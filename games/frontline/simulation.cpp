#include "games/frontline/simulation.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "games/frontline/builtin.hpp"
#include "games/frontline/horizon.hpp"
#include "games/frontline/mission/result_codec.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/recorder.hpp"
#include "games/frontline/records/resolve_aliases.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/state/checksum.hpp"
#include "sim/state/diff.hpp"
#include "sim/state/snapshot.hpp"
#include "sim/world.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_diff_lines = 100;

Result<sim::State> read_state(BytesView snapshot) {
  auto state = sim::read_snapshot(snapshot);
  if (!state) return fail("the snapshot cannot be read: {}", state.error());
  return std::move(*state);
}

class FrontlineSimulation final : public protocol::Simulation {
 public:
  FrontlineSimulation(sim::Scenario scenario, muster::v1::MatchSettings settings, SharedBrains brains)
      : world_(std::move(scenario)), settings_(std::move(settings)), brains_(std::move(brains)) {}

  std::vector<protocol::DeclinedOrder> step(std::span<const protocol::OrderView> orders) override {
    std::vector<protocol::DeclinedOrder> declined;
    std::vector<sim::Order> decoded;
    std::vector<std::size_t> index_in_frame;
    for (std::size_t index = 0; index < orders.size(); ++index) {
      // Any seat that is out of range stays so, and is refused by the world.
      const auto seat =
          static_cast<sim::SeatId>(std::min<std::size_t>(raw(orders[index].seat), sim::max_seats));
      if (auto order = decode_order(seat, orders[index].payload)) {
        decoded.push_back(std::move(*order));
        index_in_frame.push_back(index);
      } else {
        declined.push_back({index, "the payload is not a Frontline order"});
      }
    }
    for (const sim::RefusedOrder& refused : world_.step(decoded)) {
      declined.push_back({index_in_frame[refused.index], std::string(explain(refused.reason))});
      if (const auto seat = index_of(decoded[refused.index].seat); seat < sim::max_seats) ++refusals_[seat];
    }
    return declined;
  }

  Tick tick() const override { return world_.state().globals.tick; }
  Checksum checksum() const override { return Checksum{sim::checksum(world_.state())}; }
  bool decided() const override { return world_.state().globals.phase == sim::Phase::decided; }

  muster::v1::Standing standing() const override {
    const sim::State& state = world_.state();
    muster::v1::Standing standing;
    if (state.globals.winner != sim::TeamId::none) {
      standing.set_winner(static_cast<std::uint32_t>(state.globals.winner));
    }
    for (std::size_t seat = 0; seat < world_.scenario().seats.size(); ++seat) {
      muster::v1::SeatTally& tally = *standing.add_seats();
      tally.set_units_built(state.seats.units_built[seat]);
      tally.set_units_alive(state.seats.units_alive[seat]);
      tally.set_kills(state.seats.kills[seat]);
    }
    muster::v1::RoundTally& rounds = *standing.mutable_rounds();
    rounds.set_launched(state.globals.rounds_launched);
    rounds.set_detonated(state.globals.rounds_detonated);
    rounds.set_fizzled(state.globals.rounds_fizzled);
    rounds.set_in_flight(state.rounds_in_flight());
    rounds.set_missiles(state.globals.missiles_launched);
    if (world_.scenario().mission)
      standing.set_outcome(mission::encode_result(world_.scenario(), result_of(world_)));
    return standing;
  }

  Bytes snapshot() const override { return sim::write_snapshot(world_.state()); }

  Result<> load(BytesView snapshot) override {
    auto state = read_state(snapshot);
    if (!state) return pass_on(state);
    if (const auto loaded = world_.load(std::move(*state)); !loaded) {
      return fail("the snapshot is not a possible state: {}", loaded.error());
    }
    return {};
  }

  Result<std::vector<std::string>> diff(BytesView snapshot) const override {
    return read_state(snapshot).map(
        [this](const sim::State& there) { return sim::diff(world_.state(), there, max_diff_lines); });
  }

  void corrupt() override {
    sim::State state = world_.state();
    if (state.units.size() > 0 && state.units.health.front() > 1) {
      --state.units.health.front();
    } else {
      state.globals.shared_random.next();
    }
    [[maybe_unused]] const auto loaded = world_.load(std::move(state));
    assert(loaded);
  }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(Seat seat,
                                                                  std::string_view player) const override {
    if (raw(seat) >= world_.scenario().seats.size()) return fail("the match has no seat {}", raw(seat));
    const auto id = static_cast<sim::SeatId>(raw(seat));
    if (const auto& mission = world_.scenario().mission; mission && !mission->is_player(id)) {
      const sim::Level level = world_.scenario().seats[raw(seat)].computer.value_or(sim::Level::medium);
      return std::make_unique<Builtin>(world_, id, level, shared_stream_);
    }
    if (names_a_brain(player)) return seat_brain(brains_.get(), player, chair_at(id));
    const auto level = parse_computer(player);
    if (!level) return pass_on(level);
    return std::make_unique<Builtin>(world_, id, *level, shared_stream_);
  }

  std::unique_ptr<protocol::ViewRecorder> record(protocol::Viewpoint viewpoint,
                                                 BytesView secret) const override {
    return records::make_recorder(world_, viewpoint, secret);
  }
  Bytes resolve_aliases(protocol::OrderView order, BytesView secret) const override {
    return records::resolve_aliases(world_, order, secret);
  }
  std::function<bool(BytesView)> horizon() const override { return Horizon(world_.state()); }

  const sim::World& world() const { return world_; }

 private:
  Chair chair_at(sim::SeatId seat) const {
    const auto make_builtin = [this, seat](sim::Level level) {
      auto builtin = std::make_unique<Builtin>(world_, seat, level, shared_stream_);
      builtin->take_over();
      return builtin;
    };
    return {.world = world_,
            .settings = settings_,
            .seat = seat,
            .make_builtin = make_builtin,
            .shared = world_.scenario().seats[index_of(seat)].computer ? &shared_stream_ : nullptr,
            .refusals = &refusals_[index_of(seat)]};
  }

  sim::World world_;
  // The rest is the computer players', and no part of the state.
  muster::v1::MatchSettings settings_;
  SharedBrains brains_;
  mutable ai::SharedStreamCopy shared_stream_;
  std::array<std::uint64_t, sim::max_seats> refusals_{};
};

}  // namespace

std::unique_ptr<protocol::Simulation> make_simulation(sim::Scenario scenario) {
  return make_simulation(std::move(scenario), {}, nullptr);
}

std::unique_ptr<protocol::Simulation> make_simulation(sim::Scenario scenario,
                                                      muster::v1::MatchSettings settings,
                                                      SharedBrains brains) {
  return std::make_unique<FrontlineSimulation>(std::move(scenario), std::move(settings), std::move(brains));
}

const sim::World& world_of(const protocol::Simulation& simulation) {
  return dynamic_cast<const FrontlineSimulation&>(simulation).world();
}

}  // namespace muster::frontline
