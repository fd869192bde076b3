#pragma once

#include <memory>
#include <optional>

#include "lobby/room.hpp"
#include "protocol/content.hpp"
#include "server/audience.hpp"
#include "server/context.hpp"
#include "server/tick_clock.hpp"

namespace muster::server {

inline lobby::Refusal server_stopping() {
  return {v1::Goodbye::REASON_SERVER_STOPPING, "the server is stopping"};
}

// A room's life on the network thread, from filling its seats to its last frame. It keeps the clock, and
// lends its Match to a worker for one job at a time.
class HostedRoom {
 public:
  static constexpr Duration max_loading_time = std::chrono::seconds(30);
  static constexpr Duration max_time_empty = std::chrono::seconds(120);
  // Before the last frame only, for orders that are still on their way.
  static constexpr Duration max_settling_time = std::chrono::seconds(3);
  // After it, for followers to catch up.
  static constexpr Duration max_lingering_time = std::chrono::seconds(30);
  static constexpr Duration max_lingering_time_at_stop = std::chrono::seconds(2);
  // Joiners share snapshots, so a crowd of them cannot take the worker from the ticks.
  static constexpr Duration min_snapshot_interval = std::chrono::milliseconds(100);

  HostedRoom(Instant now, Context& context, RoomPlan plan, v1::Launch launch);
  HostedRoom(const HostedRoom&) = delete;
  HostedRoom& operator=(const HostedRoom&) = delete;

  const lobby::Room& lobby() const { return lobby_; }
  Audience& audience() { return audience_; }
  // It takes no more joiners, and its name is free.
  bool over() const { return phase_ == Phase::ended; }
  bool can_be_destroyed() const { return over() && !busy_ && audience_.empty(); }

  lobby::Verdict<> admit(Instant now, Session& session, const v1::Join& request);
  lobby::Verdict<> send_content(Instant now, Session& session, const v1::ContentRequest& request);
  void remove(Instant now, const Session& session);
  void stop(Instant now);

  // Call it by the deadline, and several times a second besides.
  void advance(Instant now);
  Instant next_deadline() const;

 private:
  enum class Phase { waiting, launching, loading, running, ended };

  bool deserted() const { return audience_.empty() && !plan_.standing; }
  template <class Job, class Done>
  void lend_match(Job job, Done done);
  void launch();
  void take_snapshot();
  void start_clock_when_loaded(Instant now);
  bool tick_is_due(Instant now);
  void step(Instant now);
  void end(Instant now, const SealedFrame& last);
  void call_off(const lobby::Refusal& why);

  Context& context_;
  RoomPlan plan_;
  lobby::Room lobby_;
  Audience audience_;
  Duration tick_interval_;

  Phase phase_ = Phase::waiting;
  Instant phase_deadline_ = never;
  Instant last_occupied_;
  std::optional<EndReason> cut_short_;

  std::unique_ptr<Match> match_;  // Not to be touched while busy_.
  bool busy_ = false;
  std::optional<protocol::PackedLaunch> packed_launch_;
  std::optional<TickClock> clock_;
  std::optional<Instant> settling_until_;
  FeedId last_feed_ = FeedId::none;
  Instant next_snapshot_at_{};
};

}  // namespace muster::server
