#include "cli/local_page.hpp"

#include <algorithm>
#include <utility>

#include <muster_lobby.h>

#include "protocol/wire.hpp"

namespace muster::cli {
namespace {

constexpr std::size_t max_chat_kept = 50;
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

v1::Chat message_of(const muster_chat& chat, std::uint32_t number) {
  v1::Chat message;
  message.set_number(number);
  message.set_name(chat.name);
  message.set_text(chat.text);
  message.set_audience(static_cast<v1::Chat::Audience>(chat.audience));
  if (chat.seat != MUSTER_NONE) message.set_seat(static_cast<std::uint32_t>(chat.seat));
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
  recorder_.reset();
  joined_.reset();
  launch_.reset();
  ending_.reset();
  chat_.clear();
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

void LocalPage::after_frame(const muster_event& event) {
  const auto& frame = event.as.frame;
  note_tick(frame.last_order, {frame.presence_changes, frame.presence_change_count});
  if (stage_ != Stage::following) return;
  recorder_->observe();
  if (frame.tick % protocol::ticks_per_update == 0 || frame.last != 0) {
    Bytes records = recorder_->take_records();
    make_update(std::move(records), recorder_->checksum(), frame.last != 0);
  }
}

void LocalPage::after(const muster_event& event) {
  const auto& as = event.as;
  v1::ToPage message;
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
      *message.mutable_chat() =
          chat_.emplace_back(message_of(as.chat, chat_.empty() ? 1 : chat_.back().number() + 1));
      if (chat_.size() > max_chat_kept) chat_.pop_front();
      if (stage_ > Stage::wants_joined) send(message);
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

void LocalPage::note_tick(OrderSequence last_order, std::span<const muster_presence_change> changes) {
  const auto applied = std::ranges::upper_bound(given_, last_order, {}, &Given::on_wire);
  if (applied != given_.begin()) last_applied_ = std::prev(applied)->on_page;
  for (const auto& [seat, presence] : changes) {
    presence_[seat] = presence;
    v1::PresenceChange& change = *update_.add_presence_changes();
    change.set_seat(seat);
    change.set_presence(static_cast<v1::Presence>(presence));
  }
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
    for (const v1::Chat& chat : chat_) {
      *message.mutable_chat() = chat;
      send(message);
    }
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

void LocalPage::send_snapshot() {
  v1::ToPage message;
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_feed_number(++feed_);
  snapshot.set_tick(peer_->report().tick);
  snapshot.mutable_presence()->Add(presence_.begin(), presence_.end());
  write_last_orders(*snapshot.mutable_last_orders());
  if (ending_) *snapshot.mutable_ending() = *ending_;
  v1::Keyframe& keyframe = *snapshot.mutable_keyframe();
  keyframe.set_tick(snapshot.tick());
  if (const protocol::Simulation* simulation = peer_->simulation()) {
    const std::optional<std::uint32_t> team = view_team();
    recorder_ = simulation->record(
        team ? protocol::Viewpoint{protocol::Viewpoint::Kind::team, *team} : protocol::Viewpoint{}, {});
    keyframe.set_view(recorder_->keyframe());
    keyframe.set_checksum(raw(recorder_->checksum()));
  } else {
    keyframe.set_view(peer_->view()->keyframe());
    keyframe.set_checksum(raw(peer_->view()->checksum()));
  }
  send(message);
  update_.Clear();
  stage_ = Stage::following;
}

// The last one waits for the event that tells the ending.
void LocalPage::make_update(Bytes records, Checksum checksum, bool last) {
  update_.set_tick(peer_->report().tick);
  update_.set_records(std::move(records));
  update_.set_checksum(raw(checksum));
  write_last_orders(*update_.mutable_last_orders());
  if (!last) send_update();
}

void LocalPage::send_update() {
  v1::ToPage message;
  *message.mutable_update() = std::exchange(update_, {});
  if (stage_ != Stage::following) return;
  send(message);
  if (socket_->backlog() > max_backlog) stage_ = Stage::wants_snapshot;
}

void LocalPage::send_ending(const muster_ended& ended) {
  ending_.emplace().set_reason(static_cast<v1::Ending::Reason>(ended.reason));
  *ending_->mutable_standing() = peer_->standing();
  if (ended.winner != MUSTER_NONE)
    ending_->mutable_standing()->set_winner(static_cast<std::uint32_t>(ended.winner));
  *update_.mutable_ending() = *ending_;
  if (update_.tick() == ended.tick) {
    send_update();
  } else {
    stage_ = std::min(stage_, Stage::wants_snapshot);
  }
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

std::optional<std::uint32_t> LocalPage::view_team() const {
  if (peer_->report().feed == MUSTER_FEED_RECORDS)
    return joined_->has_view_team() ? std::optional(joined_->view_team()) : std::nullopt;
  if (!launch_ || request_.everything()) return std::nullopt;
  const auto& seats = launch_->settings().seats();
  if (request_.has_team() && std::ranges::count(seats, request_.team(), &v1::SeatSettings::team) > 0)
    return request_.team();
  return joined_->has_seat() ? std::optional(seats[static_cast<int>(joined_->seat())].team()) : std::nullopt;
}

void LocalPage::write_last_orders(google::protobuf::RepeatedField<std::uint32_t>& last_orders) const {
  last_orders.Resize(static_cast<int>(presence_.size()), 0);
  if (joined_->has_seat()) last_orders[static_cast<int>(joined_->seat())] = last_applied_;
}

}  // namespace muster::cli
