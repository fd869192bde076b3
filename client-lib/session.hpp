#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "client-lib/connection.hpp"
#include "client-lib/events.hpp"
#include "client-lib/failure.hpp"
#include "client-lib/order_book.hpp"
#include "client-lib/pacer.hpp"
#include "client-lib/relay_reports.hpp"

namespace muster::client {

struct SessionPlan {
  std::string server;  // For messages only.
  v1::Hello hello{};
  v1::Join join{};
  std::optional<protocol::Fingerprint> pin{};
  // What to tell somebody whose pin no longer fits.
  std::string pin_advice = "Ask its operator for the fingerprint.";
  // Called when the server has proven its key and welcomed us.
  std::function<Result<>(const protocol::Fingerprint&)> remember_key{};
  std::optional<ContentCache> cache{};
  // For how long a lost server is sought, if it is.
  std::optional<Duration> reconnect_for = std::chrono::seconds(120);
  // It joins no room, and only asks for lists.
  bool browses = false;
};

// The client as a state machine, without socket or clock. It outlives its links: when it wants_link(), its
// driver makes a new one, and on_connected() replaces the old.
class Session final : public protocol::Endpoint {
 public:
  // The server sends four datagrams a second at the least.
  static constexpr Duration silence_of_a_lost_link = std::chrono::milliseconds(1500);
  static constexpr Duration silence_of_a_lost_greeting = std::chrono::seconds(10);
  // For a client that has not joined yet, or does not reconnect.
  static constexpr Duration max_silence = std::chrono::seconds(20);
  static constexpr Duration max_leaving_time = std::chrono::seconds(1);
  static constexpr std::size_t max_queued_events = 16'384;
  static constexpr int max_queued_bulks = 8;
  static constexpr std::size_t max_unanswered = 64;
  static constexpr int max_members = 256;

  Session(Instant now, SessionPlan plan, const protocol::Identity& identity, protocol::Transport& transport);

  void on_connected(Instant now, LinkId link, std::string_view address) override;
  void on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) override;
  void on_lost(Instant now, LinkId link) override;
  void advance(Instant now) override;
  Instant next_deadline() const override;
  bool wants_link(Instant now) const;

  std::optional<Event> next_event();
  // The caller has done with the last event, and has given the orders that it led to.
  void finish_event();
  // The Closed event has been handed out.
  bool finished() const { return finished_; }
  muster_statistics statistics() const;

  // From the first call on, frames are handed out only as this allots them.
  muster_pace pace(Instant now);
  Outcome<OrderSequence> submit(BytesView payload);
  Outcome<> set_input(BytesView input);
  Outcome<> report_checksum(Tick tick, Checksum checksum);
  Outcome<> report_state(BytesView state);
  Outcome<> report_result(v1::Standing standing);
  Outcome<> say(std::string_view text, muster_audience audience);
  void leave(Instant now);

  // Numbers the request. Its answer is an event, made here if the link ends first.
  Outcome<std::uint32_t> request(v1::LobbyRequest request);
  // These two are for tests, which look ahead of the events. Only the last max_unanswered answers are kept.
  const v1::LobbyAnswer* answer_to(std::uint32_t request) const;
  const std::optional<v1::RoomState>& room() const { return room_; }
  // Moves to the room once it is open again. The number of the request to open it, or 0 if none was made.
  Outcome<std::uint32_t> rematch();

 private:
  // Unpacked only when its turn comes, so that one at a time is in memory.
  struct PackedBulk {
    Bytes bytes;
  };

  // In session_link.cpp.
  bool reconnects_itself() const;
  void greet();
  void note_heard(Instant now);
  void lose_link(Instant now, Closed why);
  void begin_seeking(Instant now, std::string why);
  void send(const v1::ClientMessage& message);
  void close(Closed why);
  Closed breakdown(const Error& error) const;

  // In session_input.cpp.
  Result<> receive_messages(Instant now);
  Result<> receive_datagram(Instant now, BytesView packet);
  Result<> handle(Instant now, const v1::ServerMessage& message);
  Result<> handle_joined(const v1::Joined& joined);
  void handle_chat(const v1::Chat& chat);
  std::ptrdiff_t queued_bulks() const;
  Result<> handle_chunk(const v1::BulkChunk& chunk);
  Result<std::optional<Event>> open_bulk(BytesView packed);
  Result<> begin_download(v1::LaunchOffer offer);
  std::optional<Event> finish_download();
  Result<std::optional<Event>> open_snapshot(v1::Snapshot snapshot);
  LaunchFor launch_event(v1::Launch launch, bool again) const;
  muster_snapshot_cause cause_of_snapshot() const;

  // In session_lobby.cpp.
  Result<> handle_answer(const v1::LobbyAnswer& answer);
  void give_up_requests();
  Result<> handle_room(const v1::RoomState& room);
  bool rematch_is_due() const;
  void move_to_rematch();

  // In session_game.cpp.
  const v1::GameTerms& terms() const { return launch_.settings().terms(); }
  // It is one of the peers whose majority judges.
  bool votes() const { return terms().relayed() && joined_->has_seat(); }
  bool can_report() const;
  void tend_feed(Instant now);
  Outcome<> check_may_order() const;
  void check_launch(Checksum checksum);
  void raise_desync();
  void handle_disagreement(const v1::Disagreement& disagreement);
  Outcome<> answer_request(BytesView state);
  void decline_request();

  // In session.cpp.
  Result<std::optional<Event>> next_open_event();
  std::optional<Event> next_state_request();
  Progress progress() const;

  SessionPlan plan_;
  protocol::TlsContext tls_;
  protocol::Transport& transport_;
  std::optional<Connection> connection_;

  std::deque<std::variant<Event, PackedBulk>> events_;
  std::optional<Lag> lag_;                // Only the latest matters.
  std::deque<std::uint32_t> chat_heard_;  // The numbers of the last lines, which a new link is sent again.
  std::optional<v1::Joined> joined_;
  bool launched_ = false;  // The launch is here, with all its content.
  std::optional<Checksum> launch_checksum_;
  v1::Launch launch_;  // Without its content.
  ChecksumTally tally_;
  std::optional<Follower> follower_;
  std::optional<Pacer> pacer_;  // There with the follower.
  Steps allowed_ = all_steps;
  Progress finished_with_;
  OrderBook orders_;
  Bytes last_input_;
  RelayReports reports_;
  std::optional<v1::StateRequest> asked_;  // Of the caller, by the last event.

  std::optional<v1::RoomState> room_;
  std::uint32_t last_request_ = 0;
  std::deque<v1::LobbyRequest> unanswered_;
  std::deque<v1::LobbyAnswer> answers_;
  bool wants_rematch_ = false;
  bool moving_ = false;  // Between one match's link and the next one's Joined.

  Instant last_advanced_;
  Instant last_heard_;
  std::optional<Instant> seeking_since_;
  std::uint64_t reconnects_ = 0;
  std::optional<Instant> leaving_until_;
  std::optional<Closed> closed_;
  bool finished_ = false;
};

}  // namespace muster::client
