// The part of Session that makes requests of the lobby, and moves on to a rematch.
#include <algorithm>
#include <utility>

#include "client-lib/session.hpp"

namespace muster::client {

Outcome<std::uint32_t> Session::request(v1::LobbyRequest request) {
  if (closed_ || leaving_until_) return not_now("the client is closed");
  if (request.body_case() == v1::LobbyRequest::BODY_NOT_SET)
    return bad_argument("the request asks for nothing");
  if (!request.has_list() && !request.has_career() && !joined_) return not_now("the client is not in a room");
  if (connection_ && connection_->lost) return not_now("the link to the server is down");
  if (unanswered_.size() >= max_unanswered)
    return tl::unexpected(
        Failure{MUSTER_ERROR_QUEUE_FULL, fmt::format("{} requests await their answers", max_unanswered)});
  request.set_number(last_request_ + 1);
  v1::ClientMessage message;
  *message.mutable_lobby_request() = request;
  if (const std::size_t size = message.ByteSizeLong(); size > protocol::max_message_bytes)
    return too_large("a request", size, protocol::max_message_bytes);

  // Outside a room the server speaks only when it is spoken to.
  if (plan_.browses && unanswered_.empty()) last_heard_ = std::max(last_heard_, last_advanced_);
  unanswered_.push_back(std::move(request));
  if (connection_ && connection_->link.established()) send(message);
  return ++last_request_;
}

const v1::LobbyAnswer* Session::answer_to(std::uint32_t request) const {
  const auto found = std::ranges::find(answers_, request, &v1::LobbyAnswer::number);
  return found != answers_.end() ? &*found : nullptr;
}

Result<> Session::handle_answer(const v1::LobbyAnswer& answer) {
  const auto asked = std::ranges::find(unanswered_, answer.number(), &v1::LobbyRequest::number);
  if (asked == unanswered_.end()) return fail("it answers a request that was not made");
  if (answer.refusal().empty()) {
    if (asked->has_list() && !answer.has_directory()) return fail("its list of rooms is missing");
    if (asked->has_career() && !answer.has_career()) return fail("its answer about a career is missing");
    // For coming back to a room that the server has lost.
    if (asked->has_set_password()) plan_.join.set_password(asked->set_password());
  } else if (asked->has_rematch() && !(room_ && room_->rematch_open())) {
    wants_rematch_ = false;
  }
  unanswered_.erase(asked);
  if (answers_.size() == max_unanswered) answers_.pop_front();
  answers_.push_back(answer);
  events_.emplace_back(answer);
  return {};
}

void Session::give_up_requests() {
  while (!unanswered_.empty()) {
    v1::LobbyAnswer answer;
    answer.set_number(unanswered_.front().number());
    answer.set_refusal("the link ended before the server answered");
    if (!handle_answer(answer)) break;
  }
}

Result<> Session::handle_room(const v1::RoomState& room) {
  if (!connection_->joined) return fail("a room's state came before Joined");
  const auto seats = static_cast<std::uint32_t>(room.settings().seats_size());
  const auto sits_nowhere = [seats](const v1::Member& member) {
    return member.has_seat() && member.seat() >= seats;
  };
  const auto reserves_nothing = [seats](const v1::Reservation& held) { return held.seat() >= seats; };
  if (seats > protocol::max_seats || std::ranges::any_of(room.members(), sits_nowhere) ||
      std::ranges::any_of(room.reservations(), reserves_nothing)) {
    return fail("a room has over {} seats, or names a seat that it lacks", protocol::max_seats);
  }
  if (room.members_size() > max_members) return fail("a room lists over {} members", max_members);
  if (std::ranges::count(room.members(), room.you(), &v1::Member::id) != 1)
    return fail("a room does not list this client once");
  room_ = room;
  events_.emplace_back(room);
  return {};
}

Outcome<std::uint32_t> Session::rematch() {
  if (closed_ || leaving_until_) return not_now("the client is closed");
  if (!room_ || !follower_ || (room_->phase() != v1::PHASE_OVER && !follower_->over()))
    return not_now("the match is not over");
  const v1::Member& you = *std::ranges::find(room_->members(), room_->you(), &v1::Member::id);
  Outcome<std::uint32_t> number = 0;
  if (!wants_rematch_ && !room_->rematch_open() && (joined_->has_seat() || you.owner() || you.referee())) {
    v1::LobbyRequest asking;
    asking.set_rematch(true);
    number = request(std::move(asking));
  }
  wants_rematch_ = number.has_value();
  return number;
}

bool Session::rematch_is_due() const {
  const bool can_go_on = !closed_ || closed_->reason == MUSTER_CLOSE_LINK_LOST ||
                         closed_->server_reason == v1::Goodbye::REASON_ROOM_CLOSED;
  return wants_rematch_ && can_go_on && room_->rematch_open() && follower_->over();
}

void Session::move_to_rematch() {
  plan_.join.set_room(joined_->room());
  plan_.join.set_role(joined_->has_seat() ? v1::Join::ROLE_ANY : v1::Join::ROLE_WATCHER);
  plan_.join.clear_seat();
  plan_.join.clear_create();
  plan_.join.clear_options();
  connection_->lost = true;
  transport_.close(connection_->link.id());
  give_up_requests();
  events_.emplace_back(NextMatch{});

  closed_.reset();
  wants_rematch_ = false;
  moving_ = true;
  last_heard_ = last_advanced_;
  seeking_since_.reset();
  room_.reset();
  lag_.reset();
  chat_heard_.clear();
  joined_.reset();
  launched_ = false;
  launch_checksum_.reset();
  launch_.Clear();
  follower_.reset();
  reports_ = {};
  orders_ = {};
}

}  // namespace muster::client
