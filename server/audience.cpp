#include "server/audience.hpp"

#include <algorithm>
#include <utility>

#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/datagram.pb.h"

namespace muster::server {

Audience::Audience(Context& context, std::string room, const v1::Launch& launch, Duration tick_interval)
    : context_(context),
      room_(std::move(room)),
      seats_(static_cast<std::size_t>(launch.settings().seats_size())),
      tick_interval_(tick_interval),
      watcher_batch_ticks_(protocol::ticks_near(watcher_batch_time, Duration(launch.tick_us()))),
      crowd_batch_ticks_(protocol::ticks_near(crowd_batch_time, Duration(launch.tick_us()))) {}

void Audience::add(Member member) {
  members_.insert(member.seat ? members_.begin() : members_.end(), member);
}

void Audience::remove(const Session& session) {
  std::erase_if(members_, [&](const Member& member) { return member.session == &session; });
}

const Audience::Member* Audience::find(const Session& session) const {
  const auto member = std::ranges::find(members_, &session, &Member::session);
  return member == members_.end() ? nullptr : &*member;
}

void Audience::close_all(const lobby::Refusal& why) {
  for (const Member& member : members_) member.session->close(why);
}

void Audience::offer_launch(const protocol::PackedLaunch& launch) {
  for (Member& member : members_) {
    const Member::Offer offer = std::exchange(member.offer, Member::Offer::none);
    if (offer == Member::Offer::none) continue;
    member.session->send_bulk(offer == Member::Offer::whole ? launch.offer : launch.offer_under_fog);
  }
}

bool Audience::wants_snapshot(Instant now) const {
  return now >= next_snapshot_at_ && std::ranges::any_of(members_, [now](const Member& member) {
           return member.session->ready_for_snapshot(now);
         });
}

Demand Audience::demand(Instant now) {
  Demand demand;
  for (const Member& member : members_) {
    if (member.subscription.view && !member.session->feed().adrift())
      demand.views.insert(*member.subscription.view);
    if (now >= next_snapshot_at_ && member.session->ready_for_snapshot(now))
      demand.snapshots.insert(member.subscription);
  }
  if (!demand.snapshots.empty()) demand.feed = last_feed_ = FeedId{raw(last_feed_) + 1};
  return demand;
}

void Audience::publish(Instant now, Tick tick, const v1::Frame& frame) {
  v1::FeedItem item;
  *item.mutable_frame() = frame;
  const Bytes record = protocol::as_record(item);
  for (const Member& member : members_) {
    Session& session = *member.session;
    if (session.feed().too_far_behind(now, tick, tick_interval_, seats_)) {
      context_.log.info("fell_behind", {{"room", room_}, {"name", session.person()->name}, {"tick", tick}});
      session.feed().cut_adrift();
    }
    if (member.subscription.frames) session.feed().append(record);
  }
  send_round(now, tick, frame.has_ending());
}

void Audience::send_round(Instant now, Tick tick, bool last) {
  Tick stagger = tick;
  for (const Member& member : members_) {
    Session& session = *member.session;
    const bool in_crowd = members_.size() >= least_crowd && !member.seat && !member.subscription.view;
    const Tick batch_ticks = in_crowd ? crowd_batch_ticks_ : watcher_batch_ticks_;
    session.feed().set_batch_interval(in_crowd ? tick_interval_ * batch_ticks : Duration{});
    const bool watchers_turn = ++stagger % batch_ticks == 0 || session.feed().has_full_round();
    if (member.seat || watchers_turn || last) session.send_frames(now);
  }
}

void Audience::deliver(Instant now, const Supply& supply) {
  if (supply.updates.empty() && supply.snapshots.empty()) return;
  if (!supply.snapshots.empty()) next_snapshot_at_ = now + min_snapshot_interval;
  for (Member& member : members_) {
    Session& session = *member.session;
    const Subscription& subscription = member.subscription;
    if (subscription.view && supply.updates.contains(*subscription.view)) {
      session.feed().append(supply.updates.at(*subscription.view));
      if (!subscription.frames && (member.seat || supply.ended)) session.send_frames(now);
    }
    if (!supply.snapshots.contains(subscription) || !session.ready_for_snapshot(now)) continue;
    session.feed().begin(now, supply.feed, supply.tick, subscription);
    session.send_bulk(supply.snapshots.at(subscription));
    if (std::exchange(member.desynced, false)) ++context_.statistics.repairs;
  }
}

void Audience::cut_all_adrift() {
  for (const Member& member : members_) member.session->feed().cut_adrift();
}

bool Audience::note_desync(Session& session, const v1::Desync& desync) {
  const auto member = std::ranges::find(members_, &session, &Member::session);
  // One report for each snapshot, or a client could fill the log.
  if (member == members_.end() || !session.feed().runs_as(FeedId{desync.feed_number()})) return false;
  member->desynced = true;
  session.feed().cut_adrift();
  ++context_.statistics.desyncs;
  context_.log.warning(member->subscription.frames ? "desync" : "wrong_view",
                       {{"room", room_},
                        {"name", session.person()->name},
                        {"tick", desync.tick()},
                        {"client_checksum", to_hex(Checksum{desync.checksum()})}});
  return true;
}

void Audience::set_desynced(const Session& session, bool desynced) {
  const auto member = std::ranges::find(members_, &session, &Member::session);
  if (member != members_.end()) member->desynced = desynced;
}

bool Audience::loaded(bool watchers_too) const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    return (!member.seat && !watchers_too) || member.session->feed().streaming();
  });
}

}  // namespace muster::server
