#include "lobby/lobby.hpp"

#include <algorithm>
#include <utility>

#include "lobby/terms.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {

using v1::Goodbye;
using v1::LobbyRequest;

Lobby::Lobby(Instant now, Venue& venue, Room room, const v1::RoomMemory& memory, Cast cast)
    : venue_(venue),
      room_(std::move(room)),
      options_(memory.options()),
      password_(memory.password()),
      standing_(memory.standing()),
      cast_(std::move(cast)),
      unrated_(memory.unrated()) {
  room_.set_reservations(cast_.reservations());
  recall(now, memory);
}

Verdict<Entry> Lobby::enter(Instant now, const Person& person, const v1::Join& request) {
  if (was_kicked(person.key))
    return refuse(Goodbye::REASON_KICKED, "you were kicked from room '{}'", room_.name());
  const bool invited =
      roster_.find(person.key) != nullptr || venue_.is_referee(person.key) ||
      std::ranges::any_of(room_.reservations(), [&](const auto& seat) { return seat.second == person.key; });
  if (!invited && !password_fits(password_, request.password())) {
    return request.password().empty()
               ? refuse(Goodbye::REASON_ROOM_PASSWORD, "room '{}' has a password", room_.name())
               : refuse(Goodbye::REASON_ROOM_PASSWORD, "that is not the password of room '{}'", room_.name());
  }
  if (const auto sized = as_request(check_seat_data(request.seat_data())); !sized) return pass_on(sized);
  if (const auto placed = check_has_place(person.key); !placed && request.role() == v1::Join::ROLE_PLAYER)
    return refuse(Goodbye::REASON_NO_SEAT, "{}", placed.error().message);
  const bool chooses_a_name = before_launch() && options_.start() == v1::RoomOptions::START_WHEN_READY;
  if (chooses_a_name && request.role() != v1::Join::ROLE_WATCHER) room_.rename(person);
  const auto seat = room_.admit(person, request);
  if (!seat) return pass_on(seat);

  if (roster_.all().size() >= Roster::max_remembered) forget_passers_by();
  Member& member = roster_.enrol(now, person);
  ++member.connections;
  if (*seat || !room_.seat_of(person.key)) member.person = person;
  // A client that comes back says again what it said at first, and may have chosen better since.
  if (before_launch() && member.seat_data.empty()) member.seat_data = request.seat_data();
  if (*seat) {
    member.playing = true;
    ++revision_;
  }
  if (owner_ == MemberId::nobody) pass_ownership_on();
  return Entry{member.id, *seat};
}

void Lobby::leave(Instant now, MemberId id, bool was_playing, bool for_good) {
  Member& member = roster_.at(id);
  if (--member.connections == 0) member.left_at = now;
  if (was_playing) {
    member.playing = false;
    member.stopped_playing_at = now;
    ++revision_;
    // Where nobody is asked whether they are ready, a held seat would only keep others out.
    if (before_launch() && (for_good || options_.start() == v1::RoomOptions::START_WHEN_FULL)) vacate(id);
  }
  if (!member.present() && !seat_of(id)) member.seat_data.clear();
  if (!for_good || member.present()) return;
  if (id == owner_) pass_ownership_on();
  if (phase_ == v1::PHASE_PAUSED && pause_ && pause_->by == id)
    end_pause(now, fmt::format("{}, who paused, has left", name_of(id)));
}

bool Lobby::was_kicked(const protocol::Fingerprint& key) const {
  const Member* const known = roster_.find(key);
  return known != nullptr && known->kicked;
}

bool Lobby::awaits_somebody() const {
  return !players().empty() || (!room_.reservations().empty() && !cast_.career) ||
         (owner_ != MemberId::nobody && options_.start() == v1::RoomOptions::START_WHEN_READY);
}

bool Lobby::attended() const {
  if (!before_launch() || !cast_.career)
    return std::ranges::any_of(players(), [this](MemberId id) { return member(id).playing; });
  return std::ranges::any_of(cast_.career->players(), [this](const auto& player) {
    const Member* const known = roster_.find(player.second);
    return known != nullptr && known->present();
  });
}

