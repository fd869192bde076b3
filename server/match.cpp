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
  std::unique_ptr<Match> match(new Match(game, launch, std::move(state), std::move(terms)));
  if (const auto seated = match->computers_.seat_all(); !seated) return pass_on(seated);
  return match;
}

Result<std::unique_ptr<Match>> Match::start(const protocol::Game& game, const v1::Launch& launch,
                                            std::optional<Tick> tick_limit) {
  auto state = protocol::MatchState::launch(game, launch);
  if (!state) return pass_on(state);
  return start(game, launch, std::move(*state), {.tick_limit = tick_limit});
}

Match::Match(const protocol::Game& game, const v1::Launch& launch, protocol::MatchState state,
             MatchTerms terms)
    : state_(std::move(state)),
      terms_(std::move(terms)),
      ticks_per_checkpoint_(state_.ticks_in(checkpoint_interval)),
      names_what_was_lost_(simulation().horizon()),
      computers_(state_, launch.settings(), game.stand_in(), terms_.thinkers),
      logged_orders_(state_.ledger().last_orders.size()) {}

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

Result<> Match::follow(std::span<const v1::Frame> prelude) {
  if (prelude.empty()) return {};
  checkpoint();
  for (const v1::Frame& frame : prelude) {
    if (frame.has_ending()) return fail("the earlier match is over at tick {}", state_.tick() + 1);
    if (const auto followed = state_.follow(frame); !followed) return pass_on(followed);
    record(frame);
  }
  names_what_was_lost_ = simulation().horizon();
  return computers_.seat_all();
}

std::optional<EndReason> Match::due_ending() const {
  if (simulation().decided()) return v1::Ending::REASON_DECIDED;
  if (terms_.tick_limit && state_.tick() + 1 >= *terms_.tick_limit) return v1::Ending::REASON_TICK_LIMIT;
  return std::nullopt;
}

SealedFrame Match::step(TickInput input, const std::function<void(const v1::Frame&)>& before_stepping) {
  assert(!state_.ledger().ending);
  const std::optional<EndReason> reason = input.cut_short ? input.cut_short : due_ending();
  SealedFrame sealed;
  v1::Frame& frame = sealed.frame;
  for (v1::PresenceChange& change : input.presence_changes) {
    computers_.note_presence(Seat{change.seat()}, change.presence());
    *frame.add_presence_changes() = std::move(change);
  }
  for (v1::Order& order : input.orders) add_players_order(std::move(order), sealed);
  frame.mutable_agreed()->Add(input.agreed.begin(), input.agreed.end());
  for (const v1::Chat& line : input.chat) computers_.hear(line);
  if (terms_.saves_computers && (state_.tick() + state_.ticks_in(time_to_save)) % ticks_per_checkpoint_ == 0)
    computers_.prepare_saves();
  computers_.think(sealed, reason.has_value());
  if (replay_) {
    for (const v1::SeatLogLine& line : sealed.log) replay_->log(line);
  }
  if (before_stepping) before_stepping(frame);

  std::ranges::move(state_.apply(frame).value(), std::back_inserter(sealed.declined));
  sealed.tick = state_.tick();
  frame.set_checksum(raw(simulation().checksum()));
  sealed.fault = simulation().fault();
  if (reason || !sealed.fault.empty()) {
    frame.mutable_ending()->set_reason(simulation().decided() ? v1::Ending::REASON_DECIDED
                                                              : reason.value_or(v1::Ending::REASON_STOPPED));
    *frame.mutable_ending()->mutable_standing() = input.standing.value_or(simulation().standing());
    computers_.note_stops(*frame.mutable_ending()->mutable_standing());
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

std::optional<v1::Snapshot> Match::record(const v1::Frame& frame) {
  if (replay_) replay_->append(frame);
  if (frame.has_ending() || state_.tick() % ticks_per_checkpoint_ != 0) return std::nullopt;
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

void Match::record_save(const v1::Snapshot& peers_save) {
  if (replay_) replay_->save(peers_save);
}

std::vector<OrderSequence> Match::logged_orders() {
  if (!replay_) return state_.ledger().last_orders;
  for (; !awaiting_the_disk_.empty() && awaiting_the_disk_.front().tick <= replay_->durable_tick();
       awaiting_the_disk_.pop_front()) {
    logged_orders_ = std::move(awaiting_the_disk_.front().last_orders);
  }
  return logged_orders_;
}

}  // namespace muster::server
