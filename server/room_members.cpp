// The part of HostedRoom that deals with who comes and goes.
#include <algorithm>

#include "server/admission.hpp"
#include "server/hosted_room.hpp"

namespace muster::server {

using v1::Goodbye;

lobby::Verdict<> HostedRoom::admit(Instant now, Session& session, const v1::Join& request) {
  if (called_off_) return tl::unexpected(*called_off_);
  const bool returns = !request.match_id().empty();
  const auto seated =
      check_may_enter(session, request).and_then([&] { return lobby_.admit(*session.person(), request); });
  if (!seated) {
    // Its creator was refused, so nobody is waiting for it.
    if (deserted() && phase_ == Phase::waiting) phase_ = Phase::ended;
    return pass_on(seated);
  }
  const std::optional<Seat> seat = *seated;
  drop_earlier_connections(session);
  if (seat) {
    players_.connect(now, session, *seat);
    stop_casting(session.key());
  }

  using Offer = Audience::Member::Offer;
  const Admission admission = decide_admission(context_, lobby_, session, seat, request);
  const Offer offer = seat && settings().enforce_fog() ? Offer::under_fog : Offer::whole;
  lobby::Chatter chatter{.delayed = admission.delayed};
  if (seat) chatter.team = settings().seats(static_cast<int>(raw(*seat))).team();
  (admission.delayed ? delayed_.audience() : live_)
      .add({&session, admission.subscription, seat, chatter, returns ? Offer::none : offer});
  if (returns) {
    session.note_content_request();
    ++context_.statistics.reconnects;
  }

  v1::ServerMessage message;
  v1::Joined& joined = *message.mutable_joined();
  joined.set_room(plan_.name);
  joined.set_match_id(lobby_.match_id());
  joined.set_epoch(epoch_);
  joined.set_open_seats(static_cast<std::uint32_t>(lobby_.open_seats().size()));
  admission.describe(joined, settings());
  if (seat) {
    joined.set_seat(raw(*seat));
    joined.set_last_order(players_.last_order_of(*seat));
  }
  session.send(message);
  for (v1::Chat& chat : chat_.recent_for(chatter)) {
    *message.mutable_chat() = std::move(chat);
    session.send(message);
  }
  if (packed_launch_) live_.offer_launch(*packed_launch_);
  context_.log.info(returns ? "rejoined" : "joined", {{"room", plan_.name},
                                                      {"name", session.person()->name},
                                                      {"seat", seat ? std::to_string(raw(*seat)) : "watcher"},
                                                      {"address", session.address()},
                                                      {"key", session.key().hex()}});
  advance(now);
  return {};
}

lobby::Verdict<> HostedRoom::check_may_enter(const Session& session, const v1::Join& request) const {
  const std::optional<Seat> held = lobby_.seat_of(session.key());
  if (!request.match_id().empty() && held && request.role() != v1::Join::ROLE_WATCHER) {
    if (auto current = players_.check_not_replaced(session, *held); !current) return current;
  }
  return check_feed_request(request, settings());
}

// A caster who takes a seat must not go on seeing everything as it happens.
void HostedRoom::stop_casting(const protocol::Fingerprint& key) {
  for (const Audience::Member& member : live_.members()) {
    if (delay_ticks_ > 0 && !member.seat && member.session->key() == key)
      member.session->close_for(Goodbye::REASON_REPLACED,
                                "this key has taken a seat, and so cannot watch without delay");
  }
}

// The server may not know yet that the client has given them up.
void HostedRoom::drop_earlier_connections(const Session& session) {
  for (const Audience* audience : {&live_, &delayed_.audience()}) {
    for (const Audience::Member& member : audience->members()) {
      if (member.session->same_instance(session))
        member.session->close_quietly("it came back on another link");
    }
  }
}

lobby::Verdict<> HostedRoom::send_content(Instant now, Session& session, const v1::ContentRequest& request) {
  const Audience::Member* const member = audience_of(session).find(session);
  if (member->offer != Audience::Member::Offer::none || !session.note_content_request()) {
    return lobby::refuse(Goodbye::REASON_BAD_MESSAGE, "content is asked for once, after the launch");
  }
  const auto& wanted = request.files();
  const bool rising = std::ranges::adjacent_find(wanted, std::ranges::greater_equal{}) == wanted.end();
  if (!rising || (!wanted.empty() && *wanted.rbegin() >= packed_launch_->files.size())) {
    return lobby::refuse(Goodbye::REASON_BAD_MESSAGE,
                         "a content request must name files of the launch, in rising order");
  }
  for (const std::uint32_t file : wanted) session.send_bulk(packed_launch_->files[file]);
  context_.statistics.content_files_sent += static_cast<std::uint64_t>(wanted.size());
  advance(now);
  return {};
}

void HostedRoom::note_desync(Session& session, const v1::Desync& desync) {
  Audience& audience = audience_of(session);
  if (!audience.note_desync(session, desync) || !session.feed().has_frames()) return;
  desyncs_.open_case(session, audience.find(session)->seat, desync);
}

void HostedRoom::say(Instant now, Session& session, const v1::Say& say) {
  const Audience::Member& member = *audience_of(session).find(session);
  v1::Chat chat;
  chat.set_name(session.person()->name);
  if (member.seat) chat.set_seat(raw(*member.seat));
  const bool in_measure = session.may_chat(now) && (member.seat || watchers_chat_.take(now));
  const auto line = in_measure ? chat_.add(std::move(chat), say, member.chatter, history_.last_tick(),
                                           member.chatter.delayed ? over_for_watchers(now) : over())
                               : fail("that was too much chat at once; wait a moment");
  if (!line) {
    v1::ServerMessage notice;
    notice.mutable_chat()->set_audience(v1::Chat::AUDIENCE_NOTICE);
    notice.mutable_chat()->set_text(line.error().message);
    session.send(notice);
    return;
  }
  live_.relay(*line);
  if (member.chatter.delayed) delayed_.audience().relay(*line);
}

web::RoomListing HostedRoom::listing(Instant now) const {
  const std::optional<Tick> shown = shown_tick(now);
  return {plan_.name,
          lobby_.match_id(),
          std::make_shared<v1::Launch>(lobby_.launch()),
          lobby_.open_seats().size(),
          live_.watchers() + delayed_.audience().watchers(),
          packed_launch_.has_value(),
          ended_at_ != never && shown == history_.last_tick(),
          shown};
}

void HostedRoom::remove(Instant now, const Session& session) {
  last_occupied_ = now;
  if (!session.has_left() && runner_) awaits_returns_until_ = now + max_time_empty;
  audience_of(session).remove(session);
  desyncs_.forget(session);
  // Once the match is launched, the seat stays with its key.
  const auto seat = players_.disconnect(session);
  if (seat && phase_ == Phase::waiting) {
    lobby_.vacate(*seat);
    // Or they would command the units of whoever sits there next.
    players_.forget_orders(*seat);
  }
  if (deserted() && phase_ == Phase::waiting) phase_ = Phase::ended;
}

Audience& HostedRoom::audience_of(const Session& session) {
  return live_.find(session) != nullptr ? live_ : delayed_.audience();
}

}  // namespace muster::server
