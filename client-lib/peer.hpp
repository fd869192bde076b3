#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <muster.h>

#include "protocol/game.hpp"
#include "protocol/histogram.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::client {

struct ClientCloser {
  void operator()(muster_client* client) const { muster_client_close(client); }
};
using ClientHandle = std::unique_ptr<muster_client, ClientCloser>;

struct PeerOptions {
  // The game's computer player that gives this seat's orders.
  std::optional<std::string> computer{};
  // Leaves after so many ticks, once its orders have been applied.
  std::optional<Tick> follow_ticks{};
  std::optional<Tick> corrupt_at{};
  // Sees each event before the peer acts on it.
  std::function<void(const muster_event&)> on_event{};
  std::function<Instant()> now = &read_clock;
  // Sees it again afterwards, unless acting on it failed.
  std::function<void(const muster_event&)> after_event{};
  // For a rematch, or a last word. Otherwise it leaves when the match ends.
  bool stays_after_end = false;
  // What the computer player prints, and why it was stopped.
  std::function<void(const protocol::LogLine&)> on_log{};
};

struct PeerReport {
  std::optional<Error> failure{};
  std::optional<Seat> seat{};
  muster_feed feed = MUSTER_FEED_LOCKSTEP;
  v1::MatchSettings settings{};
  // The rest holds once there is a first tick.
  std::optional<Tick> first_tick{};
  Tick tick = 0;
  // The first is unknown on the record feed, and the second on the plain lockstep feed.
  std::optional<Checksum> checksum{};
  std::optional<Checksum> view_checksum{};
  bool in_step = false;
  std::optional<muster_ended> ended{};
  // Why the script that played this seat was stopped, if it was.
  std::string stopped{};

  std::uint64_t desyncs = 0;
  std::uint64_t repairs = 0;
  std::optional<Tick> first_desync_tick{};
  std::uint64_t reconnects = 0;
  // Updates of the rounds in flight that were checked against the simulation, and those that disagreed.
  std::uint64_t round_checks = 0;
  std::uint64_t round_mismatches = 0;
  std::string first_round_mismatch{};

  std::uint64_t orders_sent = 0;
  // Seen in a frame or found in a snapshot; of them, the game then declined orders_refused.
  std::uint64_t orders_applied = 0;
  std::uint64_t orders_refused = 0;
  Histogram order_delay{};
  // From the first snapshot until it leaves.
  double bytes_received_per_s = 0;
};

// A whole client of a Game. It follows a match on either feed, checks all that it is sent, and may play a
// seat.
class Peer {
 public:
  Peer(ClientHandle client, const protocol::Game& game, PeerOptions options);

  // Handles at most one event, waiting up to the timeout. False if there was none.
  bool pump(std::chrono::milliseconds timeout);
  void leave();
  bool finished() const { return finished_; }

  // For the calls of muster_lobby.h.
  muster_client* client() const { return client_.get(); }
  // Of the present match: a rematch begins it afresh.
  const PeerReport& report() const { return report_; }
  // Null before the launch, and on a feed that needs none.
  const protocol::Simulation* simulation() const { return simulation_.get(); }
  const protocol::View* view() const { return view_.get(); }
  // Once there is a first tick.
  v1::Standing standing() const;
  // Gives an order of the caller's own.
  Result<OrderSequence> submit(BytesView payload);
  Result<> say(const std::string& text, bool to_team);
  // Empty before the launch.
  const v1::Launch& launch() const { return launch_; }

 private:
  struct PendingOrder {
    OrderSequence sequence;
    Instant submitted;
  };

  Result<> handle(const muster_event& event);
  Result<> build(const muster_launch& launch);
  Result<> load(const muster_snapshot& snapshot);
  Result<> step(const muster_frame& frame);
  Result<> load_view(const muster_snapshot& snapshot);
  Result<> apply(const muster_update& update);
  void check_rounds(bool view_agrees);
  void note_desync(const muster_desync& desync);
  void play_on();
  void pass_on_news();
  void let_computer_hear(const muster_chat& chat);
  void stop_following();
  void forget_match();
  void note_applied(OrderSequence through);
  Result<> note_ending(const muster_ended& ended);
  void note_closed(const muster_closed& closed);
  muster_statistics statistics() const;
  Result<> checked(muster_status status) const;

  ClientHandle client_;
  const protocol::Game& game_;
  PeerOptions options_;
  PeerReport report_;
  std::unique_ptr<protocol::Simulation> simulation_;
  std::unique_ptr<protocol::View> view_;
  v1::Launch launch_;
  v1::Ending ending_;
  std::unique_ptr<protocol::ComputerPlayer> computer_;
  std::deque<PendingOrder> pending_;
  Instant following_since_{};
  std::uint64_t bytes_before_following_ = 0;
  std::uint64_t earlier_reconnects_ = 0;
  bool leaving_ = false;
  bool finished_ = false;
};

}  // namespace muster::client
