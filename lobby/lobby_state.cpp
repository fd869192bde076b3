// The part of Lobby that describes it: to its members, to a restarted server and to its rematch.
#include <algorithm>

#include "lobby/lobby.hpp"

namespace muster::lobby {

v1::RoomState Lobby::state(Instant now) const {
  v1::RoomState state;
  state.set_room(room_.name());
  state.set_match_id(room_.match_id());
  state.set_phase(phase_);
  state.set_ms_left(ms_until(now, deadline_));
  *state.mutable_settings() = room_.settings();
  state.mutable_settings()->clear_seed();
  state.set_briefing(room_.launch().briefing());
  *state.mutable_options() = options_;
  state.set_has_password(has_password());
  state.set_standing(standing_);
  if (pause_) state.set_paused_by(raw(pause_->by));
  if (restart_) *state.mutable_restart() = *restart_;
  for (const auto& [seat, key] : room_.reservations()) {
    v1::Reservation& reservation = *state.add_reservations();
    reservation.set_seat(raw(seat));
    reservation.set_key(key.hex());
  }

  const std::vector<MemberId> seated = players();
  int others = 0;
  for (const auto& [id, member] : roster_.all()) {
    const bool named = id == owner_ || raw(id) == state.paused_by() || std::ranges::count(seated, id) > 0;
    if (named || (member.present() && !member.kicked && ++others <= max_others_shown))
      describe(now, member, *state.add_members());
  }
  return state;
}

void Lobby::add_private(Instant now, MemberId id, bool playing, v1::RoomState& state) const {
  state.set_you(raw(id));
  if (std::ranges::count(state.members(), raw(id), &v1::Member::id) == 0)
    describe(now, member(id), *state.add_members());
  if (auto vote = votes_.shown_to(now, playing ? team_of(id) : std::nullopt)) *state.mutable_vote() = *vote;
}

void Lobby::describe(Instant now, const Member& member, v1::Member& shown) const {
  shown.set_id(raw(member.id));
  shown.set_name(member.person.name);
  shown.set_key(member.person.key.hex());
  shown.set_connected(member.present() && !member.kicked);
  shown.set_owner(member.id == owner_);
  shown.set_referee(is_referee(member.id));
  if (const auto rating = venue_.rating_of(member.person.key)) shown.set_rating(*rating);
  const std::optional<Seat> seat = seat_of(member.id);
  if (!seat) return;
  shown.set_seat(raw(*seat));
  shown.set_connected(member.playing && !member.kicked);
  shown.set_ready(member.ready);
  shown.set_loaded(venue_.has_loaded(*seat));
  shown.set_pauses_left(options_.pauses() - std::min(member.pauses_used, options_.pauses()));
  const Duration left = std::chrono::seconds(options_.pause_seconds()) - pause_time_used(now, member);
  shown.set_pause_seconds_left(
      static_cast<std::uint32_t>(std::chrono::ceil<std::chrono::seconds>(std::max(left, {})).count()));
}

v1::RoomMemory Lobby::memory(Instant now) const {
  v1::RoomMemory memory;
  *memory.mutable_options() = options_;
  memory.set_password(password_);
  memory.set_standing(standing_);
  memory.set_unrated(unrated_);
  const std::vector<MemberId> seated = players();
  for (const auto& [id, member] : roster_.all()) {
    const bool paused_by_them = pause_ && pause_->by == id;
    const bool holds_a_seat = std::ranges::count(seated, id) > 0;
    if (!holds_a_seat && id != owner_ && !member.kicked && !paused_by_them) continue;
    v1::RoomMemory::Person& person = *memory.add_people();
    person.set_key(member.person.key.hex());
    person.set_name(member.person.name);
    if (const auto seat = seat_of(id)) person.set_seat(raw(*seat));
    person.set_owner(id == owner_);
    person.set_kicked(member.kicked);
    person.set_pauses_used(member.pauses_used);
    person.set_pause_ms_used(
        static_cast<std::uint64_t>(pause_time_used(now, member) / std::chrono::milliseconds(1)));
    if (paused_by_them) memory.mutable_pause()->set_key(person.key());
  }
  if (pause_) memory.mutable_pause()->set_kind(pause_->kind);
  return memory;
}

v1::RoomMemory Lobby::memory_for_rematch(Instant now) const {
  v1::RoomMemory next = memory(now);
  next.clear_pause();
  next.clear_unrated();
  next.clear_people();
  for (const auto& [id, member] : roster_.all()) {
    if (!member.present() && !member.kicked) continue;
    v1::RoomMemory::Person& person = *next.add_people();
    person.set_key(member.person.key.hex());
    person.set_name(member.person.name);
    person.set_owner(id == owner_);
    person.set_kicked(member.kicked);
    if (const auto seat = seat_of(id); seat && !member.kicked) {
      person.set_seat(raw(*seat));
      person.set_seat_data(member.seat_data);
    }
  }
  return next;
}

void Lobby::recall(Instant now, const v1::RoomMemory& memory) {
  MemberId pauser = MemberId::nobody;
  for (const v1::RoomMemory::Person& person : memory.people()) {
    const auto key = protocol::Fingerprint::parse(person.key());
    if (!key) continue;
    Member& member = roster_.enrol(now, {*key, person.name()});
    member.kicked = person.kicked();
    member.pauses_used = person.pauses_used();
    member.pause_time_used = std::chrono::milliseconds(person.pause_ms_used());
    if (person.owner()) owner_ = member.id;
    if (person.key() == memory.pause().key()) pauser = member.id;
    member.seat_data = person.seat_data();
    if (!person.has_seat()) continue;
    // A seat that the map no longer has leaves them a watcher. A career has its own order.
    const std::vector<Seat> seats =
        cast_.career ? room_.seats_open_to(*key) : std::vector{Seat{person.seat()}};
    if (!seats.empty()) static_cast<void>(room_.sit(member.person, seats.front()));
  }
  for (const std::optional<Person>& holder : room_.holders()) {
    if (holder) roster_.enrol(now, *holder);
  }
  if (memory.has_pause()) {
    pause_ = {pauser == MemberId::nobody ? v1::RoomMemory::Pause::KIND_VOTED : memory.pause().kind(), pauser,
              now};
  }
}

}  // namespace muster::lobby
