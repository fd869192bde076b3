#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "lobby/room.hpp"
#include "server/admission.hpp"
#include "server/audience.hpp"
#include "server/players.hpp"
#include "server/relay/dump_desk.hpp"
#include "server/relay/follower.hpp"
#include "server/relay/jury.hpp"
#include "server/relay/past.hpp"
#include "server/relay/save_errand.hpp"

namespace muster::server {

// What a relayed match has in place of a simulation. Its players judge each other's checksums and give the
// saves, and every follower, live, late or delayed, reads the log from where its snapshot left it.
class RelayDesk {
 public:
  // In game time. A save goes into the replay this often.
  static constexpr Duration save_interval = std::chrono::seconds(30);
  // A player is spared more catching up than this, if a fresh save can be had.
  static constexpr Duration fresh_save_age = std::chrono::seconds(5);
  // Anybody is spared more than this, even by a save that rests on one player's word.
  static constexpr Duration recent_save_age = std::chrono::seconds(120);

  // In real time, beside the checksum interval: for a fresh save, and for the dump before a repair.
  static constexpr Duration max_wait_for_start = std::chrono::seconds(3);
  // The time between one follower's repairs doubles up to this, so that a broken game costs the rest little.
  static constexpr Duration max_repair_interval = std::chrono::seconds(30);
  static constexpr Duration least_dispute_interval = std::chrono::seconds(30);
  static constexpr Duration round_interval = std::chrono::milliseconds(15);
  // Of a follower's feed. The rest of what it lacks waits in the log.
  static constexpr std::size_t full_feed_bytes = 192 * protocol::kib;

  RelayDesk(Context& context, const lobby::Room& room, Audience& live, Audience& delayed,
            Duration tick_interval);

  // Once the match is launched, or resumed with its past.
  void begin(std::uint32_t epoch, std::optional<RelayPast> past);
  void add(Session& session, std::optional<Seat> seat, const Admission& admission);
  void remove(const Session& session);

  lobby::Verdict<> take_report(const Session& session, const v1::ChecksumReport& report);
  lobby::Verdict<> take_report(const Session& session, const v1::ResultReport& report);
  void note_desync(Instant now, Session& session, const v1::Desync& desync);
  void receive_state(const Session& session, Bytes packed);

  // For the next frame.
  std::vector<v1::TickChecksum> take_agreed() { return std::exchange(agreed_, {}); }
  std::optional<v1::Ending> due_ending(Instant now, const Players& players) const;
  void publish(Instant now, const v1::Frame& frame);
  // Null unless one is due for the replay.
  protocol::PackedBulk take_save_to_record() { return std::exchange(save_to_record_, nullptr); }

  // The tick is the newest that delayed watchers may see.
  void advance(Instant now, std::optional<Tick> shown);
  bool busy() const { return jobs_ > 0 || dumps_.busy(); }

 private:
  Tick last_tick() const { return past_.log.last_tick(); }
  Tick ticks_in(Duration time) const;
  Tick next_checked_tick() const;
  FeedId new_feed() { return last_feed_ = FeedId{raw(last_feed_) + 1}; }
  template <class Job, class Done>
  void work(Job job, Done done);

  RelayFollower* player_on_feed(const Session& session, std::uint32_t feed);
  RelayFollower* player_in(Seat seat);
  std::vector<Seat> electorate(Instant now, Tick tick) const;
  void deliberate(Instant now);
  void outvote(Instant now, const Jury::Finding& finding, RelayFollower& player);
  void note_dispute(Instant now, const Jury::Finding& finding, RelayFollower& player);
  void open_case(Instant now, const Jury::Finding& finding, RelayFollower& player);
  void mark_wrong(Instant now, RelayFollower& follower);

  // relay_feeds.cpp
  std::optional<Tick> horizon_of(const RelayFollower& follower) const;
  PeerSave* best_start(const RelayFollower& follower, Tick horizon);
  void serve(Instant now, RelayFollower& follower);
  void top_up(RelayFollower& follower);
  bool has_fallen_behind(Instant now, const RelayFollower& follower, Tick horizon);
  bool may_go_on(const RelayFollower& follower, Tick horizon) const;
  bool should_wait(Instant now, RelayFollower& follower, const PeerSave* start);
  void restart(Instant now, RelayFollower& follower, Tick horizon);
  void send_start(Instant now, RelayFollower& follower, const PeerSave& start);
  void repack(PeerSave& save);
  std::vector<RelayFollower*> donors(Instant now);
  void fetch_saves(Instant now);
  void shelve(SaveErrand::Haul haul);

  Context& context_;
  const lobby::Room& room_;
  Audience& live_;
  Audience& delayed_;
  Duration tick_interval_;
  Tick checksum_interval_;

  bool begun_ = false;
  bool ended_ = false;
  std::uint32_t epoch_ = 0;
  Tick resumed_at_ = 0;
  std::optional<Tick> shown_;
  Instant next_round_{};
  std::size_t jobs_ = 0;

  RelayPast past_;
  std::map<LinkId, RelayFollower> followers_;
  std::map<Seat, RelayFollower*> players_;
  FeedId last_feed_ = FeedId::none;

  Jury jury_;
  ResultPoll results_;
  std::vector<v1::TickChecksum> agreed_;
  bool in_dispute_ = false;
  Instant next_dispute_{};
  DumpDesk dumps_;

  SaveErrand errand_;
  bool fresh_save_wanted_ = false;
  Tick next_recorded_save_ = 0;
  protocol::PackedBulk save_to_record_;
};

template <class Job, class Done>
void RelayDesk::work(Job job, Done done) {
  ++jobs_;
  context_.workers.compute(std::move(job), [this, done = std::move(done)](Instant now, auto&& outcome) {
    --jobs_;
    done(now, std::forward<decltype(outcome)>(outcome));
  });
}

}  // namespace muster::server
