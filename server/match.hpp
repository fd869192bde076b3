#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "protocol/match_state.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/control.pb.h"
#include "replay/writer.hpp"
#include "server/computer_seats.hpp"
#include "server/history.hpp"

namespace muster::server {

using EndReason = v1::Ending::Reason;

struct MatchTerms {
  std::optional<Tick> tick_limit{};
  // With one, players write their orders in aliases.
  Bytes secret{};
  std::uint32_t epoch = 0;
  // Without them, each tick waits for the computer players.
  protocol::Thinkers* thinkers = nullptr;
  // Whether anybody wants the computer players' saves at each checkpoint.
  bool saves_computers = false;
};

// What the players bring to a tick.
struct TickInput {
  std::vector<v1::Order> orders{};
  std::vector<v1::PresenceChange> presence_changes{};
  // Makes this tick the last.
  std::optional<EndReason> cut_short{};
  // What players have said since the last tick, to all or to their team.
  std::vector<v1::Chat> chat{};
  // What the majority of a relayed match has reported.
  std::vector<v1::TickChecksum> agreed{};
  std::optional<v1::Standing> standing{};
};

struct SealedFrame {
  Tick tick = 0;
  v1::Frame frame;
  std::vector<protocol::DeclinedOrder> declined;
  // For the room's chat: a computer seat's own lines, and announcements of those that were stopped.
  std::vector<v1::Chat> chat;
  // Spent by computer players since the last frame.
  Duration thinking_time{};
  // What their scripts wrote, which only their authors may see while the match runs.
  std::vector<v1::SeatLogLine> log;
  // How many of them were stopped on this tick.
  std::uint32_t computers_stopped = 0;
  // Why the game could not go on, if that is what ends it.
  std::string fault;
};

// The authoritative simulation, its computer players and its replay. It knows no network, and no clock
// decides anything in it.
class Match {
 public:
  // A joiner, a seek and a recovery each simulate at most so much of the match.
  static constexpr Duration checkpoint_interval = std::chrono::seconds(20);
  // Scripts are asked for their saves this long before a checkpoint, so that it need not wait for them.
  static constexpr Duration time_to_save = std::chrono::seconds(1);

  // The state is that of tick 0, or the one in which an earlier epoch's replay ends.
  static Result<std::unique_ptr<Match>> start(const protocol::Game& game, const v1::Launch& launch,
                                              protocol::MatchState state, MatchTerms terms);
  static Result<std::unique_ptr<Match>> start(const protocol::Game& game, const v1::Launch& launch,
                                              std::optional<Tick> tick_limit);

  // At tick 0. The room, the id, the time and the release are left to fill in.
  v1::ReplayHeader header(const v1::Launch& launch) const;
  // The header begins a new replay; without one, the sink goes on with a replay that ends at this tick. A
  // checkpoint() must follow.
  void record_to(std::unique_ptr<replay::Sink> sink, const v1::ReplayHeader* header);
  // Before the first step: plays and records frames of an earlier match with the same launch.
  Result<> follow(std::span<const v1::Frame> prelude);

  // Why the next frame will be the last, if it will. A decided match gets one more frame, which carries the
  // ending and the orders that were still on their way.
  std::optional<EndReason> due_ending() const;
  // Adds the computers' orders to the players', and steps.
  SealedFrame step(TickInput input, const std::function<void(const v1::Frame&)>& before_stepping = {});
  // After each step, but apart from it, so that the frame can leave first. Returns a checkpoint if one is
  // due.
  std::optional<v1::Snapshot> record(const v1::Frame& frame);
  v1::Snapshot checkpoint();
  void record_save(const v1::Snapshot& peers_save);

  // For each seat, its last order that a crash could not take back.
  std::vector<OrderSequence> logged_orders();
  ComputerSeats& computers() { return computers_; }

  const protocol::MatchState& state() const { return state_; }
  const protocol::Simulation& simulation() const { return state_.simulation(); }
  Result<> replay_status() const { return replay_ ? replay_->status() : Result<>{}; }

 private:
  struct LogMark {
    Tick tick = 0;
    std::vector<OrderSequence> last_orders;
  };

  Match(const protocol::Game& game, const v1::Launch& launch, protocol::MatchState state, MatchTerms terms);
  void add_players_order(v1::Order order, SealedFrame& sealed) const;

  protocol::MatchState state_;
  MatchTerms terms_;
  Tick ticks_per_checkpoint_;
  std::function<bool(BytesView)> names_what_was_lost_;
  ComputerSeats computers_;
  std::unique_ptr<replay::Writer> replay_;
  std::deque<LogMark> awaiting_the_disk_;
  std::vector<OrderSequence> logged_orders_;
};

}  // namespace muster::server
