#include "games/module/rehearsal.hpp"

#include <utility>

#include "protocol/dumps.hpp"
#include "protocol/terms.hpp"

namespace muster::module {
namespace {

using Check = Divergence::Check;

std::string_view explanation_of(Check check) {
  switch (check) {
    case Check::create:
      return "two states from one launch differ; create reads a clock, an address, a static variable or "
             "memory that it has not set";
    case Check::think: return "a computer player changed the state; only step may";
    case Check::load: return "the state differs once it is saved and loaded; the save leaves something out";
    case Check::rerun:
      return "the tick went differently from a loaded save; step reads something that the save leaves out, "
             "or a static variable, a clock or an address";
    case Check::isolation:
      return "the state changed while the module worked on another; they share a static variable";
    case Check::replay: break;
  }
  return "the module computes another checksum than the replay has";
}

bool holds(const Rehearsal::Verdict& verdict) {
  return verdict && !*verdict;
}

}  // namespace

Rehearsal::Rehearsal(const v1::Launch& launch, State state, State bystander)
    : launch_(launch),
      ledger_(launch.settings()),
      state_(std::move(state)),
      bystander_(std::move(bystander)) {}

Result<Rehearsal> Rehearsal::begin(const SharedModule& module, const v1::Launch& launch) {
  v1::Launch other = launch;
  other.mutable_settings()->set_seed(launch.settings().seed() + 1);
  auto bystander = State::create(module, other);
  if (!bystander) return pass_on(bystander);
  auto state = State::create(module, launch);
  if (!state) return pass_on(state);
  if (state->get() == bystander->get()) {
    state->abandon();
    return fail("the module of {} gave two matches one state; create must make a new one", module->game());
  }
  auto first = portray(*state);
  if (!first) return pass_on(first);
  Rehearsal rehearsal(launch, std::move(*state), std::move(*bystander));
  rehearsal.expected_ = std::move(*first);
  return rehearsal;
}

Result<Rehearsal::Portrait> Rehearsal::portray(const State& state) {
  return state.dump().map([&](std::string dump) { return Portrait{state.checksum(), std::move(dump)}; });
}

Rehearsal::Verdict Rehearsal::compare(const State& state, Check check) const {
  const auto found = portray(state);
  if (!found) return pass_on(found);
  if (found->checksum == expected_.checksum && found->dump == expected_.dump) return std::nullopt;
  return Divergence{check, tick_, std::string(explanation_of(check)),
                    protocol::diff_dumps(expected_.dump, found->dump)};
}

Rehearsal::Verdict Rehearsal::check_launch() const {
  return State::create(state_.module(), launch_).and_then([this](const State& again) {
    return compare(again, Check::create);
  });
}

Result<> Rehearsal::seat_computers() {
  for (int index = 0; index < launch_.settings().seats_size(); ++index) {
    const std::string& player = launch_.settings().seats(index).player();
    if (player == protocol::human_player) continue;
    const Seat seat{static_cast<std::uint32_t>(index)};
    const auto seated = computers_.find(seat);
    auto computer =
        (seated == computers_.end() ? Bytes() : seated->second.save()).and_then([&](const Bytes& saved) {
          return Computer::restore(state_, seat, player, saved);
        });
    if (!computer) return pass_on(computer);
    computers_.insert_or_assign(seat, std::move(*computer));
  }
  return {};
}

Rehearsal::Verdict Rehearsal::play() {
  if (const auto seated = seat_computers(); !seated) return pass_on(seated);
  v1::Frame frame;
  for (auto& [seat, computer] : computers_) {
    auto payloads = computer.think(state_);
    if (!payloads) return pass_on(payloads);
    for (Bytes& payload : *payloads) {
      v1::Order& order = *frame.add_orders();
      order.set_seat(raw(seat));
      order.set_payload(std::move(payload));
    }
  }
  if (auto verdict = compare(state_, Check::think); !holds(verdict)) return verdict;
  return step(frame);
}

Rehearsal::Verdict Rehearsal::follow(const v1::Frame& frame) {
  if (auto verdict = step(frame); !holds(verdict)) return verdict;
  followed_.push_back(checksum());
  const auto differs_at = [](Tick tick) {
    return Divergence{Check::replay, tick, std::string(explanation_of(Check::replay))};
  };
  if (!protocol::is_relayed(launch_) && Checksum{frame.checksum()} != checksum()) return differs_at(tick_);
  for (const v1::TickChecksum& agreed : frame.agreed()) {
    const bool reached = agreed.tick() > 0 && agreed.tick() <= followed_.size();
    if (reached && followed_[agreed.tick() - 1] != Checksum{agreed.checksum()})
      return differs_at(agreed.tick());
  }
  return std::nullopt;
}

Rehearsal::Verdict Rehearsal::step(const v1::Frame& frame) {
  if (const auto noted = ledger_.note(frame); !noted) return pass_on(noted);
  const std::vector<protocol::OrderView> orders = ledger_.orders_for_game(frame);
  orders_ += orders.size();

  auto twin = state_.save().and_then(
      [&](const Bytes& save) { return State::restore(state_.module(), launch_, save); });
  if (!twin) return pass_on(twin);
  if (auto verdict = compare(*twin, Check::load); !holds(verdict)) return verdict;

  ++tick_;
  const auto decision = state_.step(tick_, orders).and_then([&] { return state_.decision(); });
  if (!decision) return pass_on(decision);
  decided_ = decision->has_value();
  auto reached = portray(state_);
  if (!reached) return pass_on(reached);
  expected_ = std::move(*reached);

  if (const auto stepped = bystander_.step(tick_, orders); !stepped) return pass_on(stepped);
  if (auto verdict = compare(state_, Check::isolation); !holds(verdict)) return verdict;
  return twin->step(tick_, orders).and_then([&] { return compare(*twin, Check::rerun); });
}

}  // namespace muster::module
