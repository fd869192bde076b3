// The part of HostedMatch that deals with its followers.
#include <algorithm>

#include "server/hosted_match.hpp"

namespace muster::server {

using v1::Goodbye;

void HostedMatch::admit(Instant now, Session& session, std::optional<Seat> seat, const Admission& admission,
                        bool returns) {
  using Offer = Audience::Member::Offer;
  if (seat) players_.connect(now, session, *seat);
  const Offer offer = seat && room_.settings().enforce_fog() ? Offer::under_fog : Offer::whole;
  (admission.delayed ? delayed_.audience() : live_)
      .add({&session, admission.subscription, seat, returns ? Offer::none : offer});
  if (relay_) relay_->add(session, seat, admission);
  if (returns) {
    session.note_content_request();
    ++context_.statistics.reconnects;
  }
  if (packed_launch_) live_.offer_launch(*packed_launch_);
  players_.take_orders(session);
}

void HostedMatch::remove(const Session& session) {
  audience_of(session).remove(session);
  desyncs_.forget(session);
  if (relay_) relay_->remove(session);
  players_.disconnect(session);
}

lobby::Verdict<> HostedMatch::send_content(Instant now, Session& session, const v1::ContentRequest& request) {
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

lobby::Verdict<> HostedMatch::take_report(Instant now, Session& session, const v1::ClientMessage& message) {
  if (relay_) {
    if (message.has_checksum_report()) return relay_->take_report(session, message.checksum_report());
    if (message.has_result_report()) return relay_->take_report(session, message.result_report());
    relay_->note_desync(now, session, message.desync());
    return {};
  }
  Audience& audience = audience_of(session);
  if (message.has_desync() && audience.note_desync(session, message.desync()) && session.feed().has_frames())
    desyncs_.open_case(session, audience.find(session)->seat, message.desync());
  return {};
}

void HostedMatch::receive_state(const Session& session, Bytes packed) {
  if (relay_) {
    relay_->receive_state(session, std::move(packed));
  } else {
    desyncs_.receive_state(session, std::move(packed));
  }
}

Audience& HostedMatch::audience_of(const Session& session) {
  return live_.find(session) != nullptr ? live_ : delayed_.audience();
}

}  // namespace muster::server
