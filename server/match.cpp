#include "server/match.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

namespace muster::server {
namespace {

// While the disk is failing, the marks in the middle are of no more use than the last.
constexpr std::size_t max_log_marks = 16;

}  // namespace

Result<std::unique_ptr<Match>> Match::start(const protocol::Game& game, const v1::Launch& launch,
                                            protocol::MatchState state, MatchTerms terms) {
  std::unique_ptr<Match> match(new Match(game, std::move(state), std::move(terms)));
  for (int index = 0; index < launch.settings().seats_size(); ++index) {
    const Seat seat{static_cast<std::uint32_t>(index)};
    const std::string& player = launch.settings().seats(index).player();
    if (player == protocol::human_player) {
      match->note_presence(seat, match->state_.ledger().presence[raw(seat)]);
    } else if (const auto seated = match->seat_computer(seat, player, false); !seated) {
      return pass_on(seated);
    }
  }
  return match;
}

Result<std::unique_ptr<Match>> Match::start(const protocol::Game& game, const v1::Launch& launch,
                                            std::optional<Tick> tick_limit) {
  auto state = protocol::MatchState::launch(game, launch);
  if (!state) return pass_on(state);
  return start(game, launch, std::move(*state), {.tick_limit = tick_limit});
}

Match::Match(const protocol::Game& game, protocol::MatchState state, MatchTerms terms)
    : game_(game),
      state_(std::move(state)),
      terms_(std::move(terms)),
      names_what_was_lost_(simulation().horizon()),
      logged_orders_(state_.ledger().last_orders.size()) {}

Result<> Match::seat_computer(Seat seat, std::string_view player, bool stands_in) {
  auto made = simulation().make_computer(seat, player);
  if (!made) return pass_on(made);
  computers_[seat] = {std::move(*made), stands_in};
  return {};
}

void Match::note_presence(Seat seat, v1::Presence presence) {
  computers_.erase(seat);
  // A game that has no stand-in leaves the seat idle.
  if (presence == v1::PRESENCE_STAND_IN) static_cast<void>(seat_computer(seat, game_.stand_in(), true));
}

v1::ReplayHeader Match::header(const v1::Launch& launch) const {
  v1::ReplayHeader header;
  *header.mutable_launch() = launch;
  header.set_checksum(raw(simulation().checksum()));
  return header;
}

void Match::record_to(std::unique_ptr<replay::Sink> sink, const v1::ReplayHeader* header) {
  if (!sink) return;
  replay_ = header != nullptr ? std::make_unique<replay::Writer>(std::move(sink), state_, *header)
                              : std::make_unique<replay::Writer>(std::move(sink), state_);
}

std::optional<EndReason> Match::due_ending() const {
  if (simulation().decided()) return v1::Ending::REASON_DECIDED;
  if (terms_.tick_limit && state_.tick() + 1 >= *terms_.tick_limit) return v1::Ending::REASON_TICK_LIMIT;
  return std::nullopt;
}

SealedFrame Match::step(TickInput input) {
  assert(!state_.ledger().ending);
  const std::optional<EndReason> reason = input.cut_short ? input.cut_short : due_ending();
  SealedFrame sealed;
  v1::Frame& frame = sealed.frame;
  for (v1::PresenceChange& change : input.presence_changes) {
    note_presence(Seat{change.seat()}, change.presence());
    *frame.add_presence_changes() = std::move(change);
  }
  for (v1::Order& order : input.orders) add_players_order(std::move(order), sealed);
  add_computers_orders(frame);

  std::ranges::move(state_.apply(frame).value(), std::back_inserter(sealed.declined));
  sealed.tick = state_.tick();
  frame.set_checksum(raw(simulation().checksum()));
  if (reason) {
    frame.mutable_ending()->set_reason(simulation().decided() ? v1::Ending::REASON_DECIDED : *reason);
    *frame.mutable_ending()->mutable_standing() = simulation().standing();
    state_.end(frame.ending());
  }
  return sealed;
}

void Match::add_players_order(v1::Order order, SealedFrame& sealed) const {
  if (!terms_.secret.empty())
    order.set_payload(simulation().resolve_aliases({Seat{order.seat()}, order.payload()}, terms_.secret));
  // What it names may since have been made again, as something else.
  if (order.epoch() != terms_.epoch && names_what_was_lost_(order.payload())) {
    order.set_voided(true);
    sealed.declined.push_back({static_cast<std::size_t>(sealed.frame.orders_size()),
                               "it names something from the ticks that the server's restart took back"});
  }
  if (order.voided()) order.clear_payload();
  order.clear_epoch();
  *sealed.frame.add_orders() = std::move(order);
}

void Match::add_computers_orders(v1::Frame& frame) {
  for (const auto& [seat, computer] : computers_) {
    OrderSequence sequence = state_.ledger().last_orders[raw(seat)];
    for (Bytes& payload : computer.player->think()) {
      v1::Order& order = *frame.add_orders();
      order.set_seat(raw(seat));
      // The absent player's numbering is left alone: orders of theirs may yet arrive.
      if (!computer.stands_in) order.set_sequence(++sequence);
      order.set_payload(std::move(payload));
    }
  }
}

std::optional<v1::Snapshot> Match::record(const v1::Frame& frame) {
  if (replay_) replay_->append(frame);
  if (frame.has_ending() || state_.tick() % checkpoint_interval != 0) return std::nullopt;
  return checkpoint();
}

v1::Snapshot Match::checkpoint() {
  v1::Snapshot snapshot = state_.snapshot();
  if (!replay_) return snapshot;
  replay_->checkpoint(snapshot);
  if (awaiting_the_disk_.size() == max_log_marks) awaiting_the_disk_.pop_back();
  awaiting_the_disk_.push_back({state_.tick(), state_.ledger().last_orders});
  return snapshot;
}

std::vector<OrderSequence> Match::logged_orders() {
  if (!replay_) return state_.ledger().last_orders;
  for (; !awaiting_the_disk_.empty() && awaiting_the_disk_.front().tick <= replay_->durable_tick();
       awaiting_the_disk_.pop_front()) {
    logged_orders_ = std::move(awaiting_the_disk_.front().last_orders);
  }
  return logged_orders_;
}

std::map<Seat, Bytes> Match::save_computers() const {
  std::map<Seat, Bytes> saves;
  for (const auto& [seat, computer] : computers_) saves[seat] = computer.player->save();
  return saves;
}

Result<> Match::restore_computer(Seat seat, BytesView saved) {
  const auto computer = computers_.find(seat);
  return computer == computers_.end() || saved.empty() ? Result<>{} : computer->second.player->restore(saved);
}

}  // namespace muster::server