Result<> Lobby::handle(Instant now, MemberId sender, const LobbyRequest& request) {
  auto done = [&]() -> Result<> {
    switch (request.body_case()) {
      case LobbyRequest::kSit: return sit(sender, request.sit());
      case LobbyRequest::kReady: return set_ready(sender, request.ready());
      case LobbyRequest::kSetOptions: return set_options(sender, request.set_options());
      case LobbyRequest::kSetPassword: return set_password(sender, request.set_password());
      case LobbyRequest::kStart: return start(now, sender);
      case LobbyRequest::kReserve: return reserve(sender, request.reserve());
      case LobbyRequest::kKick: return kick(now, sender, request.kick());
      case LobbyRequest::kGiveOwnership: return give_ownership(sender, request.give_ownership());
      case LobbyRequest::kPause: return request.pause() ? pause(now, sender) : resume(now, sender);
      case LobbyRequest::kCallVote: return call_vote(now, sender, request.call_vote());
      case LobbyRequest::kVote: return votes_.cast(sender, team_of(sender), request.vote());
      default: return fail("this server does not know that request; it may be older than the client");
    }
  }();
  if (!done) return done;
  ++revision_;
  advance(now);
  return {};
}

Result<> Lobby::check_may_rematch(MemberId sender) const {
  if (phase_ != v1::PHASE_OVER) return fail("the match is not over");
  if (!seat_of(sender) && sender != owner_ && !is_referee(sender))
    return fail("only a player, the owner or a referee can open a rematch");
  return {};
}

void Lobby::advance(Instant now) {
  if (const Member* owner = roster_.find(owner_);
      owner != nullptr && !owner->present() && now - owner->left_at >= ownership_held_for) {
    pass_ownership_on();
  }
  settle_votes(now);
  if (before_launch()) advance_setup(now);
  if (now < deadline_) return;
  if (phase_ == v1::PHASE_PAUSED) {
    end_pause(now, "The time for this pause is used up");
  } else if (phase_ == v1::PHASE_RESUMING) {
    set_phase(v1::PHASE_RUNNING);
  }
}

void Lobby::follow_match(Instant now, v1::Phase phase, Instant deadline) {
  if (phase == v1::PHASE_RUNNING && paused()) return;
  if (phase == phase_ && deadline == deadline_) return;
  set_phase(phase, deadline);
  if (phase == v1::PHASE_RUNNING && pause_) begin_pause(now, pause_->kind, pause_->by);
  if (phase != v1::PHASE_OVER) return;
  pause_.reset();
  votes_.withdraw(v1::Motion::KIND_PAUSE);
  votes_.withdraw(v1::Motion::KIND_SURRENDER);
}

void Lobby::set_phase(v1::Phase phase, Instant deadline) {
  phase_ = phase;
  deadline_ = deadline;
  ++revision_;
}

std::optional<std::uint32_t> Lobby::team_of(MemberId id) const {
  const std::optional<Seat> seat = seat_of(id);
  return seat ? std::optional(room_.team_of(*seat)) : std::nullopt;
}

std::vector<MemberId> Lobby::players() const {
  std::vector<MemberId> ids;
  for (const std::optional<Person>& holder : room_.holders()) {
    if (holder) ids.push_back(roster_.find(holder->key)->id);
  }
  return ids;
}

void Lobby::forget_passers_by() {
  roster_.forget_if([this](const Member& member) {
    const bool paused_by_them = pause_ && pause_->by == member.id;
    return !member.present() && !member.kicked && member.id != owner_ && !paused_by_them &&
           !room_.seat_of(member.person.key);
  });
}

// To the player who came first, else to the watcher who did, else to whoever comes next.
void Lobby::pass_ownership_on() {
  if (standing_) return;
  owner_ = MemberId::nobody;
  ++revision_;
  for (const auto& [id, member] : roster_.all()) {
    if (!member.present() || member.kicked) continue;
    if (owner_ == MemberId::nobody || member.playing) owner_ = id;
    if (member.playing) return;
  }
}

void Lobby::vacate(MemberId id) {
  Member& member = roster_.at(id);
  member.ready = member.playing = false;
  if (const auto seat = seat_of(id)) {
    room_.vacate(*seat);
    start_forced_ = false;
  }
  ++revision_;
}

}  // namespace muster::lobby
