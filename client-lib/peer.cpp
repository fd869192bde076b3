#include "client-lib/peer.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "protocol/wire.hpp"

namespace muster::client {

Peer::Peer(ClientHandle client, const protocol::Game& game, PeerOptions options)
    : client_(std::move(client)), game_(game), options_(std::move(options)) {}

bool Peer::pump(std::chrono::milliseconds timeout) {
  if (finished_) return false;
  const muster_event* event = nullptr;
  const muster_status status =
      muster_client_poll(client_.get(), static_cast<std::uint32_t>(timeout.count()), &event);
  if (status == MUSTER_NO_EVENT) return false;
  if (const auto polled = checked(status); !polled) {
    report_.failure = polled.error();
    finished_ = true;
    return false;
  }
  if (options_.on_event) options_.on_event(*event);
  if (const auto handled = handle(*event); !handled) {
    report_.failure = handled.error();
    leave();
  } else if (options_.after_event) {
    options_.after_event(*event);
  }
  return true;
}

void Peer::leave() {
  if (std::exchange(leaving_, true)) return;
  if (!report_.ended) stop_following();
  muster_client_leave(client_.get());
}

void Peer::stop_following() {
  const Duration followed = options_.now() - following_since_;
  if (report_.first_tick && followed > Duration{}) {
    report_.bytes_received_per_s =
        static_cast<double>(statistics().bytes_received - bytes_before_following_) / in_seconds(followed);
  }
}

void Peer::forget_match() {
  computer_.reset();
  simulation_.reset();
  view_.reset();
  launch_.Clear();
  ending_.Clear();
  pending_.clear();
  report_ = {};
  earlier_reconnects_ = statistics().reconnects;
}

v1::Standing Peer::standing() const {
  v1::Standing standing = simulation_ ? simulation_->standing() : view_->standing();
  // Only the server knows how its computer players fared.
  for (int seat = 0; seat < std::min(standing.seats_size(), ending_.standing().seats_size()); ++seat)
    standing.mutable_seats(seat)->set_stopped(ending_.standing().seats(seat).stopped());
  return standing;
}

Result<OrderSequence> Peer::submit(BytesView payload) {
  OrderSequence sequence = 0;
  auto submitted = checked(muster_client_submit(client_.get(), payload.data(), payload.size(), &sequence));
  if (submitted) {
    pending_.push_back({sequence, options_.now()});
    ++report_.orders_sent;
  }
  return submitted.map([sequence] { return sequence; });
}

Result<> Peer::say(const std::string& text, bool to_team) {
  return checked(
      muster_client_say(client_.get(), text.c_str(), to_team ? MUSTER_AUDIENCE_TEAM : MUSTER_AUDIENCE_ALL));
}

Result<> Peer::handle(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_JOINED:
      report_.feed = static_cast<muster_feed>(event.as.joined.feed);
      report_.seat.reset();
      if (event.as.joined.seat != MUSTER_NONE)
        report_.seat = Seat{static_cast<std::uint32_t>(event.as.joined.seat)};
      break;
    case MUSTER_EVENT_LAUNCH: return build(event.as.launch);
    case MUSTER_EVENT_SNAPSHOT: return load(event.as.snapshot);
    case MUSTER_EVENT_FRAME: return step(event.as.frame);
    case MUSTER_EVENT_ORDER_REFUSED: ++report_.orders_refused; break;
    case MUSTER_EVENT_UPDATE: return apply(event.as.update);
    case MUSTER_EVENT_DESYNC: note_desync(event.as.desync); break;
    case MUSTER_EVENT_LINK: report_.reconnects = statistics().reconnects - earlier_reconnects_; break;
    case MUSTER_EVENT_ENDED: return note_ending(event.as.ended);
    case MUSTER_EVENT_CHAT: let_computer_hear(event.as.chat); break;
    case MUSTER_EVENT_NEXT_MATCH: forget_match(); break;
    case MUSTER_EVENT_CLOSED: note_closed(event.as.closed); break;
    default: break;
  }
  return {};
}

Result<> Peer::build(const muster_launch& launch) {
  if (!protocol::parse_into(launch_, view_of(launch.message, launch.message_size)))
    return fail("the launch does not parse");
  report_.settings = launch_.settings();
  if (report_.feed != MUSTER_FEED_LOCKSTEP) view_ = game_.make_view();
  if (report_.feed != MUSTER_FEED_RECORDS) {
    auto simulation = game_.launch(launch_);
    if (!simulation) return pass_on(simulation);
    simulation_ = std::move(*simulation);
    muster_client_report_checksum(client_.get(), 0, raw(simulation_->checksum()));
  }
  return {};
}

Result<> Peer::load(const muster_snapshot& snapshot) {
  if (simulation_) {
    if (auto loaded = simulation_->load(view_of(snapshot.state, snapshot.state_size)); !loaded) return loaded;
    simulation_->set_tick(snapshot.tick);
    if (simulation_->checksum() != Checksum{snapshot.checksum} || simulation_->tick() != snapshot.tick) {
      return fail("the snapshot of tick {} does not have the checksum that the server gives for it",
                  snapshot.tick);
    }
    report_.checksum = simulation_->checksum();
  }
  if (auto loaded = view_ ? load_view(snapshot) : Result<>{}; !loaded) return loaded;
  if (!report_.first_tick) {
    report_.first_tick = snapshot.tick;
    following_since_ = options_.now();
    bytes_before_following_ = statistics().bytes_received;
  } else if (!report_.in_step) {
    ++report_.repairs;
  }
  report_.tick = snapshot.tick;
  report_.in_step = true;
  if (!report_.seat) return {};
  note_applied(snapshot.last_orders[raw(*report_.seat)]);
  if (!options_.computer || computer_) return {};
  auto computer = simulation_ ? simulation_->make_computer(*report_.seat, *options_.computer)
                              : view_->make_computer(launch_, *report_.seat, *options_.computer);
  if (!computer) return pass_on(computer);
  computer_ = std::move(*computer);
  return {};
}

