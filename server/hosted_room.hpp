#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "lobby/lobby.hpp"
#include "server/guests.hpp"
#include "server/hosted_match.hpp"
#include "server/preparation.hpp"
#include "server/room_career.hpp"
#include "server/web/room_listing.hpp"

namespace muster::server {

v1::ServerMessage answer_message(std::uint32_t number, const Result<>& outcome);
void answer(Session& session, std::uint32_t number, const Result<>& outcome);

// A room on the network thread: its connections, its lobby, and the one match that it leads to. A rematch is
// another room of the same name.
class HostedRoom final : private lobby::Venue, private MatchListener {
 public:
  // After the last frame and the watchers' delay, for followers to catch up.
  static constexpr Duration max_lingering_time = std::chrono::seconds(30);
  // Instead, where people said that they were ready, and may want to talk and play again.
  static constexpr Duration max_time_to_rematch = std::chrono::minutes(10);
  static constexpr Duration max_lingering_time_at_stop = std::chrono::seconds(2);
  // Of all a room's watchers together.
  static constexpr protocol::Rate watchers_chat_rate{.per_second = 3, .burst = 20};
  // The most of a pause that a restart gives back.
  static constexpr Duration pause_note_interval = std::chrono::seconds(5);
  // A career's mission waits for its players once all have been gone for this long. An ending that a crash
  // took back comes again before that.
  static constexpr Duration max_time_unattended = std::chrono::seconds(10);
  static constexpr std::size_t max_waiting_requests = 64;

  HostedRoom(Instant now, Context& context, RoomPlan plan, Preparation preparation, lobby::Cast cast,
             const v1::RoomMemory& memory);
  // The ledger is that of the replay's last tick.
  HostedRoom(Instant now, Context& context, RoomPlan plan, Unfinished match, const protocol::Ledger& ledger);
  HostedRoom(const HostedRoom&) = delete;
  HostedRoom& operator=(const HostedRoom&) = delete;

  const RoomPlan& plan() const { return plan_; }
  const std::string& name() const { return plan_.name; }
  const lobby::Lobby& lobby() const { return lobby_; }
  const lobby::Room& room() const { return lobby_.room(); }
  const Guests& guests() const { return guests_; }
  web::RoomListing listing(Instant now) const;
  v1::RoomSummary summary(Instant now) const;
  bool visited() const { return visited_; }
  bool launched() const { return match_.has_value(); }
  // Its name is free, and only those who were in it may return.
  bool over() const { return called_off_ || (match_ && match_->over()); }
  // Not before they have seen the ending, or could have.
  bool over_for_watchers(Instant now) const {
    return called_off_ || (match_ && match_->over_for_watchers(now));
  }
  bool can_be_destroyed(Instant now) const;
  // Just before it is.
  void retire() const;

  lobby::Verdict<> admit(Instant now, Session& session, const v1::Join& request);
  void remove(Instant now, const Session& session);
  // Answered in the order in which they came.
  void request(Instant now, Session& session, const v1::LobbyRequest& request);
  void say(Instant now, Session& session, const v1::Say& say);
  lobby::Verdict<> send_content(Instant now, Session& session, const v1::ContentRequest& request);
  void take_orders(Session& session);
  lobby::Verdict<> take_report(Instant now, Session& session, const v1::ClientMessage& message);
  void receive_state(const Session& session, Bytes packed);

  Result<> check_may_rematch(const Session& session) const;
  bool reopened() const { return reopened_; }
  void note_reopened(Instant now);

  // For the operator.
  void note_new_referees(Instant now);
  void proclaim(const std::string& text);
  void kick(Instant now, const protocol::Fingerprint& key, const lobby::Refusal& why);
  // A match gets a last frame first.
  void close(Instant now, const lobby::Refusal& why);
  // A match plays on, and nothing follows it.
  void wind_down(Instant now, const lobby::Refusal& why);
  void cancel_winding_down() { winding_down_ = false; }
  void stop(Instant now);

  // Call it by the deadline, and several times a second besides.
  void advance(Instant now);
  Instant next_deadline() const { return match_ ? match_->next_deadline() : never; }

 private:
  bool is_referee(const protocol::Fingerprint& key) const override;
  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& key) const override;
  bool has_loaded(Seat seat) const override { return match_ && match_->players().has_loaded(seat); }
  void announce(std::string text, std::optional<std::uint32_t> team) override;
  void expel(const protocol::Fingerprint& key, const lobby::Refusal& why) override;
  void surrender(Seat seat) override;

  void on_computer_chat(const v1::Chat& chat) override;
  void on_ended(Instant now, const SealedFrame* last) override;
  void on_called_off(const lobby::Refusal& why) override;

  Tick tick() const { return match_ ? match_->last_tick() : 0; }
  Guests::Scene scene(Instant now) const;
  void launch(Instant now);
  void follow_lobby(Instant now);
  void expire(Instant now);
  void note_result(const v1::Ending& ending, Tick ticks);
  bool has_career() const { return !room().settings().career().empty(); }
  // For how long it has been without those for whom it stays open.
  Duration time_forsaken(Instant now) const;
  void leave_by(Instant now, Duration time);

  // room_guests.cpp
  lobby::Verdict<> check_may_enter(Instant now, const Session& session, const v1::Join& request) const;
  void displace_others(const Guest& newcomer);
  void reseat_guests();
  Admission brief(Guest& guest);
  void relay(const lobby::ChatLine& line);

  // room_requests.cpp
  void serve_requests(Instant now);
  Result<> carry_out(Instant now, Guest& guest, const v1::LobbyRequest& request);
  void play_through(Guest& guest);
  Result<lobby::Proposal> propose_match(const Guest& guest, const v1::MatchSettings& wish) const;
  bool catch_up(Instant now);
  void prepare(lobby::Proposal proposal);
  template <class Job>
  void prepare(lobby::Proposal proposal, Job job);
  void finish_preparing(Instant now, Result<Preparation> preparation);
  Result<> adopt(Instant now, lobby::Proposal proposal, Preparation preparation);
  void seat_the_enlisted(Instant now, const lobby::Career& before);

  Context& context_;
  RoomPlan plan_;
  lobby::Lobby lobby_;
  RoomCareer career_;
  Guests guests_;
  lobby::ChatLog chat_;
  protocol::TokenBucket watchers_chat_{watchers_chat_rate};

  std::deque<std::pair<LinkId, v1::LobbyRequest>> requests_;
  // With a worker. It is the first request's, unless it was overdue.
  std::optional<lobby::Proposal> preparing_;
  bool catching_up_ = false;
  std::optional<Prelude> prelude_;
  std::optional<HostedMatch> match_;
  // For listings, which other threads read. Made when one is first wanted after the launch.
  mutable std::shared_ptr<const v1::Launch> listed_launch_;

  // Counts the changes that the lobby does not see.
  std::uint64_t revision_ = 0;
  std::uint64_t followed_revision_ = 0;
  std::size_t seats_loaded_ = 0;
  Bytes kept_memory_;
  Instant next_pause_note_{};

  Instant last_occupied_;
  Instant last_attended_ = last_occupied_;
  bool visited_ = false;
  // Once it is over: until when it waits for those who lost their link, and when it sends everybody away.
  Instant awaits_returns_until_{};
  Instant closes_at_ = never;
  bool reopened_ = false;
  bool winding_down_ = false;
  bool stopping_ = false;
  std::optional<lobby::Refusal> parting_words_;
  std::optional<lobby::Refusal> called_off_;
};

}  // namespace muster::server
