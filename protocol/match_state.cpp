#include "protocol/match_state.hpp"

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"

namespace muster::protocol {
namespace {

Result<> note_presence(std::vector<v1::Presence>& presence, const auto& changes) {
  for (const v1::PresenceChange& change : changes) {
    if (change.seat() >= presence.size()) return fail("there is news of unknown seat {}", change.seat());
    presence[change.seat()] = change.presence();
  }
  return {};
}

}  // namespace

Result<> Ledger::load(const v1::Snapshot& snapshot) {
  if (std::cmp_not_equal(snapshot.last_orders_size(), last_orders.size()) ||
      std::cmp_not_equal(snapshot.presence_size(), presence.size())) {
    return fail("a snapshot does not fit the launch");
  }
  std::ranges::copy(snapshot.last_orders(), last_orders.begin());
  for (std::size_t seat = 0; seat < presence.size(); ++seat)
    presence[seat] = snapshot.presence(static_cast<int>(seat));
  ending = snapshot.has_ending() ? std::optional(snapshot.ending()) : std::nullopt;
  return {};
}

Result<> Ledger::note(const v1::Frame& frame) {
  for (const v1::Order& order : frame.orders()) {
    if (order.seat() >= last_orders.size())
      return fail("a frame has an order of unknown seat {}", order.seat());
    if (order.sequence() == 0) continue;
    if (const OrderSequence due = ++last_orders[order.seat()]; order.sequence() != due) {
      return fail("a frame has order {} of seat {} where {} was due", order.sequence(), order.seat(), due);
    }
  }
  if (frame.has_ending()) ending = frame.ending();
  return note_presence(presence, frame.presence_changes());
}

Result<> Ledger::note(const v1::Update& update) {
  if (!update.last_orders().empty()) {
    if (std::cmp_not_equal(update.last_orders_size(), last_orders.size()))
      return fail("an update does not fit the launch");
    std::ranges::copy(update.last_orders(), last_orders.begin());
  }
  if (update.has_ending()) ending = update.ending();
  return note_presence(presence, update.presence_changes());
}

void Ledger::write_to(v1::Snapshot& snapshot) const {
  snapshot.mutable_last_orders()->Add(last_orders.begin(), last_orders.end());
  snapshot.mutable_presence()->Add(presence.begin(), presence.end());
  if (ending) *snapshot.mutable_ending() = *ending;
}

Result<MatchState> MatchState::launch(const Game& game, const v1::Launch& launch) {
  auto simulation = game.launch(launch);
  if (!simulation) return pass_on(simulation);
  return MatchState(std::move(*simulation), launch.settings());
}

MatchState::MatchState(std::unique_ptr<Simulation> simulation, const v1::MatchSettings& settings)
    : simulation_(std::move(simulation)), ledger_(static_cast<std::size_t>(settings.seats_size())) {
  for (const v1::SeatSettings& seat : settings.seats()) teams_.push_back(seat.team());
}

Result<> MatchState::load(const v1::Snapshot& snapshot) {
  if (auto loaded = simulation_->load(snapshot.state()); !loaded) return loaded;
  if (simulation_->checksum() != Checksum{snapshot.checksum()} || tick() != snapshot.tick())
    return fail("the snapshot of tick {} does not have the checksum that is given for it", snapshot.tick());
  return ledger_.load(snapshot);
}

Result<std::vector<DeclinedOrder>> MatchState::apply(const v1::Frame& frame) {
  if (const auto noted = ledger_.note(frame); !noted) return pass_on(noted);
  std::vector<OrderView> orders;
  std::vector<std::size_t> index_in_frame;
  for (int index = 0; index < frame.orders_size(); ++index) {
    const v1::Order& order = frame.orders(index);
    if (order.voided()) continue;
    orders.push_back({Seat{order.seat()}, order.payload()});
    index_in_frame.push_back(static_cast<std::size_t>(index));
  }
  std::vector<DeclinedOrder> declined = simulation_->step(orders);
  for (DeclinedOrder& order : declined) order.index = index_in_frame[order.index];
  return declined;
}

Result<> MatchState::follow(const v1::Frame& frame) {
  if (const auto applied = apply(frame); !applied) return pass_on(applied);
  if (const Checksum reached = simulation_->checksum(); reached != Checksum{frame.checksum()}) {
    return fail("at tick {} the frame has {}, but the simulation gives {}", tick(),
                to_hex(Checksum{frame.checksum()}), to_hex(reached));
  }
  return {};
}

v1::Snapshot MatchState::snapshot() const {
  v1::Snapshot snapshot;
  snapshot.set_tick(tick());
  snapshot.set_checksum(raw(simulation_->checksum()));
  snapshot.set_state(simulation_->snapshot());
  ledger_.write_to(snapshot);
  return snapshot;
}

}  // namespace muster::protocol
