// The part of Session that serves a running game: its pace, its input, and what it reports.
#include <algorithm>
#include <utility>

#include "client-lib/session.hpp"
#include "client-lib/source.hpp"

namespace muster::client {

muster_pace Session::pace(Instant now) {
  allowed_ = follower_ ? follower_->handed() : 0;
  // Ticks that a snapshot is about to replace are not worth running.
  if (!follower_ || follower_->halted() || follower_->over() || queued_bulks() > 0) return pace_of({}, 0);
  const Allotment allotment = pacer_->allot(now, follower_->handed());
  allowed_ = allotment.through;
  return pace_of(allotment, follower_->handed());
}

void Session::tend_feed(Instant now) {
  if (!follower_) return;
  follower_->read_stream();
  const bool paused = room_ && (room_->phase() == v1::PHASE_PAUSED || room_->phase() == v1::PHASE_RESUMING);
  pacer_->note(now, follower_->received(), paused);
  if (!can_report()) return;
  for (const v1::ClientMessage& report : reports_.take_due(now, follower_->feed())) send(report);
}

bool Session::can_report() const {
  return follower_ && follower_->feed() != FeedId::none && !connection_->lost && !leaving_until_;
}

muster_statistics Session::statistics() const {
  muster_statistics statistics{};
  statistics.reconnects = reconnects_;
  statistics.checksums_matched = tally_.matched;
  statistics.desyncs = tally_.desyncs;
  if (connection_) {
    statistics.round_trip_us =
        static_cast<std::uint32_t>(transport_.round_trip(connection_->link.id()).count());
    statistics.loss_per_mille = connection_->loss.per_mille();
  }
  if (follower_) {
    statistics.stalls = pacer_->stalls();
    statistics.jitter_us = static_cast<std::uint32_t>(pacer_->jitter().count());
    statistics.buffer_us = static_cast<std::uint32_t>(pacer_->buffer().count());
    statistics.ticks_buffered = static_cast<std::uint32_t>(follower_->received() - follower_->handed());
    statistics.ticks_behind = static_cast<std::uint32_t>(pacer_->behind(follower_->handed()));
  }
  return statistics;
}

Outcome<> Session::check_may_order() const {
  if (closed_ || leaving_until_) return not_now("the client is closed");
  if (!follower_) return not_now("the match has not begun");
  if (!joined_->has_seat()) return not_now("a watcher cannot give orders");
  if (follower_->over()) return not_now("the match is over");
  return {};
}

Outcome<OrderSequence> Session::submit(BytesView payload) {
  const std::size_t limit =
      terms().input_every_tick() ? protocol::max_input_bytes : protocol::max_order_bytes;
  if (payload.size() > limit) return too_large("an order", payload.size(), limit);
  if (const auto may = check_may_order(); !may) return pass_on(may);
  if (!orders_.has_room_for(payload))
    return tl::unexpected(Failure{MUSTER_ERROR_QUEUE_FULL, "1 MiB of orders is waiting for the server"});
  connection_->orders.append(orders_.add(payload, follower_->epoch()));
  if (terms().input_every_tick()) last_input_ = payload;
  return orders_.last();
}

Outcome<> Session::set_input(BytesView input) {
  if (input.size() > protocol::max_input_bytes)
    return too_large("an input", input.size(), protocol::max_input_bytes);
  if (auto may = check_may_order(); !may) return may;
  if (!terms().input_every_tick())
    return not_now("the match's terms lack input_every_tick; use muster_client_submit()");
  // The frames have the last word, since the server forgets the input of a player who has been away.
  const bool in_flight = follower_->last_order() < orders_.last();
  if (in_flight ? last_input_ == input : follower_->last_input() == input) return {};
  return submit(input).map([](OrderSequence /*sequence*/) {});
}

Outcome<> Session::report_checksum(Tick tick, Checksum checksum) {
  if (!follower_ && launched_ && tick == 0) {
    check_launch(checksum);
    return {};
  }
  if (!follower_ || tick > follower_->tick())
    return not_now(fmt::format("tick {} has not been handed over", tick));
  follower_->note_checksum(tick, checksum);
  if (votes() && follower_->wants_checksum(tick)) reports_.add(tick, checksum);
  raise_desync();
  return {};
}

void Session::check_launch(Checksum checksum) {
  if (!launch_checksum_ || checksum == launch_checksum_) return;
  v1::ClientMessage message;
  message.mutable_leave()->set_different_content(true);
  send(message);
  close({MUSTER_CLOSE_DIFFERENT_CONTENT,
         "this client's content differs from the server's: it builds another match from the same launch. "
         "Use an unchanged copy of the game, or follow the record feed"});
}

void Session::raise_desync() {
  const auto desync = follower_->take_desync();
  if (!desync) return;
  follower_->halt();
  ++tally_.desyncs;
  // So that a game's one answer to SAVE serves a module's report too.
  if (launch_.settings().has_terms() && !terms().relayed()) {
    v1::StateRequest request;
    request.set_tick(follower_->tick());
    events_.emplace_front(request);
  }
  events_.emplace_front(*desync);
  // A state that was given for an earlier desync must not pass for this one's.
  connection_->offer_state(nullptr);
  v1::ClientMessage message;
  message.mutable_desync()->set_feed_number(raw(follower_->feed()));
  message.mutable_desync()->set_tick(desync->tick);
  message.mutable_desync()->set_checksum(desync->client_checksum);
  message.mutable_desync()->set_halted_at(follower_->tick());
  if (follower_->feed() != FeedId::none) send(message);
}

void Session::handle_disagreement(const v1::Disagreement& disagreement) {
  if (!votes() || !follower_ || follower_->feed() != FeedId{disagreement.feed_number()}) return;
  if (!disagreement.has_agreed()) {
    events_.emplace_back(muster_disagreement{disagreement.tick(), disagreement.checksum()});
    return;
  }
  // It plays on until the repair, so that it can still be asked for a dump.
  follower_->note_blame();
  ++tally_.desyncs;
  events_.emplace_back(muster_desync{disagreement.tick(), disagreement.agreed(), disagreement.checksum()});
}

Outcome<> Session::report_state(BytesView state) {
  if (state.size() > protocol::max_bulk_bytes)
    return too_large("a state", state.size(), protocol::max_bulk_bytes);
  if (asked_) return answer_request(state);
  if (!follower_ || !follower_->desynced())
    return not_now("no state is wanted, and there is no desync to explain");
  if (terms().relayed() || closed_) return {};
  v1::Bulk bulk;
  bulk.mutable_snapshot()->set_state(Bytes(state));
  connection_->offer_state(protocol::pack(bulk));
  return {};
}

// After a failure the request stays open, and the next poll declines it.
Outcome<> Session::answer_request(BytesView state) {
  const std::optional<Checksum> checksum = follower_->own_checksum(asked_->tick());
  if (!checksum && !state.empty())
    return not_now(fmt::format("report the checksum of tick {} before its state", asked_->tick()));
  const std::size_t packed_limit =
      asked_->kind() == v1::StateRequest::KIND_SAVE ? protocol::max_save_bytes : protocol::max_dump_bytes;
  if (state.size() > 4 * packed_limit) return too_large("a state", state.size(), 4 * packed_limit);
  v1::Bulk bulk;
  bulk.set_answers(asked_->kind());
  bulk.mutable_snapshot()->set_tick(asked_->tick());
  bulk.mutable_snapshot()->set_checksum(raw(checksum.value_or(Checksum{})));
  bulk.mutable_snapshot()->set_state(Bytes(state));
  protocol::PackedBulk packed = protocol::pack(bulk);
  if (const auto limit = static_cast<std::size_t>(std::min<std::uint64_t>(asked_->max_bytes(), packed_limit));
      packed->size() > limit) {
    return too_large("a compressed state", packed->size(), limit);
  }
  asked_.reset();
  if (can_report() && !closed_) connection_->upload(std::move(packed));
  return {};
}

// An empty save lets the server turn to another player at once.
void Session::decline_request() {
  if (asked_ && asked_->kind() == v1::StateRequest::KIND_SAVE && answer_request({})) return;
  asked_.reset();
}

Outcome<> Session::report_result(v1::Standing standing) {
  const Tick tick = standing.decided_at().tick();
  if (!follower_ || tick > follower_->tick())
    return not_now(fmt::format("tick {} has not been handed over", tick));
  if (!terms().relayed()) return {};
  if (!follower_->own_checksum(tick))
    follower_->note_checksum(tick, Checksum{standing.decided_at().checksum()});
  if (votes()) reports_.set_result(std::move(standing));
  return {};
}

}  // namespace muster::client
