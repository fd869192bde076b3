#include "cli/join/local_page.hpp"

#include <algorithm>
#include <utility>

#include <muster_lobby.h>

#include "protocol/wire.hpp"

namespace muster::cli {
namespace {

// A refusal comes with its order's frame, so only the latest need their numbers.
constexpr std::size_t max_orders_remembered = 65'536;

v1::Joined message_of(const muster_joined& joined) {
  v1::Joined message;
  message.set_room(joined.room);
  message.set_match_id(joined.match_id);
  message.set_open_seats(joined.open_seats);
  message.set_delay_s(joined.delay_s);
  message.set_feed(v1::FEED_RECORDS);
  if (joined.seat != MUSTER_NONE) message.set_seat(static_cast<std::uint32_t>(joined.seat));
  if (joined.view_team != MUSTER_NONE) message.set_view_team(static_cast<std::uint32_t>(joined.view_team));
  return message;
}

// Any other reason might have the page try again, although the client has gone for good.
v1::Goodbye::Reason goodbye_for(const muster_closed& closed) {
  if (closed.server_reason == v1::Goodbye::REASON_KICKED) return v1::Goodbye::REASON_KICKED;
  return closed.server_reason == v1::Goodbye::REASON_BANNED ? v1::Goodbye::REASON_BANNED
                                                            : v1::Goodbye::REASON_ROOM_CLOSED;
}

}  // namespace

class LocalPage::Handler final : public web::SocketHandler {
 public:
  Handler(LocalPage& page, const web::Socket* socket) : page_(page), socket_(socket) {}

  void on_message(Instant /*now*/, BytesView message) override {
    if (page_.socket_.get() != socket_) return;
    if (const auto parsed = protocol::parse<v1::FromPage>(message)) {
      page_.receive(*parsed);
    } else {
      page_.say_goodbye(v1::Goodbye::REASON_BAD_MESSAGE, "a message is not a valid muster.v1.FromPage");
    }
  }

  void on_lost(Instant /*now*/) override {
    if (page_.socket_.get() == socket_) page_.say_goodbye(v1::Goodbye::REASON_UNSPECIFIED, "");
  }

