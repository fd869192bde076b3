#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lobby/proposal.hpp"
#include "lobby/room.hpp"
#include "lobby/roster.hpp"
#include "lobby/v1/memory.pb.h"
#include "lobby/votes.hpp"

namespace muster::lobby {

// What a lobby asks of the server that holds it.
class Venue {
 public:
  virtual ~Venue() = default;

  virtual bool is_referee(const protocol::Fingerprint& key) const = 0;
  virtual std::optional<std::int32_t> rating_of(const protocol::Fingerprint& key) const = 0;
  virtual bool has_loaded(Seat seat) const = 0;

  virtual void announce(std::string text, std::optional<std::uint32_t> team) = 0;
  // Ends the key's connections. Lobby::leave() follows for each, later.
  virtual void expel(const protocol::Fingerprint& key, const Refusal& why) = 0;
  virtual void surrender(Seat seat) = 0;
};

struct Entry {
  MemberId member;
  // That this connection plays.
  std::optional<Seat> seat;
};

// The rules of a room, from its first member to its match's end: who may do what, and when. It knows of
// connections only that they come and go.
class Lobby {
 public:
  static constexpr Duration countdown = std::chrono::seconds(3);
  // Before the launch, for one who has lost their link or has yet to follow into a rematch.
  static constexpr Duration seat_held_for = std::chrono::seconds(60);
  static constexpr Duration ownership_held_for = std::chrono::seconds(20);
  // In a standing room, which has no owner to deal with one who keeps the ready players waiting.
  static constexpr Duration time_to_get_ready = std::chrono::minutes(2);
  static constexpr Duration max_voted_pause = std::chrono::minutes(5);
  static constexpr int max_others_shown = 32;

  // The memory's options are complete.
  Lobby(Instant now, Venue& venue, Room room, const v1::RoomMemory& memory, Cast cast = {});

  const Room& room() const { return room_; }
  const v1::RoomOptions& options() const { return options_; }
  bool has_password() const { return !password_.empty(); }
  bool standing() const { return standing_; }
  // As the launch was made from it. Null if there is none, or the match was resumed.
  const std::shared_ptr<const Career>& career() const { return cast_.career; }
  // A player was put out before the match began.
  bool unrated() const { return unrated_; }
  v1::Phase phase() const { return phase_; }
  bool before_launch() const { return phase_ == v1::PHASE_SETUP || phase_ == v1::PHASE_COUNTDOWN; }
  bool paused() const { return phase_ == v1::PHASE_PAUSED || phase_ == v1::PHASE_RESUMING; }
  const Member& member(MemberId id) const { return roster_.at(id); }
  // Also for a match that was paused when the server stopped, and has yet to run again.
  bool holds_the_clock() const { return paused() || pause_.has_value(); }
  bool was_kicked(const protocol::Fingerprint& key) const;
  // A seat or the room itself is being held for somebody who is not connected.
  bool awaits_somebody() const;
  // One of its career's players is here; after the launch, in their seat.
  bool attended() const;
  bool is_player(std::uint32_t id) const {
    return roster_.find(MemberId{id}) != nullptr && seat_of(MemberId{id});
  }
  bool is_owner(MemberId id) const { return id == owner_; }
  std::optional<Seat> seat_of(MemberId id) const { return room_.seat_of(member(id).person.key); }
  // It rises with every change but a watcher's coming or going.
  std::uint64_t revision() const { return revision_; }

  // Once for each connection.
  Verdict<Entry> enter(Instant now, const Person& person, const v1::Join& request);
  void leave(Instant now, MemberId id, bool was_playing, bool for_good);

  // The requests that take effect at once.
  Result<> handle(Instant now, MemberId sender, const v1::LobbyRequest& request);
  // The game must prepare a proposal before adopt(), and nothing else may be adopted meanwhile. The career is
  // the one that the wish names.
  Result<Proposal> propose_match(MemberId sender, v1::MatchSettings wish,
                                 std::shared_ptr<const Career> career) const;
  Result<Proposal> propose_choice(MemberId sender, const v1::SeatChoice& choice) const;
  // What must be adopted before the next request or the launch: the room's career as it is now, data that
  // follows its player, or the start without those who did not come.
  std::optional<Proposal> overdue(Instant now, const std::shared_ptr<const Career>& career) const;
  Result<> check_may_restart(MemberId sender) const;
  void adopt(Proposal proposal, v1::Launch launch);
  // The game has refused what was overdue. False if the room cannot go on without it.
  bool do_without(const Proposal& proposal, const Error& cause);
  Result<> check_may_rematch(MemberId sender) const;
  // For the operator, who needs nobody's leave.
  void kick(Instant now, const protocol::Fingerprint& key, const Refusal& why);

