#include "games/module/simulation.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "games/module/computer.hpp"
#include "games/module/state.hpp"
#include "protocol/dumps.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::module {
namespace {

constexpr std::size_t max_corruption_attempts = 256;

class ModuleSimulation final : public protocol::Simulation {
 public:
  ModuleSimulation(State state, v1::Launch launch) : state_(std::move(state)), launch_(std::move(launch)) {
    note_decision();
  }

  std::vector<protocol::DeclinedOrder> step(std::span<const protocol::OrderView> orders) override {
    ++tick_;
    if (fault_.empty() && note(state_.step(tick_, orders))) note_decision();
    return {};
  }

  Tick tick() const override { return tick_; }
  void set_tick(Tick tick) override { tick_ = tick; }
  Checksum checksum() const override { return state_.checksum(); }
  bool decided() const override { return decision_.has_value(); }
  std::string_view fault() const override { return fault_; }

  v1::Standing standing() const override {
    v1::Standing standing;
    if (!decision_) return standing;
    if (decision_->winner) standing.set_winner(*decision_->winner);
    standing.set_outcome(decision_->outcome);
    return standing;
  }

  Bytes snapshot() const override {
    auto saved = state_.save();
    return note(saved) ? std::move(*saved) : Bytes();
  }

  Result<> load(BytesView snapshot) override {
    auto loaded = State::restore(state_.module(), launch_, snapshot);
    if (!loaded) return pass_on(loaded);
    auto decision = loaded->decision();
    if (!decision) return pass_on(decision);
    state_ = std::move(*loaded);
    decision_ = std::move(*decision);
    return {};
  }

  Result<std::vector<std::string>> diff(BytesView snapshot) const override {
    const auto here = state_.dump();
    if (!here) return pass_on(here);
    return State::restore(state_.module(), launch_, snapshot)
        .and_then([](const State& other) { return other.dump(); })
        .map([&](const std::string& there) { return protocol::diff_dumps(*here, there); });
  }

  // Only the module knows its state, so this looks for a bit of the save that it lets change.
  void corrupt() override {
    const Checksum before = checksum();
    const Bytes saved = snapshot();
    for (std::size_t at = 0; at < std::min(saved.size(), max_corruption_attempts); ++at) {
      Bytes changed = saved;
      changed[at] = static_cast<char>(changed[at] ^ 1);
      if (load(changed) && checksum() != before) return;
    }
  }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(Seat seat,
                                                                  std::string_view player) const override;

  const State& state() const { return state_; }

  // Whether it succeeded. The first failure is kept.
  template <class T>
  bool note(const Result<T>& result) const {
    if (!result && fault_.empty()) fault_ = result.error().message;
    return result.has_value();
  }

 private:
  // The first decision stands, whatever the module says later.
  void note_decision() {
    if (decision_) return;
    if (auto decision = state_.decision(); note(decision)) decision_ = std::move(*decision);
  }

  State state_;
  v1::Launch launch_;
  Tick tick_ = 0;
  std::optional<Decision> decision_;
  mutable std::string fault_;
};

class ModulePlayer final : public protocol::ComputerPlayer {
 public:
  ModulePlayer(const ModuleSimulation& simulation, Computer computer, Seat seat, std::string_view name)
      : simulation_(simulation), computer_(std::move(computer)), seat_(seat), name_(name) {}

  std::vector<Bytes> think() override {
    if (!simulation_.fault().empty()) return {};
    auto orders = computer_.think(simulation_.state());
    return simulation_.note(orders) ? std::move(*orders) : std::vector<Bytes>();
  }

  Bytes save() const override {
    auto saved = computer_.save();
    return simulation_.note(saved) ? std::move(*saved) : Bytes();
  }

  Result<> restore(BytesView saved) override {
    return Computer::restore(simulation_.state(), seat_, name_, saved).map([this](Computer restored) {
      computer_ = std::move(restored);
    });
  }

 private:
  const ModuleSimulation& simulation_;
  Computer computer_;
  Seat seat_;
  std::string name_;
};

Result<std::unique_ptr<protocol::ComputerPlayer>> ModuleSimulation::make_computer(
    Seat seat, std::string_view player) const {
  if (std::cmp_greater_equal(raw(seat), launch_.settings().seats_size()))
    return fail("the match has no seat {}", raw(seat));
  auto computer = Computer::create(state_, seat, player);
  if (!computer) return pass_on(computer);
  return std::make_unique<ModulePlayer>(*this, std::move(*computer), seat, player);
}

}  // namespace

Result<std::unique_ptr<protocol::Simulation>> make_simulation(SharedModule module, const v1::Launch& launch) {
  auto state = State::create(std::move(module), launch);
  if (!state) return pass_on(state);
  auto simulation = std::make_unique<ModuleSimulation>(std::move(*state), launch);
  if (!simulation->fault().empty()) return fail("{}", simulation->fault());
  return simulation;
}

}  // namespace muster::module