 private:
  LocalPage& page_;
  const web::Socket* socket_;
};

std::unique_ptr<web::SocketHandler> LocalPage::connect(std::shared_ptr<web::Socket> socket) {
  say_goodbye(v1::Goodbye::REASON_REPLACED, "the match has been opened in another tab");
  socket_ = std::move(socket);
  return std::make_unique<Handler>(*this, socket_.get());
}

std::vector<web::RoomListing> LocalPage::listing() const {
  if (!launch_) return {};
  return {{joined_->room(), joined_->match_id(), launch_, 0, 0, true, false, peer_->report().tick}};
}

void LocalPage::receive(const v1::FromPage& message) {
  if (message.has_join() && stage_ == Stage::greeting) take_join(message.join());
  if (message.has_lobby_request()) send(lobby_.relay(message.lobby_request(), peer_->client()));
  if (message.has_order() && stage_ > Stage::wants_joined) take_order(message.order());
  if (message.has_desync() && message.desync().feed_number() == feed_ && stage_ == Stage::following)
    stage_ = Stage::wants_snapshot;
  if (message.has_say()) {
    const v1::Say& say = message.say();
    const muster_audience others = say.to_watchers() ? MUSTER_AUDIENCE_WATCHERS : MUSTER_AUDIENCE_ALL;
    if (muster_client_say(peer_->client(), say.text().c_str(),
                          say.to_team() ? MUSTER_AUDIENCE_TEAM : others) != MUSTER_OK)
      notify(muster_client_error(peer_->client()));
  }
  catch_up();
}

// As on a server, the room's name alone leads to its newest match.
void LocalPage::take_join(const v1::Join& join) {
  request_ = join;
  stage_ = Stage::wants_joined;
  if (join.match_id().empty() && lobby_.rematch_open())
    moving_on_ = muster_client_rematch(peer_->client(), nullptr) == MUSTER_OK;
}

void LocalPage::forget_match() {
  // A page that is still in the old match has been told of the rematch, and comes back by itself.
  if (stage_ > Stage::wants_joined) stage_ = Stage::greeting;
  moving_on_ = false;
  lobby_.forget_room();
  lobby_.forget_chat();
  recorder_.reset();
  joined_.reset();
  launch_.reset();
  ending_.reset();
  given_.clear();
  last_given_ = 0;
  last_applied_ = 0;
  update_.Clear();
  ping_.clear_seats();
}

void LocalPage::take_order(const v1::Order& order) {
  if (order.sequence() <= last_given_) return;
  last_given_ = order.sequence();
  const auto submitted = peer_->submit(order.payload());
  if (!submitted) {
    refuse(order.sequence(), submitted.error().message);
    return;
  }
  if (given_.size() == max_orders_remembered) given_.pop_front();
  given_.push_back({order.sequence(), *submitted});
}

void LocalPage::before(const muster_event& event) {
  if (event.type == MUSTER_EVENT_NEXT_MATCH) forget_match();
  if (event.type != MUSTER_EVENT_SNAPSHOT) return;
  recorder_.reset();
  stage_ = std::min(stage_, Stage::wants_snapshot);
}

void LocalPage::after(const muster_event& event) {
  const auto& as = event.as;
  switch (event.type) {
    case MUSTER_EVENT_JOINED:
      joined_ = message_of(as.joined);
      lobby_.forget_room();
      stage_ = std::min(stage_, Stage::wants_joined);
      break;
    case MUSTER_EVENT_ROOM:
      if (const auto room = lobby_.note(as.room); stage_ > Stage::wants_joined) send(room);
      break;
    case MUSTER_EVENT_ANSWER: send(lobby_.note(as.answer)); break;
    case MUSTER_EVENT_LAUNCH: launch_ = std::make_shared<v1::Launch>(peer_->launch()); break;
    case MUSTER_EVENT_SNAPSHOT:
      presence_.assign(as.snapshot.presence, as.snapshot.presence + as.snapshot.seat_count);
      if (joined_->has_seat()) note_tick(as.snapshot.last_orders[joined_->seat()], {});
      break;
    case MUSTER_EVENT_FRAME: after_frame(event); break;
    case MUSTER_EVENT_UPDATE:
      if (peer_->simulation() != nullptr) break;
      note_tick(as.update.last_order, {as.update.presence_changes, as.update.presence_change_count});
      make_update(Bytes(view_of(as.update.records, as.update.records_size)), Checksum{as.update.checksum},
                  as.update.last != 0);
      break;
    case MUSTER_EVENT_ENDED: send_ending(as.ended); break;
    case MUSTER_EVENT_ORDER_REFUSED:
      if (const auto given = std::ranges::find(given_, as.order_refused.sequence, &Given::on_wire);
          given != given_.end())
        refuse(given->on_page, as.order_refused.text);
      break;
    case MUSTER_EVENT_LAG:
      ping_.clear_seats();
      for (const muster_seat_link& seat : std::span(as.lag.seats, as.lag.seat_count)) {
        v1::SeatLink& link = *ping_.add_seats();
        link.set_sync(static_cast<v1::SeatLink::Sync>(seat.sync));
        link.set_ticks_behind(seat.ticks_behind);
        link.set_ping_ms(seat.ping_ms);
      }
      break;
    case MUSTER_EVENT_CHAT:
      if (const v1::ToPage& line = lobby_.note(as.chat); stage_ > Stage::wants_joined) send(line);
      break;
    case MUSTER_EVENT_LINK:
      notify(as.link.up != 0 ? "Connected again." : fmt::format("Reconnecting: {}.", as.link.text));
      break;
    case MUSTER_EVENT_CLOSED:
      say_goodbye(goodbye_for(as.closed), ending_ ? "the match is over" : as.closed.text);
      break;
    default: break;
  }
  catch_up();
}

void LocalPage::advance(Instant now) {
  catch_up();
  if (stage_ == Stage::greeting || now < next_ping_) return;
  next_ping_ = now + ping_interval;
  ping_.set_number(ping_.number() + 1);
  // The client library keeps them from here on.
  ping_.set_last_logged_order(last_given_);
  v1::ToPage message;
  *message.mutable_ping() = ping_;
  send(message);
}

// Sends the page whatever it is still waiting for and the peer now has.
void LocalPage::catch_up() {
  v1::ToPage message;
  if (stage_ == Stage::wants_joined && joined_ && !moving_on_) {
    *message.mutable_joined() = *joined_;
    message.mutable_joined()->set_last_order(last_given_);
    if (const auto team = view_team()) message.mutable_joined()->set_view_team(*team);
    send(message);
    send(lobby_.room());
    for (const v1::ToPage& line : lobby_.chat()) send(line);
    stage_ =
        request_.match_id() == joined_->match_id() && launch_ ? Stage::wants_snapshot : Stage::wants_launch;
  }
  if (stage_ == Stage::wants_launch && launch_) {
    *message.mutable_launch() = *launch_;
    message.mutable_launch()->clear_content();
    send(message);
    stage_ = Stage::wants_snapshot;
  }
  if (stage_ == Stage::wants_snapshot && peer_->report().in_step && socket_->backlog() < max_backlog / 2)
    send_snapshot();
}

void LocalPage::refuse(OrderSequence on_page, const std::string& why) {
  v1::ToPage message;
  message.mutable_order_refused()->set_sequence(on_page);
  message.mutable_order_refused()->set_text(why);
  send(message);
}

void LocalPage::notify(const std::string& text) {
  v1::ToPage message;
  message.mutable_chat()->set_audience(v1::Chat::AUDIENCE_NOTICE);
  message.mutable_chat()->set_text(text);
  if (stage_ > Stage::wants_joined) send(message);
}

void LocalPage::say_goodbye(v1::Goodbye::Reason reason, const std::string& text) {
  v1::ToPage message;
  message.mutable_goodbye()->set_reason(reason);
  message.mutable_goodbye()->set_text(text);
  send(message);
  if (socket_) std::exchange(socket_, nullptr)->close();
  stage_ = Stage::greeting;
  recorder_.reset();
  lobby_.forget_page();
}

void LocalPage::send(const std::optional<v1::ToPage>& message) {
  if (message) send(*message);
}

void LocalPage::send(const v1::ToPage& message) {
  if (socket_) socket_->send(message.SerializeAsString());
}

}  // namespace muster::cli
