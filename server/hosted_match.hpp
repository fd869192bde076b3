#pragma once

#include <memory>
#include <optional>

#include "lobby/room.hpp"
#include "server/admission.hpp"
#include "server/audience.hpp"
#include "server/delayed_broadcast.hpp"
#include "server/desync_desk.hpp"
#include "server/match_runner.hpp"
#include "server/players.hpp"
#include "server/relay/relay_desk.hpp"
#include "server/tick_clock.hpp"

namespace muster::server {

lobby::Refusal server_stopping(bool will_resume);

// What a match tells its room.
class MatchListener {
 public:
  virtual ~MatchListener() = default;

  virtual void on_computer_chat(const v1::Chat& chat) = 0;
  // With null if there was no last frame, or none in this run of the server.
  virtual void on_ended(Instant now, const SealedFrame* last) = 0;
  virtual void on_called_off(const lobby::Refusal& why) = 0;
};

struct MatchPlan {
  std::optional<Tick> tick_limit{};
  std::size_t awaited_watchers = 0;
  // Frames of an earlier match that this one begins with.
  std::vector<v1::Frame> prelude{};
  // For the sidecar.
  Bytes room_memory{};
};

// A match's life on the network thread, from its launch to its last frame. It keeps the clock, and lends its
// MatchRunner to a worker for one job at a time.
class HostedMatch {
 public:
  // After a restart, for the players to find their way back. Then the clock runs without them.
  static constexpr Duration max_returning_time = std::chrono::seconds(3);
  // Matches that have been resumed twice at one tick take turns, so that only a guilty one gathers the blame.
  static constexpr std::uint32_t resumptions_of_a_suspect = 2;
  static constexpr Duration suspects_turn = max_returning_time + std::chrono::seconds(2);
  // Before the last frame only, for orders that are still on their way.
  static constexpr Duration max_settling_time = std::chrono::seconds(3);
  static constexpr Duration lag_report_interval = std::chrono::seconds(1);
  static constexpr std::size_t lag_reports_per_crowds_one = 10;
  // Beyond the watchers' delay: how late a desync may be noticed and still be explained.
  static constexpr std::uint32_t history_s = 120;

  // The ledger is that of the tick from which the match goes on. The room must not change any more.
  HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
              const protocol::Ledger& ledger, MatchPlan plan);
  HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
              const protocol::Ledger& ledger, Unfinished match);
  HostedMatch(const HostedMatch&) = delete;
  HostedMatch& operator=(const HostedMatch&) = delete;

  // Loading, running or over.
  v1::Phase phase() const;
  Instant loading_deadline() const { return phase_ == Phase::loading ? loading_deadline_ : never; }
  bool launched() const { return packed_launch_.has_value(); }
  bool over() const { return phase_ == Phase::ended; }
  // Not before they have seen the ending, or could have.
  bool over_for_watchers(Instant now) const;
  // Null before the last frame.
  const v1::Ending* ending() const { return ending_ ? &*ending_ : nullptr; }
  Tick last_tick() const { return history_.last_tick(); }
  // The newest that a watcher may see.
  std::optional<Tick> shown_tick(Instant now) const;
  Duration watchers_delay() const { return tick_interval_ * delay_ticks_; }
  std::uint32_t epoch() const { return epoch_; }
  bool idle() const { return !busy_ && !delayed_.busy() && !desyncs_.busy() && !(relay_ && relay_->busy()); }
  // Just before it is destroyed.
  void retire() const;

  Players& players() { return players_; }
  const Players& players() const { return players_; }
  // Its Joined has been sent.
  void admit(Instant now, Session& session, std::optional<Seat> seat, const Admission& admission,
             bool returns);
  void remove(const Session& session);
  lobby::Verdict<> send_content(Instant now, Session& session, const v1::ContentRequest& request);
  // What a follower says of its state: a Desync, a ChecksumReport or a ResultReport.
  lobby::Verdict<> take_report(Instant now, Session& session, const v1::ClientMessage& message);
  void receive_state(const Session& session, Bytes packed);

  void set_paused(bool paused, bool refuse_orders);
  void pass_to_computers(const v1::Chat& chat);
  void keep_room(Bytes memory) { room_memory_ = std::move(memory); }
  // The next frame is the last, paused or not.
  void cut_short(EndReason reason);
  void stop(Instant now);

  // Call it by the deadline, and several times a second besides.
  void advance(Instant now);
  Instant next_deadline() const;

 private:
  enum class Phase { launching, loading, running, ended };

  HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
              const protocol::Ledger& ledger, Bytes secret, std::size_t awaited_watchers);

  Audience& audience_of(const Session& session);
  template <class Job, class Done>
  void lend_match(Job job, Done done);
  void resume_in_turn(Instant now);
  bool lend_for_chore();
  void begin_loading(Instant now, Result<MatchRunner::Start> start);
  void start_clock_when_loaded(Instant now);
  bool tick_is_due(Instant now);
  void step(Instant now);
  void finish_tick(Instant now, const std::shared_ptr<const SealedFrame>& sealed);
  void report_lag(Instant now);
  void serve_delayed_watchers(Instant now);
  void suspend();
  void end(Instant now, const v1::Ending& ending, const SealedFrame* last);
  void call_off(const lobby::Refusal& why);

  Context& context_;
  MatchListener& listener_;
  const lobby::Room& room_;
  std::size_t awaited_watchers_;
  Bytes secret_;  // Empty unless fog is enforced.
  std::uint32_t epoch_ = 0;
  Duration tick_interval_;
  Tick delay_ticks_;

  History history_;
  Players players_;
  Audience live_;
  DelayedBroadcast delayed_;
  DesyncDesk desyncs_;
  // For a relayed match. It feeds both audiences, and the two above do nothing else.
  std::optional<RelayDesk> relay_;

  Phase phase_ = Phase::launching;
  Instant resumes_at_ = never;
  Instant loading_deadline_ = never;
  Instant ended_at_ = never;
  Instant next_lag_report_{};
  std::size_t lag_reports_ = 0;
  std::optional<EndReason> cut_short_;
  std::optional<v1::Ending> ending_;
  bool paused_ = false;
  bool stopping_ = false;
  bool suspended_ = false;
  // These wait for the worker.
  std::vector<v1::Chat> chat_for_computers_;
  std::optional<Bytes> room_memory_;

  std::optional<Unfinished> to_resume_;
  std::unique_ptr<MatchRunner> runner_;  // Not to be touched while busy_.
  bool busy_ = false;
  std::optional<protocol::PackedLaunch> packed_launch_;
  std::optional<TickClock> clock_;  // None while it stands still.
  std::optional<Instant> settling_until_;
};

}  // namespace muster::server
