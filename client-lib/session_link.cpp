// The part of Session that keeps a link to the server: greeting, silence, coming back, and leaving.
#include <algorithm>
#include <utility>

#include "client-lib/session.hpp"

namespace muster::client {
namespace {

// A caller that has not polled for longer is not allowed to blame the server for it.
constexpr Duration max_time_between_polls = std::chrono::seconds(1);

}  // namespace

void Session::on_connected(Instant now, LinkId link, std::string_view /*address*/) {
  if (closed_) {
    transport_.close(link);
    return;
  }
  last_heard_ = now;
  if (connection_) give_up_requests();
  connection_.emplace(tls_, transport_, link, plan_.pin);
  // Feeds are numbered afresh on a restarted server.
  std::erase_if(events_, [](const auto& queued) { return std::holds_alternative<PackedBulk>(queued); });
  if (follower_) follower_->detach();
  asked_.reset();
  finished_with_ = {};
}

void Session::on_packet(Instant now, LinkId /*link*/, protocol::Channel channel, BytesView packet) {
  if (closed_ || !connection_ || connection_->lost) return;
  if (channel == protocol::Channel::unreliable) {
    if (const auto received = receive_datagram(now, packet); !received) close(breakdown(received.error()));
    return;
  }
  protocol::SecureLink& link = connection_->link;
  const bool was_established = link.established();
  const auto decrypted = link.receive_reliable(packet);
  if (link.pin_broken()) {
    close({MUSTER_CLOSE_SERVER_KEY_CHANGED,
           fmt::format(
               "the key of server {} has changed: expected {}, found {}. Somebody may be posing as it. {}",
               plan_.server, plan_.pin->hex(), link.peer()->hex(), plan_.pin_advice)});
  } else if (!decrypted) {
    // Anybody on the path can break TLS's stream, so that is no reason to give the match up.
    lose_link(now, breakdown(decrypted.error()));
  } else {
    if (link.established() && !was_established) greet();
    if (const auto received = receive_messages(now); !received) close(breakdown(received.error()));
  }
}

void Session::greet() {
  v1::ClientMessage message;
  *message.mutable_hello() = plan_.hello;
  send(message);
  v1::Join& join = *message.mutable_join() = plan_.join;
  if (joined_) join.set_room(joined_->room());
  if (launched_) {
    join.set_match_id(joined_->match_id());
    join.set_role(joined_->has_seat() ? v1::Join::ROLE_PLAYER : v1::Join::ROLE_WATCHER);
    join.set_feed(joined_->feed());
    join.clear_create();
    join.clear_options();
  }
  if (follower_ && terms().relayed() && !follower_->desynced()) {
    join.mutable_held()->set_epoch(follower_->epoch());
    join.mutable_held()->set_tick(follower_->newest_tick());
  }
  if (!plan_.browses) send(message);
  for (const v1::LobbyRequest& waiting : unanswered_) {
    *message.mutable_lobby_request() = waiting;
    send(message);
  }
}

void Session::on_lost(Instant now, LinkId /*link*/) {
  if (moving_ && connection_->lost) return;
  if (connection_) {
    lose_link(now, {MUSTER_CLOSE_LINK_LOST, fmt::format("the link to {} was lost", plan_.server)});
  } else {
    close({MUSTER_CLOSE_UNREACHABLE,
           fmt::format("no answer from {}; check that the server runs there and that its UDP port is open",
                       plan_.server)});
  }
}

bool Session::reconnects_itself() const {
  const bool has_the_ending = follower_ && follower_->over() && !follower_->desynced();
  return plan_.reconnect_for && joined_ && !closed_ && !leaving_until_ && !has_the_ending;
}

bool Session::wants_link(Instant now) const {
  if (moving_) return connection_->lost && !closed_ && !leaving_until_;
  if (!reconnects_itself()) return false;
  return connection_->lost ||
         now - last_heard_ >= (connection_->joined ? silence_of_a_lost_link : silence_of_a_lost_greeting);
}

void Session::lose_link(Instant now, Closed why) {
  if (!reconnects_itself()) {
    close(std::move(why));
    return;
  }
  connection_->lost = true;
  transport_.close(connection_->link.id());
  give_up_requests();
  begin_seeking(now, std::move(why.text));
}

void Session::begin_seeking(Instant now, std::string why) {
  if (seeking_since_) return;
  seeking_since_ = now;
  events_.emplace_back(LinkNews{false, std::move(why)});
}

void Session::note_heard(Instant now) {
  last_heard_ = now;
  if (connection_->joined && std::exchange(seeking_since_, std::nullopt))
    events_.emplace_back(LinkNews{true, fmt::format("{} answers again", plan_.server)});
}

void Session::advance(Instant now) {
  if (closed_) return;
  if (const Duration away = now - std::exchange(last_advanced_, now); away > max_time_between_polls) {
    last_heard_ = std::min(now, last_heard_ + away);
    if (seeking_since_) seeking_since_ = std::min(now, *seeking_since_ + away);
  }
  if (!moving_ && wants_link(now)) begin_seeking(now, fmt::format("{} has gone silent", plan_.server));

  tend_feed(now);

  const bool expects_news = !plan_.browses || !unanswered_.empty();
  if (leaving_until_) {
    if (now >= *leaving_until_) close({});
  } else if (seeking_since_ && now - *seeking_since_ >= *plan_.reconnect_for) {
    close({MUSTER_CLOSE_LINK_LOST, fmt::format("{} could not be reached again in {} s", plan_.server,
                                               in_seconds(*plan_.reconnect_for))});
  } else if (!reconnects_itself() && expects_news && now - last_heard_ >= max_silence) {
    close({MUSTER_CLOSE_LINK_LOST,
           fmt::format("{} has been silent for {} s", plan_.server, in_seconds(max_silence))});
  } else if (connection_ && !connection_->lost && connection_->link.used_up()) {
    lose_link(now, {MUSTER_CLOSE_LINK_LOST, "the link's keys are used up"});
  } else if (connection_ && now >= connection_->next_send(last_heard_, progress())) {
    connection_->send_datagrams(now, progress(), orders_.last());
  }
}

Instant Session::next_deadline() const {
  if (closed_) return never;
  const Instant next_look = last_advanced_ + Duration{protocol::keep_alive_interval};
  if (leaving_until_) return std::min(next_look, *leaving_until_);
  if (!connection_) return next_look;
  return std::min({next_look, connection_->next_send(last_heard_, progress()),
                   can_report() ? reports_.next_send() : never});
}

void Session::leave(Instant now) {
  if (leaving_until_) return;
  leaving_until_ = now + max_leaving_time;
  if (closed_ || !connection_ || connection_->lost || !connection_->link.established()) {
    close({});
    return;
  }
  // The server answers by dropping the link.
  v1::ClientMessage message;
  message.mutable_leave();
  send(message);
}

void Session::send(const v1::ClientMessage& message) {
  if (!closed_ && !connection_->lost) connection_->link.send_message(message);
}

void Session::close(Closed why) {
  if (closed_) return;
  // However the link goes after a goodbye, it went as asked.
  closed_ = leaving_until_ ? Closed{MUSTER_CLOSE_LEFT, "left the server"} : std::move(why);
  if (connection_) transport_.close(connection_->link.id());
  give_up_requests();
}

Closed Session::breakdown(const Error& error) const {
  return {MUSTER_CLOSE_PROTOCOL_ERROR,
          fmt::format("the exchange with {} broke down: {}", plan_.server, error.message)};
}

}  // namespace muster::client
