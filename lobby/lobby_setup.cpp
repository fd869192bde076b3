// The part of Lobby that leads up to the launch.
#include <algorithm>

#include "lobby/lobby.hpp"
#include "lobby/terms.hpp"

namespace muster::lobby {

Result<> Lobby::check_before_launch() const {
  if (!before_launch()) return fail("the match has been launched");
  return {};
}

Result<> Lobby::check_may_configure(MemberId sender) const {
  if (sender == owner_ || is_referee(sender)) return check_before_launch();
  return standing_ ? fail("only a referee can change one of the server's own rooms")
                   : fail("only the room's owner can do that");
}

Result<> Lobby::check_may_restart(MemberId sender) const {
  if (!is_referee(sender)) return fail("only a referee can restart a match from a replay");
  return check_before_launch();
}

Result<> Lobby::check_has_place(const protocol::Fingerprint& key) const {
  if (!cast_.career || cast_.career->place_of(key)) return {};
  return fail(
      "only the players of its career can play in room '{}'; ask one for the invitation, or to enlist you",
      room_.name());
}

Result<> Lobby::sit(MemberId sender, const v1::Sit& request) {
  if (auto allowed = check_before_launch(); !allowed) return allowed;
  if (!request.has_seat()) {
    vacate(sender);
    return {};
  }
  Member& member = roster_.at(sender);
  if (auto placed = check_has_place(member.person.key); !placed) return placed;
  return room_.sit(member.person, Seat{request.seat()}).map([&] {
    member.playing = true;
    member.ready = start_forced_ = false;
  });
}

Result<> Lobby::set_ready(MemberId sender, bool ready) {
  if (auto allowed = check_before_launch(); !allowed) return allowed;
  if (!seat_of(sender)) return fail("only a player can be ready; take a seat first");
  roster_.at(sender).ready = ready;
  if (!ready && sender == owner_) start_forced_ = false;
  return {};
}

Result<> Lobby::set_options(MemberId sender, const v1::RoomOptions& options) {
  return check_may_configure(sender)
      .and_then([&] { return complete_options(options); })
      .map([this](const v1::RoomOptions& complete) {
        options_ = complete;
        unready_all();
      });
}

Result<> Lobby::set_password(MemberId sender, const std::string& password) {
  return check_may_configure(sender).and_then([&] { return check_password(password); }).map([&] {
    password_ = password;
    // Or the old one would still let them in.
    forget_passers_by();
  });
}

Result<> Lobby::start(Instant now, MemberId sender) {
  if (auto allowed = check_may_configure(sender); !allowed) return allowed;
  if (const std::vector<Seat> open = room_.open_seats(); !open.empty() && !can_start_short())
    return fail("seat {} is open; wait for a player, give it to a computer, or remove it", raw(open.front()));
  for (const MemberId id : players()) {
    if (!member(id).playing) return fail("{} is not connected; wait, or kick them", name_of(id));
  }
  start_forced_ = true;
  advance_setup(now);
  return {};
}

Result<> Lobby::reserve(MemberId sender, const v1::Reservation& request) {
  if (!is_referee(sender)) return fail("only a referee can reserve a seat");
  if (cast_.career) return fail("the seats of a career's room are its players'");
  if (auto allowed = check_before_launch(); !allowed) return allowed;
  std::optional<protocol::Fingerprint> key;
  if (!request.key().empty()) {
    const auto parsed = protocol::Fingerprint::parse(request.key());
    if (!parsed) return pass_on(parsed);
    key = *parsed;
  }
  const std::vector<MemberId> before = players();
  return room_.reserve(Seat{request.seat()}, key).map([&] {
    for (const MemberId id : before) {
      if (!seat_of(id)) vacate(id);
    }
  });
}

void Lobby::unready_all() {
  for (const MemberId id : players()) roster_.at(id).ready = false;
  start_forced_ = false;
  if (phase_ == v1::PHASE_COUNTDOWN) set_phase(v1::PHASE_SETUP);
}

// A mission is for as many friends as have come.
bool Lobby::can_start_short() const {
  return !room_.settings().mission().empty() && !restart_ && !players().empty();
}

bool Lobby::seats_are_manned() const {
  return (room_.open_seats().empty() || (start_forced_ && can_start_short())) &&
         std::ranges::all_of(players(), [this](MemberId id) { return member(id).playing; });
}

void Lobby::unseat_idlers(Instant now) {
  const std::vector<MemberId> seated = players();
  const bool waiting = phase_ == v1::PHASE_SETUP && seats_are_manned() &&
                       std::ranges::any_of(seated, [this](MemberId id) { return member(id).ready; });
  const Duration waited = now - kept_waiting_since_.value_or(now);
  kept_waiting_since_ = waiting ? std::optional(now) : std::nullopt;
  for (const MemberId id : seated) {
    if (!waiting || member(id).ready) continue;
    roster_.at(id).dawdled += waited;
    if (member(id).dawdled < time_to_get_ready) continue;
    // One who sits down again has a moment, and no more.
    roster_.at(id).dawdled -= countdown * 3;
    vacate(id);
    venue_.announce(fmt::format("{} was not ready, and now watches", name_of(id)), {});
  }
}

void Lobby::advance_setup(Instant now) {
  for (const MemberId id : players()) {
    if (!member(id).playing && now - member(id).stopped_playing_at >= seat_held_for) vacate(id);
  }
  if (standing_) unseat_idlers(now);
  if (!seats_are_manned()) start_forced_ = false;
  const std::vector<MemberId> seated = players();
  // Computers alone wait for the owner's word, since the room may be half set up.
  const bool all_ready = (!seated.empty() || standing_) &&
                         std::ranges::all_of(seated, [this](MemberId id) { return member(id).ready; });
  const bool go = seats_are_manned() && (all_ready || start_forced_);
  if (go && phase_ == v1::PHASE_SETUP) set_phase(v1::PHASE_COUNTDOWN, now + countdown);
  if (!go && phase_ == v1::PHASE_COUNTDOWN) set_phase(v1::PHASE_SETUP);
}

bool Lobby::start_is_due(Instant now) const {
  if (!before_launch() || !seats_are_manned()) return false;
  return options_.start() == v1::RoomOptions::START_WHEN_FULL || now >= deadline_;
}

}  // namespace muster::lobby
