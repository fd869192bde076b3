#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "protocol/content.hpp"
#include "server/context.hpp"
#include "server/session.hpp"
#include "server/studio.hpp"

namespace muster::server {

// Those who follow one state, be it the match or its delayed copy: frames, updates and snapshots go out here.
class Audience {
 public:
  // Watchers are sent one batch in so much game time, and not all on the same tick. A batch that fills a
  // round goes at once.
  static constexpr Duration watcher_batch_time = std::chrono::milliseconds(100);
  // A datagram costs the same however little it holds, so a crowd that follows frames gets fewer.
  static constexpr std::size_t least_crowd = 256;
  static constexpr Duration crowd_batch_time = std::chrono::milliseconds(333);
  // Joiners share snapshots, so a crowd of them cannot take the worker from the ticks.
  static constexpr Duration min_snapshot_interval = std::chrono::milliseconds(100);

  struct Member {
    Session* session = nullptr;
    Subscription subscription;
    std::optional<Seat> seat;
    // What it is still to be offered once there is a launch.
    enum class Offer { none, whole, under_fog } offer = Offer::none;
    bool desynced = false;
  };

  // The interval is the real time of a tick.
  Audience(Context& context, std::string room, const v1::Launch& launch, Duration tick_interval);

  void add(Member member);
  void remove(const Session& session);
  // Null if it is not here.
  const Member* find(const Session& session) const;
  std::span<const Member> members() const { return members_; }
  void close_all(const lobby::Refusal& why);

  void offer_launch(const protocol::PackedLaunch& launch);
  bool wants_snapshot(Instant now) const;
  Demand demand(Instant now);
  // A tick's frame, then what was made for the demand after it.
  void publish(Instant now, Tick tick, const v1::Frame& frame);
  void deliver(Instant now, const Supply& supply);
  // The second half of publish(), for feeds that have been filled in another way.
  void send_round(Instant now, Tick tick, bool last);
  // For a state that has jumped.
  void cut_all_adrift();

  // False if the report is about an earlier snapshot, and so moot.
  bool note_desync(Session& session, const v1::Desync& desync);
  void set_desynced(const Session& session, bool desynced);
  bool loaded(bool watchers_too) const;

 private:
  Context& context_;
  std::string room_;
  std::size_t seats_;
  Duration tick_interval_;
  Tick watcher_batch_ticks_;
  Tick crowd_batch_ticks_;
  std::vector<Member> members_;  // Players first.
  FeedId last_feed_ = FeedId::none;
  Instant next_snapshot_at_{};
};

}  // namespace muster::server
