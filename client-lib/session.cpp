#include "client-lib/session.hpp"

#include <algorithm>
#include <utility>

#include "protocol/v1/datagram.pb.h"

namespace muster::client {
namespace {

using namespace std::chrono_literals;

// New orders leave at once, but a large backlog in bursts that a link can bear.
constexpr Duration fresh_order_interval = 2ms;
// Under a tick, so that an order whose datagram is lost often still makes the same frame.
constexpr Duration repeat_interval = 16ms;
constexpr Duration acknowledgement_interval = 10ms;
// After this much silence only keep-alives are sent; and a caller that was away for longer is not
// allowed to blame the server for it.
constexpr Duration a_while = 1s;

tl::unexpected<Failure> not_now(std::string why) {
  return tl::unexpected(Failure{MUSTER_ERROR_STATE, std::move(why)});
}

}  // namespace

Session::Session(Instant now, SessionPlan plan, const protocol::Identity& identity,
                 protocol::Transport& transport)
    : plan_(std::move(plan)),
      tls_(protocol::Side::client, identity),
      transport_(transport),
      last_advanced_(now),
      last_heard_(now) {}

void Session::on_connected(Instant now, LinkId link, std::string_view /*address*/) {
  if (closed_) {
    transport_.close(link);
    return;
  }
  last_heard_ = now;
  link_.emplace(tls_, transport_, link, plan_.pin);
}

void Session::on_packet(Instant now, LinkId /*link*/, protocol::Channel channel, BytesView packet) {
  if (closed_ || !link_) return;
  const auto received =
      channel == protocol::Channel::reliable ? receive_reliable(now, packet) : receive_datagram(now, packet);
  if (received) return;
  if (link_->pin_broken()) {
    close({MUSTER_CLOSE_SERVER_KEY_CHANGED,
           fmt::format(
               "the key of server {} has changed: expected {}, found {}. Somebody may be posing as it. {}",
               plan_.server, plan_.pin->hex(), link_->peer()->hex(), plan_.pin_advice)});
  } else {
    close_for_fault(received.error());
  }
}

void Session::on_lost(Instant /*now*/, LinkId /*link*/) {
  if (link_) {
    close({MUSTER_CLOSE_LINK_LOST, fmt::format("the link to {} was lost", plan_.server)});
  } else {
    close({MUSTER_CLOSE_UNREACHABLE,
           fmt::format("no answer from {}; check that the server runs there and that its UDP port is open",
                       plan_.server)});
  }
}

Result<> Session::receive_reliable(Instant now, BytesView packet) {
  const bool was_established = link_->established();
  if (auto received = link_->receive_reliable(packet); !received) return received;
  if (link_->established() && !was_established) {
    v1::ClientMessage message;
    *message.mutable_hello() = plan_.hello;
    link_->send_message(message);
    *message.mutable_join() = plan_.join;
    link_->send_message(message);
  }
  while (!closed_) {
    const auto message = link_->messages().next<v1::ServerMessage>();
    if (!message) return pass_on(message);
    if (!*message) break;
    last_heard_ = now;
    if (events_.size() >= max_queued_events) return fail("over {} events are waiting", max_queued_events);
    if (auto handled = handle(**message); !handled) return handled;
  }
  return {};
}

Result<> Session::handle(const v1::ServerMessage& message) {
  switch (message.body_case()) {
    case v1::ServerMessage::kWelcome:
      if (const auto remember = std::exchange(plan_.remember_key, {})) {
        if (const auto kept = remember(*link_->peer()); !kept)
          close({MUSTER_CLOSE_SYSTEM_ERROR, kept.error().message});
      }
      break;
    case v1::ServerMessage::kGoodbye:
      close({MUSTER_CLOSE_BY_SERVER, message.goodbye().text(), message.goodbye().reason()});
      break;
    case v1::ServerMessage::kJoined:
      if (joined_ || message.joined().seat() >= protocol::max_seats) return fail("Joined is out of place");
      joined_ = message.joined();
      last_order_ = joined_->last_order();
      events_.emplace_back(Joined{*joined_, link_->peer()->hex()});
      break;
    case v1::ServerMessage::kBulkChunk: return handle_chunk(message.bulk_chunk());
    case v1::ServerMessage::kOrderRefused: events_.emplace_back(message.order_refused()); break;
    // From a later release, which expects to be passed over.
    case v1::ServerMessage::BODY_NOT_SET: break;
  }
  return {};
}

Result<> Session::handle_chunk(const v1::BulkChunk& chunk) {
  auto whole = bulk_.receive(chunk);
  if (!whole) return pass_on(whole);
  if (*whole && download_) {
    // Small files come many at a time, and must not count as piling up.
    auto opened = open_bulk(**whole);
    if (!opened) return pass_on(opened);
    if (*opened) events_.emplace_back(std::move(**opened));
  } else if (*whole) {
    const auto is_bulk = [](const auto& queued) { return std::holds_alternative<PackedBulk>(queued); };
    if (std::ranges::count_if(events_, is_bulk) >= max_queued_bulks)
      return fail("bulk transfers are piling up");
    events_.emplace_back(PackedBulk{std::move(**whole)});
  }
  v1::ClientMessage message;
  *message.mutable_bulk_receipt() = bulk_.receipt();
  link_->send_message(message);
  return {};
}

Result<> Session::receive_datagram(Instant now, BytesView packet) {
  const auto plaintext = link_->open_datagram(packet);
  if (!plaintext) return {};  // Anybody could have sent it.
  last_heard_ = now;
  const auto datagram = protocol::parse<v1::ServerDatagram>(*plaintext);
  if (!datagram) return fail("a datagram is not a valid muster.v1.ServerDatagram");
  if (!orders_.acknowledge(datagram->orders_received()))
    return fail("it acknowledges orders that were never sent");
  if (follower_) follower_->receive(FeedId{datagram->feed()}, {datagram->offset(), datagram->frames()});
  return {};
}

std::optional<Event> Session::next_event() {
  if (finished_) return std::nullopt;
  // What arrived before the link closed is still handed out, unless it is the cause.
  if (!leaving_until_ && (!closed_ || closed_->reason != MUSTER_CLOSE_PROTOCOL_ERROR)) {
    auto event = next_open_event();
    if (event && *event) return std::move(*event);
    if (!event) close_for_fault(event.error());
  }
  if (!closed_) return std::nullopt;
  finished_ = true;
  return *closed_;
}

Result<std::optional<Event>> Session::next_open_event() {
  while (!events_.empty()) {
    auto queued = std::move(events_.front());
    events_.pop_front();
    if (Event* event = std::get_if<Event>(&queued)) return std::move(*event);
    if (auto opened = open_bulk(std::get<PackedBulk>(queued).bytes); !opened || *opened) return opened;
  }
  if (!follower_) return std::nullopt;
  return follower_->next_event();
}

Result<std::optional<Event>> Session::open_bulk(BytesView packed) {
  auto bulk = protocol::unpack(packed);
  if (!bulk) return pass_on(bulk);
  const auto finish = [this] { return finish_download(); };
  if (bulk->has_offer()) return begin_download(std::move(*bulk->mutable_offer())).map(finish);
  if (bulk->has_content()) {
    if (!download_) return fail("it sends content that was not asked for");
    return download_->receive(std::move(*bulk->mutable_content()->mutable_data())).map(finish);
  }
  if (!bulk->has_snapshot()) return std::nullopt;
  if (static_cast<std::size_t>(bulk->snapshot().last_orders_size()) != seat_count_) {
    return fail("a snapshot does not fit the launch");
  }
  follower_.emplace(bulk->snapshot());
  return std::move(*bulk->mutable_snapshot());
}

Result<> Session::begin_download(v1::LaunchOffer offer) {
  const auto seats = static_cast<std::size_t>(offer.launch().settings().seats_size());
  if (!joined_ || download_ || seat_count_ || seats > protocol::max_seats || joined_->seat() >= seats) {
    return fail("a launch is out of place, or lacks this seat");
  }
  auto download = LaunchDownload::begin(std::move(offer), plan_.cache);
  if (!download) return pass_on(download);
  download_ = std::move(*download);
  v1::ClientMessage message;
  *message.mutable_content_request() = download_->request();
  if (!closed_) link_->send_message(message);
  return {};
}

// The launch, once all its content is here.
std::optional<Event> Session::finish_download() {
  if (!download_->complete()) return std::nullopt;
  v1::Launch launch = download_->take();
  download_.reset();
  seat_count_ = static_cast<std::size_t>(launch.settings().seats_size());
  return launch;
}

void Session::finish_event() {
  if (follower_) finished_with_ = {.feed = follower_->feed(), .tick = follower_->tick()};
}

Progress Session::progress() const {
  Progress progress = finished_with_;
  if (follower_ && follower_->feed() == progress.feed) progress.bytes_received = follower_->bytes_received();
  return progress;
}

Outcome<OrderSequence> Session::submit(BytesView payload) {
  if (payload.size() > protocol::max_order_bytes) {
    return tl::unexpected(
        Failure{MUSTER_ERROR_ARGUMENT, fmt::format("an order of {} bytes is over the limit of {}",
                                                   payload.size(), protocol::max_order_bytes)});
  }
  if (closed_ || leaving_until_) return not_now("the client is closed");
  if (!follower_) return not_now("the match has not begun");
  if (!joined_->has_seat()) return not_now("a watcher cannot give orders");
  if (follower_->over()) return not_now("the match is over");
  if (orders_.unacknowledged_bytes() + payload.size() > max_unsent_order_bytes) {
    return tl::unexpected(Failure{MUSTER_ERROR_QUEUE_FULL, "1 MiB of orders is waiting for the server"});
  }
  v1::Order order;
  order.set_sequence(++last_order_);
  order.set_payload(Bytes(payload));
  orders_.append(protocol::as_record(order));
  return last_order_;
}

Outcome<> Session::report_checksum(Tick tick, Checksum checksum) {
  if (!follower_ || tick != follower_->tick()) {
    return not_now(fmt::format("tick {} is not that of the last frame or snapshot", tick));
  }
  if (const auto desync = follower_->check(checksum)) {
    events_.emplace_front(*desync);
    v1::ClientMessage message;
    message.mutable_desync()->set_feed(raw(follower_->feed()));
    message.mutable_desync()->set_tick(tick);
    message.mutable_desync()->set_checksum(raw(checksum));
    link_->send_message(message);
  }
  return {};
}

void Session::leave(Instant now) {
  if (leaving_until_) return;
  leaving_until_ = now + max_leaving_time;
  if (closed_ || !link_ || !link_->established()) {
    close({});
    return;
  }
  // The server answers by dropping the link.
  v1::ClientMessage message;
  message.mutable_leave();
  link_->send_message(message);
}

void Session::advance(Instant now) {
  if (closed_) return;
  if (const Duration away = now - std::exchange(last_advanced_, now); away > a_while) {
    last_heard_ = std::min(now, last_heard_ + away);
  }
  if (leaving_until_ && now >= *leaving_until_) {
    close({});
  } else if (now - last_heard_ >= max_silence) {
    close({MUSTER_CLOSE_LINK_LOST,
           fmt::format("{} has been silent for {} s", plan_.server, in_seconds(max_silence))});
  } else if (link_ && link_->used_up()) {
    close({MUSTER_CLOSE_LINK_LOST, "the link's keys are used up; join again"});
  } else if (now >= next_send()) {
    send_datagrams(now);
  }
}

Instant Session::next_deadline() const {
  if (closed_) return never;
  return std::min({next_send(), leaving_until_.value_or(never),
                   last_advanced_ + Duration{protocol::keep_alive_interval}});
}

Instant Session::next_send() const {
  if (!joined_ || leaving_until_) return never;
  if (last_sent_ - last_heard_ < a_while) {
    if (orders_.has_unsent()) return last_sent_ + fresh_order_interval;
    if (progress() != reported_) return last_sent_ + acknowledgement_interval;
    if (orders_.unacknowledged_bytes() > 0) return last_sent_ + repeat_interval;
  }
  return last_sent_ + protocol::keep_alive_interval;
}

void Session::send_datagrams(Instant now) {
  last_sent_ = now;
  reported_ = progress();
  v1::ClientDatagram datagram;
  datagram.set_feed(raw(reported_.feed));
  datagram.set_frames_received(reported_.bytes_received);
  datagram.set_tick(reported_.tick);
  datagram.set_last_order(last_order_);
  std::vector<protocol::Segment> round = orders_.next_round();
  if (round.empty()) round.emplace_back();
  for (const protocol::Segment& segment : round) {
    datagram.set_offset(segment.offset);
    datagram.set_orders(Bytes(segment.bytes));
    link_->send_datagram(datagram.SerializeAsString());
  }
}

void Session::close(Closed why) {
  if (closed_) return;
  // However the link goes after a goodbye, it went as asked.
  closed_ = leaving_until_ ? Closed{MUSTER_CLOSE_LEFT, "left the server"} : std::move(why);
  if (link_) transport_.close(link_->id());
}

void Session::close_for_fault(const Error& error) {
  close({MUSTER_CLOSE_PROTOCOL_ERROR,
         fmt::format("the exchange with {} broke down: {}", plan_.server, error.message)});
}

}  // namespace muster::client