Result<> Peer::load_view(const muster_snapshot& snapshot) {
  if (auto loaded = view_->load(view_of(snapshot.keyframe, snapshot.keyframe_size)); !loaded) return loaded;
  report_.view_checksum = view_->checksum();
  if (report_.view_checksum == Checksum{snapshot.keyframe_checksum}) return {};
  return fail("the keyframe of tick {} does not have the checksum that the server gives for it",
              snapshot.tick);
}

Result<> Peer::step(const muster_frame& frame) {
  std::vector<protocol::OrderView> orders;
  for (const muster_order& order : std::span(frame.orders, frame.order_count))
    orders.push_back({Seat{order.seat}, view_of(order.payload, order.payload_size)});
  note_applied(frame.last_order);
  simulation_->step(orders);
  if (frame.tick == options_.corrupt_at) simulation_->corrupt();

  report_.tick = frame.tick;
  report_.checksum = simulation_->checksum();
  report_.in_step = report_.checksum == Checksum{frame.checksum};
  if (report_.in_step && frame.last == 0) play_on();
  return checked(muster_client_report_checksum(client_.get(), frame.tick, raw(*report_.checksum)));
}

Result<> Peer::apply(const muster_update& update) {
  const bool applied = view_->apply(view_of(update.records, update.records_size)).has_value();
  const bool due_to_be_corrupted = report_.tick < options_.corrupt_at && options_.corrupt_at <= update.tick;
  if (applied && due_to_be_corrupted) view_->corrupt();
  // Records that cannot be read are mended as a wrong view is.
  report_.view_checksum = applied ? view_->checksum() : Checksum{~update.checksum};
  const bool agrees = report_.view_checksum == Checksum{update.checksum};
  if (simulation_) {
    check_rounds(agrees);
    return {};
  }
  note_applied(update.last_order);
  report_.tick = update.tick;
  report_.in_step = agrees;
  if (agrees && update.last == 0) play_on();
  return checked(muster_client_report_checksum(client_.get(), update.tick, raw(*report_.view_checksum)));
}

void Peer::check_rounds(bool view_agrees) {
  ++report_.round_checks;
  const std::vector<std::string> differences = view_agrees
                                                   ? view_->check_rounds(*simulation_)
                                                   : std::vector<std::string>{"the view's checksum is wrong"};
  if (differences.empty() || report_.round_mismatches++ > 0) return;
  report_.first_round_mismatch = fmt::format("at tick {}, {}", report_.tick, differences.front());
}

void Peer::note_desync(const muster_desync& desync) {
  ++report_.desyncs;
  if (!report_.first_desync_tick) report_.first_desync_tick = desync.tick;
  if (!simulation_) return;
  const Bytes state = simulation_->snapshot();
  muster_client_report_state(client_.get(), state.data(), state.size());
}

void Peer::play_on() {
  if (options_.follow_ticks && report_.tick >= std::uint64_t{*report_.first_tick} + *options_.follow_ticks) {
    if (pending_.empty()) leave();
    return;
  }
  if (!computer_) return;
  for (const Bytes& payload : computer_->think()) {
    // The client has closed or is choked. The events that follow say which, and the next turn tries again.
    if (!submit(payload)) break;
  }
  pass_on_news();
}

void Peer::pass_on_news() {
  const protocol::ComputerNews news = computer_->take_news();
  report_.stopped = computer_->stopped();
  for (const protocol::Remark& remark : news.remarks) {
    // Chat is lost with the link, like anybody's.
    if (!say(remark.text, remark.to_team)) break;
  }
  if (options_.on_log) std::ranges::for_each(news.log, options_.on_log);
}

void Peer::let_computer_hear(const muster_chat& chat) {
  const bool to_team = chat.audience == MUSTER_AUDIENCE_TEAM;
  if (!computer_ || chat.seat < 0 || chat.seat >= launch_.settings().seats_size()) return;
  const Seat speaker{static_cast<std::uint32_t>(chat.seat)};
  if (speaker != report_.seat && (to_team || chat.audience == MUSTER_AUDIENCE_ALL))
    computer_->hear({speaker, chat.text, to_team});
}

void Peer::note_applied(OrderSequence through) {
  for (; !pending_.empty() && pending_.front().sequence <= through; pending_.pop_front()) {
    report_.order_delay.add(options_.now() - pending_.front().submitted);
    ++report_.orders_applied;
  }
}

Result<> Peer::note_ending(const muster_ended& ended) {
  if (!protocol::parse_into(ending_, view_of(ended.message, ended.message_size)))
    return fail("the ending does not parse");
  report_.ended = {ended.tick, ended.reason, ended.winner, nullptr, 0, nullptr, 0};
  stop_following();
  if (!options_.stays_after_end) leave();
  return {};
}

void Peer::note_closed(const muster_closed& closed) {
  if (!leaving_ && !report_.ended) report_.failure = Error{closed.text};
  leave();
  finished_ = true;
}

muster_statistics Peer::statistics() const {
  muster_statistics statistics{};
  statistics.size = sizeof statistics;
  muster_client_statistics(client_.get(), &statistics);
  return statistics;
}

Result<> Peer::checked(muster_status status) const {
  if (status != MUSTER_OK) return fail("{}", muster_client_error(client_.get()));
  return {};
}

}  // namespace muster::client