  void advance(Instant now);
  bool start_is_due(Instant now) const;
  // Its loading is no longer that of a match yet to begin.
  void note_resumed() { resumed_ = true; }
  // How far the match has come: loading, running or over.
  void follow_match(Instant now, v1::Phase phase, Instant deadline);

  // What every member is told, and then what one of them is told besides.
  v1::RoomState state(Instant now) const;
  void add_private(Instant now, MemberId id, bool playing, v1::RoomState& state) const;
  v1::RoomMemory memory(Instant now) const;
  v1::RoomMemory memory_for_rematch(Instant now) const;
  v1::MatchSettings settings_for_rematch() const;

 private:
  struct Pause {
    v1::RoomMemory::Pause::Kind kind;
    MemberId by = MemberId::nobody;
    Instant since;
  };

  bool is_referee(MemberId id) const { return venue_.is_referee(member(id).person.key); }
  const std::string& name_of(MemberId id) const { return member(id).person.name; }
  std::optional<std::uint32_t> team_of(MemberId id) const;
  // Of those who hold seats.
  std::vector<MemberId> players() const;
  void set_phase(v1::Phase phase, Instant deadline = never);
  void recall(Instant now, const v1::RoomMemory& memory);
  void forget_passers_by();
  void pass_ownership_on();
  void vacate(MemberId id);
  void describe(Instant now, const Member& member, v1::Member& shown) const;

  // lobby_proposals.cpp
  Proposal as_it_is() const;
  Proposal recast(std::shared_ptr<const Career> career, v1::MatchSettings wish) const;
  Result<> check_choice(MemberId sender, Seat seat, const v1::SeatChoice& choice) const;
  std::optional<Proposal> move_seat_data() const;

  // lobby_setup.cpp
  Result<> check_has_place(const protocol::Fingerprint& key) const;
  bool can_start_short() const;
  Result<> check_before_launch() const;
  Result<> check_may_configure(MemberId sender) const;
  Result<> sit(MemberId sender, const v1::Sit& request);
  Result<> set_ready(MemberId sender, bool ready);
  Result<> set_options(MemberId sender, const v1::RoomOptions& options);
  Result<> set_password(MemberId sender, const std::string& password);
  Result<> start(Instant now, MemberId sender);
  Result<> reserve(MemberId sender, const v1::Reservation& request);
  void unready_all();
  bool seats_are_manned() const;
  void unseat_idlers(Instant now);
  void advance_setup(Instant now);

  // lobby_conduct.cpp
  Result<const Member*> other_member(MemberId sender, std::uint32_t id) const;
  Result<> kick(Instant now, MemberId sender, std::uint32_t target);
  Result<> give_ownership(MemberId sender, std::uint32_t heir);
  Result<> pause(Instant now, MemberId sender);
  Result<> resume(Instant now, MemberId sender);
  Result<> call_vote(Instant now, MemberId sender, const v1::Motion& asked);
  void begin_pause(Instant now, v1::RoomMemory::Pause::Kind kind, MemberId by);
  void end_pause(Instant now, const std::string& why);
  Duration pause_time_used(Instant now, const Member& member) const;
  std::string wording_of(const Motion& motion) const;
  void settle_votes(Instant now);
  void enact(Instant now, const Motion& motion);

  Venue& venue_;
  Room room_;
  v1::RoomOptions options_;
  std::string password_;
  bool standing_;
  std::optional<v1::Restart> restart_;
  Cast cast_;
  // Whose data each of these seats of the launch holds.
  std::map<Seat, MemberId> bearers_;

  Roster roster_;
  MemberId owner_ = MemberId::nobody;
  Votes votes_;
  // A resumed match has it before it runs.
  std::optional<Pause> pause_;

  v1::Phase phase_ = v1::PHASE_SETUP;
  Instant deadline_ = never;
  std::optional<Instant> kept_waiting_since_;
  bool resumed_ = false;
  bool unrated_ = false;
  bool start_forced_ = false;
  std::uint64_t revision_ = 1;
};

}  // namespace muster::lobby
