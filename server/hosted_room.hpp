#pragma once

#include <memory>
#include <optional>

#include "lobby/room.hpp"
#include "server/audience.hpp"
#include "server/delayed_broadcast.hpp"
#include "server/desync_desk.hpp"
#include "server/match_runner.hpp"
#include "server/players.hpp"
#include "server/tick_clock.hpp"
#include "server/web/room_listing.hpp"

namespace muster::server {

lobby::Refusal server_stopping(bool will_resume);

// A room's life on the network thread, from filling its seats to its last frame. It keeps the clock, and
// lends its MatchRunner to a worker for one job at a time.
class HostedRoom {
 public:
  static constexpr Duration max_loading_time = std::chrono::seconds(30);
  // After a restart, for the players to find their way back. Then the clock runs without them.
  static constexpr Duration max_returning_time = std::chrono::seconds(3);
  // Matches that have been resumed twice at one tick take turns, so that only a guilty one gathers the blame.
  static constexpr std::uint32_t resumptions_of_a_suspect = 2;
  static constexpr Duration suspects_turn = max_returning_time + std::chrono::seconds(2);
  static constexpr Duration max_time_empty = std::chrono::seconds(120);
  // Before the last frame only, for orders that are still on their way.
  static constexpr Duration max_settling_time = std::chrono::seconds(3);
  // After it, and after the watchers' delay, for followers to catch up.
  static constexpr Duration max_lingering_time = std::chrono::seconds(30);
  static constexpr Duration max_lingering_time_at_stop = std::chrono::seconds(2);
  static constexpr Duration lag_report_interval = std::chrono::seconds(1);
  // Of all a room's watchers together.
  static constexpr protocol::Rate watchers_chat_rate{.per_second = 3, .burst = 20};
  // Beyond the watchers' delay: how late a desync may be noticed and still be explained.
  static constexpr std::uint32_t history_s = 120;

  HostedRoom(Instant now, Context& context, const RoomPlan& plan, const v1::Launch& launch);
  // The ledger is that of the replay's last tick.
  HostedRoom(Instant now, Context& context, const RoomPlan& plan, Unfinished match,
             const protocol::Ledger& ledger);
  HostedRoom(const HostedRoom&) = delete;
  HostedRoom& operator=(const HostedRoom&) = delete;

  const lobby::Room& lobby() const { return lobby_; }
  web::RoomListing listing(Instant now) const;
  // Its name is free, and only those who were in it may return.
  bool over() const { return phase_ == Phase::ended; }
  // Not before they have seen the ending, or could have.
  bool over_for_watchers(Instant now) const;
  bool can_be_destroyed(Instant now) const;
  // Just before it is.
  void retire() const;

  lobby::Verdict<> admit(Instant now, Session& session, const v1::Join& request);
  lobby::Verdict<> send_content(Instant now, Session& session, const v1::ContentRequest& request);
  void say(Instant now, Session& session, const v1::Say& say);
  void take_orders(Session& session) { players_.take_orders(session); }
  void note_desync(Session& session, const v1::Desync& desync);
  void receive_state(const Session& session, Bytes packed) {
    desyncs_.receive_state(session, std::move(packed));
  }
  void remove(Instant now, const Session& session);
  void stop(Instant now);

  // Call it by the deadline, and several times a second besides.
  void advance(Instant now);
  Instant next_deadline() const;

 private:
  enum class Phase { waiting, launching, loading, running, ended };

  HostedRoom(Instant now, Context& context, RoomPlan plan, lobby::Room room, Bytes secret,
             const protocol::Ledger& ledger);

  const v1::MatchSettings& settings() const { return lobby_.launch().settings(); }
  bool empty() const { return live_.members().empty() && delayed_.audience().members().empty(); }
  bool deserted() const { return empty() && !plan_.standing; }
  Audience& audience_of(const Session& session);
  lobby::Verdict<> check_may_enter(const Session& session, const v1::Join& request) const;
  void stop_casting(const protocol::Fingerprint& key);
  void drop_earlier_connections(const Session& session);

  template <class Job, class Done>
  void lend_match(Job job, Done done);
  void launch();
  void resume_in_turn(Instant now);
  void begin_loading(Instant now, Result<MatchRunner::Start> start);
  void start_clock_when_loaded(Instant now);
  bool tick_is_due(Instant now);
  void step(Instant now);
  void finish_tick(Instant now, const std::shared_ptr<const SealedFrame>& sealed);
  // The newest that a watcher may see.
  std::optional<Tick> shown_tick(Instant now) const;
  void serve_delayed_watchers(Instant now);
  void suspend();
  void end(Instant now, const SealedFrame& last);
  void linger(Instant now);
  void call_off(const lobby::Refusal& why);

  Context& context_;
  RoomPlan plan_;
  lobby::Room lobby_;
  Bytes secret_;  // Empty unless fog is enforced.
  std::uint32_t epoch_ = 0;
  Duration tick_interval_;
  Tick delay_ticks_;

  History history_;
  Players players_;
  Audience live_;
  DelayedBroadcast delayed_;
  DesyncDesk desyncs_;
  lobby::ChatLog chat_;
  protocol::TokenBucket watchers_chat_{watchers_chat_rate};

  Phase phase_ = Phase::waiting;
  Instant phase_deadline_ = never;
  Instant last_occupied_;
  Instant ended_at_ = never;
  // Until then an ended room waits for those who lost their link.
  Instant awaits_returns_until_{};
  Instant next_lag_report_{};
  std::optional<EndReason> cut_short_;
  std::optional<lobby::Refusal> called_off_;
  bool stopping_ = false;
  bool suspended_ = false;

  std::optional<Unfinished> to_resume_;
  std::unique_ptr<MatchRunner> runner_;  // Not to be touched while busy_.
  bool busy_ = false;
  std::optional<protocol::PackedLaunch> packed_launch_;
  std::optional<TickClock> clock_;
  std::optional<Instant> settling_until_;
};

}  // namespace muster::server
