// The part of HostedRoom that deals with who comes and goes, and with what they say.
#include <algorithm>

#include "server/games.hpp"
#include "server/hosted_room.hpp"

namespace muster::server {

using v1::Goodbye;

lobby::Verdict<> HostedRoom::admit(Instant now, Session& session, const v1::Join& request) {
  if (called_off_) return tl::unexpected(*called_off_);
  visited_ = visited_ || plan_.creator == session.key();
  const auto entry = check_may_enter(now, session, request).and_then([&] {
    return lobby_.enter(now, *session.person(), request);
  });
  if (!entry) {
    // If its creator was refused, nobody is waiting for it.
    expire(now);
    return pass_on(entry);
  }
  visited_ = true;
  v1::Join wishes = request;
  wishes.clear_create();
  Guest& guest = guests_.add({&session, std::move(wishes), entry->member, {.seat = entry->seat}, now});
  displace_others(guest);
  const bool returns = match_ && !request.match_id().empty();
  const Admission admission = brief(guest);
  guests_.tell(now, lobby_, scene(now), guest);
  for (v1::Chat& chat : chat_.recent_for(guest.chatter)) {
    v1::ServerMessage message;
    *message.mutable_chat() = std::move(chat);
    session.send(message);
  }
  if (match_) match_->admit(now, session, entry->seat, admission, returns);
  context_.log.info(returns ? "rejoined" : "joined",
                    {{"room", name()},
                     {"name", session.person()->name},
                     {"seat", entry->seat ? std::to_string(raw(*entry->seat)) : "watcher"},
                     {"address", session.address()},
                     {"key", session.key().hex()}});
  advance(now);
  return {};
}

lobby::Verdict<> HostedRoom::check_may_enter(Instant now, const Session& session,
                                             const v1::Join& request) const {
  if (auto fits = check_can_follow(session.hello(), name(), room().launch()); !fits) return fits;
  const std::optional<Seat> held = room().seat_of(session.key());
  const bool plays =
      request.role() != v1::Join::ROLE_WATCHER && (held || !room().seats_open_to(session.key()).empty());
  if (match_ && held && plays && !request.match_id().empty()) {
    if (auto current = match_->players().check_not_replaced(session, *held); !current) return current;
  }
  if (!plays && request.role() != v1::Join::ROLE_PLAYER && !is_official(context_.options, session.key())) {
    if (guests_.watchers() >= context_.options.max_watchers_per_room) {
      return lobby::refuse(Goodbye::REASON_SERVER_FULL, "room '{}' is at its limit of {} watchers", name(),
                           context_.options.max_watchers_per_room);
    }
    if (context_.load.short_of_bandwidth(now))
      return lobby::refuse(Goodbye::REASON_SERVER_FULL,
                           "the server has no bandwidth for more watchers; try later");
  }
  return check_feed_request(request, room().settings());
}

void HostedRoom::displace_others(const Guest& newcomer) {
  const Session& session = *newcomer.session;
  if (lobby_.member(newcomer.member).connections == 1) return;
  for (auto& [link, other] : guests_.all()) {
    if (other.member != newcomer.member || &other == &newcomer) continue;
    if (other.session->same_instance(session)) {
      // The server may not know yet that the client has given it up.
      other.session->close_quietly("it came back on another link");
    } else if (newcomer.chatter.seat && other.chatter.seat) {
      other.session->close(seat_taken_over());
    }
    if (newcomer.chatter.seat) other.chatter = {.delayed = other.chatter.delayed};
  }
}

// Before the launch, when seats change hands.
void HostedRoom::reseat_guests() {
  for (auto& [link, guest] : guests_.all()) {
    if (guest.chatter.seat) guest.chatter.seat = lobby_.seat_of(guest.member);
    brief(guest);
  }
}

// Settles what the guest is to follow, and sends a Joined if that is news.
Admission HostedRoom::brief(Guest& guest) {
  const std::optional<Seat> seat = guest.chatter.seat;
  // The team that it asked to follow may be gone.
  if (!check_feed_request(guest.request, room().settings())) guest.request.clear_view();
  Admission admission = decide_admission(context_, room(), *guest.session, seat, guest.request);
  guest.chatter = {seat ? std::optional(room().team_of(*seat)) : std::nullopt, match_ && admission.delayed,
                   seat};

  v1::ServerMessage message;
  v1::Joined& joined = *message.mutable_joined();
  joined.set_room(name());
  joined.set_match_id(room().match_id());
  admission.describe(joined, room().settings());
  if (seat) joined.set_seat(raw(*seat));
  if (match_) joined.set_epoch(match_->epoch());
  if (match_ && seat) joined.set_last_order(match_->players().last_order_of(*seat));
  if (Bytes news = joined.SerializeAsString(); news != guest.joined) {
    guest.joined = std::move(news);
    guest.revision = 0;
    joined.set_open_seats(static_cast<std::uint32_t>(room().open_seats().size()));
    guest.session->send(message);
  }
  return admission;
}

void HostedRoom::remove(Instant now, const Session& session) {
  last_occupied_ = now;
  const Guest& guest = guests_.of(session);
  const lobby::MemberId member = guest.member;
  const bool was_playing = guest.chatter.seat.has_value();
  guests_.remove(session);
  if (match_) {
    if (!session.has_left() && match_->launched())
      awaits_returns_until_ = now + context_.options.max_time_empty;
    match_->remove(session);
  }
  lobby_.leave(now, member, was_playing, session.has_left());
  expire(now);
}

void HostedRoom::kick(Instant now, const protocol::Fingerprint& key, const lobby::Refusal& why) {
  lobby_.kick(now, key, why);
  advance(now);
}

void HostedRoom::expel(const protocol::Fingerprint& key, const lobby::Refusal& why) {
  for (const auto& [link, guest] : guests_.all()) {
    if (guest.session->key() == key) guest.session->close({why.reason, "you were " + why.text});
  }
  if (const auto seat = room().seat_of(key); seat && match_) match_->players().give_up_on(*seat);
}

void HostedRoom::say(Instant now, Session& session, const v1::Say& say) {
  const lobby::Chatter& speaker = guests_.of(session).chatter;
  const bool in_measure =
      session.may_chat(now, context_.options.chat_rate) && (speaker.seat || watchers_chat_.take(now));
  const bool open_floor =
      !match_ || (speaker.delayed ? over_for_watchers(now) : over() || is_referee(session.key()));
  const auto line = in_measure ? chat_.add(session.person()->name, say, speaker, tick(), open_floor)
                               : fail("that was too much chat at once; wait a moment");
  if (!line) {
    v1::ServerMessage notice;
    notice.mutable_chat()->set_audience(v1::Chat::AUDIENCE_NOTICE);
    notice.mutable_chat()->set_text(line.error().message);
    session.send(notice);
    return;
  }
  relay(*line);
  if (match_ && speaker.seat && line->chat.audience() != v1::Chat::AUDIENCE_WATCHERS)
    match_->pass_to_computers(line->chat);
}

void HostedRoom::announce(std::string text, std::optional<std::uint32_t> team) {
  context_.log.info("announced", {{"room", name()}, {"text", text}});
  relay(chat_.add(lobby::announcement(text), {team}, tick()));
}

// The operator's word tells nothing of the match, so nobody waits for it.
void HostedRoom::proclaim(const std::string& text) {
  relay(chat_.add(lobby::announcement(text), {.delayed = true}, tick()));
}

void HostedRoom::on_computer_chat(const v1::Chat& chat) {
  if (chat.audience() == v1::Chat::AUDIENCE_ANNOUNCEMENT) {
    ++context_.statistics.brains_stopped;
    announce(chat.text(), {});
  } else {
    relay(chat_.add(chat, {room().team_of(Seat{chat.seat()}), false, Seat{chat.seat()}}, tick()));
  }
}

void HostedRoom::relay(const lobby::ChatLine& line) {
  guests_.relay(line, false);
  if (line.speaker.delayed) guests_.relay(line, true);
}

lobby::Verdict<> HostedRoom::send_content(Instant now, Session& session, const v1::ContentRequest& request) {
  if (match_) return match_->send_content(now, session, request);
  return lobby::refuse(Goodbye::REASON_BAD_MESSAGE, "content is asked for once, after the launch");
}

// Before the launch they wait in the session.
void HostedRoom::take_orders(Session& session) {
  if (match_) match_->players().take_orders(session);
}

lobby::Verdict<> HostedRoom::take_report(Instant now, Session& session, const v1::ClientMessage& message) {
  return match_ ? match_->take_report(now, session, message) : lobby::Verdict<>{};
}

void HostedRoom::receive_state(const Session& session, Bytes packed) {
  if (match_) match_->receive_state(session, std::move(packed));
}

}  // namespace muster::server
