#include "protocol/match_state.hpp"

#include <algorithm>
#include <utility>

#include "protocol/terms.hpp"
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

// Somebody who has gone must not keep a key pressed.
void note_inputs(Ledger& ledger, const v1::Frame& frame) {
  for (const v1::PresenceChange& change : frame.presence_changes()) ledger.last_inputs[change.seat()].clear();
  for (std::size_t seat = 0; seat < ledger.presence.size(); ++seat) {
    if (ledger.presence[seat] == v1::PRESENCE_AWAY) ledger.last_inputs[seat].clear();
  }
  for (const v1::Order& order : frame.orders()) {
    if (!order.voided()) ledger.last_inputs[order.seat()] = order.payload();
  }
}

// The places in the frame of the orders that the game is shown. A repeated input has none.
std::vector<std::optional<std::size_t>> places_in_frame(const v1::Frame& frame, const Ledger& ledger,
                                                        std::span<const OrderView> shown) {
  std::vector<std::optional<std::size_t>> places(ledger.last_inputs.empty() ? 0 : shown.size());
  for (std::size_t index = 0; std::cmp_less(index, frame.orders_size()); ++index) {
    const v1::Order& order = frame.orders(static_cast<int>(index));
    if (order.voided()) continue;
    if (ledger.last_inputs.empty()) {
      places.emplace_back(index);
    } else if (const auto input = std::ranges::find(shown, Seat{order.seat()}, &OrderView::seat);
               input != shown.end()) {
      places[static_cast<std::size_t>(input - shown.begin())] = index;
    }
  }
  return places;
}

}  // namespace

Ledger::Ledger(const v1::MatchSettings& settings) : Ledger(static_cast<std::size_t>(settings.seats_size())) {
  if (settings.terms().input_every_tick()) last_inputs.resize(presence.size());
}

Result<> Ledger::load(const v1::Snapshot& snapshot) {
  if (std::cmp_not_equal(snapshot.last_orders_size(), last_orders.size()) ||
      std::cmp_not_equal(snapshot.presence_size(), presence.size()) ||
      (!last_inputs.empty() && std::cmp_not_equal(snapshot.last_inputs_size(), last_inputs.size()))) {
    return fail("a snapshot does not fit the launch");
  }
  std::ranges::copy(snapshot.last_orders(), last_orders.begin());
  if (!last_inputs.empty()) std::ranges::copy(snapshot.last_inputs(), last_inputs.begin());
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
  return note_presence(presence, frame.presence_changes()).map([&] {
    if (!last_inputs.empty()) note_inputs(*this, frame);
  });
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
  for (const Bytes& input : last_inputs) snapshot.add_last_inputs(input);
  if (ending) *snapshot.mutable_ending() = *ending;
}

std::vector<OrderView> Ledger::orders_for_game(const v1::Frame& frame) const {
  std::vector<OrderView> orders;
  for (std::uint32_t seat = 0; seat < last_inputs.size(); ++seat) {
    if (!last_inputs[seat].empty()) orders.push_back({Seat{seat}, last_inputs[seat]});
  }
  if (!last_inputs.empty()) return orders;
  for (const v1::Order& order : frame.orders()) {
    if (!order.voided()) orders.push_back({Seat{order.seat()}, order.payload()});
  }
  return orders;
}

Result<MatchState> MatchState::launch(const Game& game, const v1::Launch& launch) {
  auto simulation = game.launch(launch);
  if (!simulation) return pass_on(simulation);
  return MatchState(std::move(*simulation), launch);
}

MatchState::MatchState(std::unique_ptr<Simulation> simulation, const v1::Launch& launch)
    : simulation_(std::move(simulation)), tick_length_(launch.tick_us()), ledger_(launch.settings()) {
  for (const v1::SeatSettings& seat : launch.settings().seats()) teams_.push_back(seat.team());
}

Tick MatchState::ticks_in(Duration time) const {
  return ticks_near(time, tick_length_);
}

Result<> MatchState::load(const v1::Snapshot& snapshot) {
  if (auto loaded = simulation_->load(snapshot.state()); !loaded) return loaded;
  simulation_->set_tick(snapshot.tick());
  if (simulation_->checksum() != Checksum{snapshot.checksum()} || tick() != snapshot.tick())
    return fail("the snapshot of tick {} does not have the checksum that is given for it", snapshot.tick());
  return ledger_.load(snapshot);
}

Result<std::vector<DeclinedOrder>> MatchState::apply(const v1::Frame& frame) {
  if (const auto noted = ledger_.note(frame); !noted) return pass_on(noted);
  const std::vector<OrderView> orders = ledger_.orders_for_game(frame);
  std::vector<DeclinedOrder> declined = simulation_->step(orders);
  if (declined.empty()) return declined;
  const auto places = places_in_frame(frame, ledger_, orders);
  std::erase_if(declined, [&](const DeclinedOrder& order) { return !places[order.index]; });
  for (DeclinedOrder& order : declined) order.index = *places[order.index];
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
