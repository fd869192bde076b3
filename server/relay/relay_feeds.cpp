// The part of RelayDesk that gives followers a place to begin and the frames from there, and fetches saves.
#include <algorithm>

#include "server/relay/relay_desk.hpp"

namespace muster::server {

// The newest tick that it may see.
std::optional<Tick> RelayDesk::horizon_of(const RelayFollower& follower) const {
  return follower.delayed ? shown_ : last_tick();
}

PeerSave* RelayDesk::best_start(const RelayFollower& follower, Tick horizon) {
  if (horizon < past_.log.first_tick()) return nullptr;
  // With one seat there is nobody else's word to be had.
  const Tick age = room_.settings().seats_size() > 1 ? ticks_in(recent_save_age) : 0;
  return past_.saves.choose({past_.log.first_tick(), horizon, horizon - std::min(horizon, age)},
                            follower.refused);
}

void RelayDesk::serve(Instant now, RelayFollower& follower) {
  Session& session = *follower.session;
  const std::optional<Tick> horizon = horizon_of(follower);
  if (!horizon || session.closed()) return;
  if (!session.feed().adrift() && has_fallen_behind(now, follower, *horizon)) {
    context_.log.info("fell_behind",
                      {{"room", room_.name()}, {"name", session.person()->name}, {"tick", *horizon}});
    session.feed().cut_adrift();
  }
  if (session.feed().adrift() || follower.wrong) restart(now, follower, *horizon);
  top_up(follower);
  // A long log must not have to wait for slow ticks, or for the end of a pause.
  if (session.feed().has_full_round()) session.send_frames(now);
}

void RelayDesk::top_up(RelayFollower& follower) {
  Feed& feed = follower.session->feed();
  const Tick horizon = horizon_of(follower).value_or(0);
  while (!feed.adrift() && follower.fed_through < horizon && past_.log.holds(follower.fed_through) &&
         feed.backlog_bytes() < full_feed_bytes) {
    const FrameLog::Stretch stretch = past_.log.read(follower.fed_through, horizon);
    feed.append(stretch.items);
    follower.fed_through = stretch.through;
  }
}

// Being behind is no fault unless there is a shorter way.
bool RelayDesk::has_fallen_behind(Instant now, const RelayFollower& follower, Tick horizon) {
  if (!past_.log.holds(follower.fed_through)) return true;
  const Feed& feed = follower.session->feed();
  const std::uint64_t worthwhile = std::uint64_t{feed.follower_tick()} + ticks_in(Feed::max_lag);
  if (!feed.has_had_time_to_catch_up(now) || horizon <= worthwhile) return false;
  const PeerSave* const start = best_start(follower, horizon);
  return start != nullptr && start->tick > worthwhile;
}

// Frames that a restart took back may have been sealed again, with other orders.
bool RelayDesk::may_go_on(const RelayFollower& follower, Tick horizon) const {
  if (!follower.held || follower.held->tick() > horizon || !past_.log.holds(follower.held->tick()))
    return false;
  return follower.held->epoch() == epoch_ ||
         (std::uint64_t{follower.held->epoch()} + 1 == epoch_ && follower.held->tick() <= resumed_at_);
}

bool RelayDesk::should_wait(Instant now, RelayFollower& follower, const PeerSave* start) {
  if (!follower.seat || ended_) return false;
  if (!follower.waits_until)
    follower.waits_until = now + max_wait_for_start + tick_interval_ * checksum_interval_;
  if (now >= *follower.waits_until) return false;
  const bool stale = start == nullptr || last_tick() - start->tick > ticks_in(fresh_save_age);
  if (stale && donors(now).size() > 1) {
    fresh_save_wanted_ = true;
    return true;
  }
  const Feed& feed = follower.session->feed();
  return feed.streaming() && feed.follower_tick() < follower.dumps_at;
}

void RelayDesk::restart(Instant now, RelayFollower& follower, Tick horizon) {
  Session& session = *follower.session;
  if (now < follower.next_repair || (session.feed().adrift() && !session.ready_for_snapshot(now))) return;
  if (may_go_on(follower, horizon)) {
    v1::Snapshot snapshot = past_.log.ledger_at(follower.held->tick());
    snapshot.set_continues(true);
    const FeedId feed = new_feed();
    send_start(now, follower,
               {.tick = snapshot.tick(), .packed = pack_snapshot(snapshot, feed), .feed = feed});
    return;
  }
  PeerSave* const start = best_start(follower, horizon);
  if (should_wait(now, follower, start)) return;
  if (start == nullptr) {
    if (!follower.delayed && !donors(now).empty()) {
      fresh_save_wanted_ = true;
      return;
    }
    session.close_for(
        v1::Goodbye::REASON_SERVER_FULL,
        "the match has outgrown the log that the server keeps (max_relay_log_mb), and there is no "
        "player's save to begin from");
    return;
  }
  session.feed().cut_adrift();
  if (!session.ready_for_snapshot(now)) return;
  if (start->id == SaveId::launch) {
    const FeedId feed = new_feed();
    send_start(now, follower, {.packed = pack_snapshot(past_.log.ledger_at(0), feed), .feed = feed});
  } else if (start->feed > session.feed().id()) {
    send_start(now, follower, *start);
  } else {
    repack(*start);
  }
}

void RelayDesk::send_start(Instant now, RelayFollower& follower, const PeerSave& start) {
  Session& session = *follower.session;
  session.feed().begin(now, start.feed, start.tick, {});
  session.send_bulk(start.packed);
  follower.began_from = start.id;
  follower.began_at = follower.fed_through = follower.reported_through = start.tick;
  follower.fed_since = now;
  follower.dumps_at = 0;
  follower.held.reset();
  follower.waits_until.reset();
  std::erase_if(follower.refused, [this](SaveId id) { return past_.saves.find(id) == nullptr; });
  if (std::exchange(follower.wrong, false)) ++context_.statistics.repairs;
  (follower.delayed ? delayed_ : live_).set_desynced(session, false);
  errand_.give_up_on(session.link());
  if (follower.seat) jury_.withdraw(*follower.seat);
}

// A connection must never be given one feed number twice, and the number is inside the packed bytes.
void RelayDesk::repack(PeerSave& save) {
  if (std::exchange(save.being_repacked, true)) return;
  const FeedId feed = new_feed();
  work([packed = save.packed,
        feed] { return pack_snapshot(protocol::unpack(*packed).value().snapshot(), feed); },
       [this, id = save.id, feed](Instant, protocol::PackedBulk packed) {
         PeerSave* const kept = past_.saves.find(id);
         if (kept == nullptr) return;
         kept->packed = std::move(packed);
         kept->feed = feed;
         kept->being_repacked = false;
       });
}

// The players who could give a save now.
std::vector<RelayFollower*> RelayDesk::donors(Instant now) {
  std::vector<RelayFollower*> able;
  if (!room_.settings().terms().snapshots() || ended_ || jury_.split()) return able;
  for (const auto& [seat, player] : players_) {
    const Session& session = *player->session;
    const Tick behind = last_tick() - std::min(last_tick(), session.feed().follower_tick());
    if (!player->wrong && session.feed().streaming() && session.heard_lately(now) &&
        tick_interval_ * behind < Jury::patience) {
      able.push_back(player);
    }
  }
  return able;
}

void RelayDesk::fetch_saves(Instant now) {
  if (auto haul = errand_.finish(now, jury_)) shelve(std::move(*haul));
  const bool wanted = std::exchange(fresh_save_wanted_, false) || next_checked_tick() >= next_recorded_save_;
  if (!wanted || !errand_.may_begin(now)) return;
  if (const auto able = donors(now); !able.empty()) errand_.begin(able, next_checked_tick());
}

void RelayDesk::shelve(SaveErrand::Haul haul) {
  if (haul.contradictory)
    context_.log.warning("saves_differ", {{"room", room_.name()}, {"tick", haul.saves.front().tick}});
  for (Upload& save : haul.saves) {
    if (!past_.log.holds(save.tick)) continue;
    v1::Snapshot snapshot = past_.log.ledger_at(save.tick);
    snapshot.set_checksum(raw(save.checksum));
    snapshot.set_state(std::move(save.state));
    const bool recorded = !haul.contradictory && save.tick >= next_recorded_save_;
    if (recorded) next_recorded_save_ = save.tick + ticks_in(save_interval);
    const PeerSave entry{.tick = save.tick, .trust = haul.trust, .feed = new_feed()};
    work([snapshot = std::move(snapshot),
          feed = entry.feed]() mutable { return pack_snapshot(std::move(snapshot), feed); },
         [this, entry, recorded](Instant, const protocol::PackedBulk& packed) {
           ++context_.statistics.saves_kept;
           if (recorded) save_to_record_ = packed;
           PeerSave kept = entry;
           kept.packed = packed;
           const bool delays = room_.settings().watcher_delay_s() > 0;
           past_.saves.add(std::move(kept), delays ? shown_.value_or(0) : last_tick());
         });
  }
}

}  // namespace muster::server
