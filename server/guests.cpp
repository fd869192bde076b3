#include "server/guests.hpp"

#include <algorithm>
#include <utility>

namespace muster::server {
namespace {

// A delayed watcher is told of the launch and of the ending as they see it, and of nothing in between.
std::uint64_t revision_for(const Guest& guest, const Guests::Scene& scene) {
  if (!guest.chatter.delayed || scene.over_for_watchers) return scene.revision;
  return ~std::uint64_t{0};
}

void hide_what_is_newer(v1::RoomState& state) {
  state.set_phase(v1::PHASE_RUNNING);
  state.clear_ms_left();
  state.clear_paused_by();
  state.clear_vote();
  state.clear_rematch_open();
  state.clear_career();
  for (v1::Member& member : *state.mutable_members()) {
    if (!member.has_seat()) continue;
    member.set_connected(true);
    member.set_loaded(true);
    member.clear_owner();
    member.clear_rating();
    member.clear_pauses_left();
    member.clear_pause_seconds_left();
  }
}

}  // namespace

Guest& Guests::add(Guest guest) {
  ++crowd_revision_;
  const LinkId link = guest.session->link();
  return guests_.emplace(link, std::move(guest)).first->second;
}

void Guests::remove(const Session& session) {
  ++crowd_revision_;
  guests_.erase(session.link());
}

Guest* Guests::find(LinkId link) {
  const auto guest = guests_.find(link);
  return guest == guests_.end() ? nullptr : &guest->second;
}

std::size_t Guests::watchers() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(guests_, [](const auto& entry) { return !entry.second.chatter.seat; }));
}

void Guests::relay(const lobby::ChatLine& line, bool delayed) const {
  v1::ServerMessage message;
  *message.mutable_chat() = line.chat;
  for (const auto& [link, guest] : guests_) {
    if (guest.chatter.delayed == delayed && line.is_for(guest.chatter)) guest.session->send(message);
  }
}

void Guests::close_all(const lobby::Refusal& why) const {
  for (const auto& [link, guest] : guests_) guest.session->close(why);
}

void Guests::publish(Instant now, const lobby::Lobby& lobby, const Scene& scene) {
  const bool watchers_turn =
      now >= next_watchers_turn_ && published_to_all_ != scene.revision + crowd_revision_;
  if (!watchers_turn && published_ == scene.revision) return;
  published_ = scene.revision;
  if (watchers_turn) {
    published_to_all_ = scene.revision + crowd_revision_;
    next_watchers_turn_ = now + watchers_interval;
  }
  const v1::RoomState state = common_state(now, lobby, scene);
  const bool small_party = lobby.before_launch() && state.watchers() <= max_acquainted_watchers;
  for (auto& [link, guest] : guests_) {
    const bool foremost = guest.chatter.seat || lobby.is_owner(guest.member) || small_party;
    const bool changed = guest.revision != revision_for(guest, scene);
    const bool crowd_changed = guest.crowd_revision != crowd_revision_ && !guest.chatter.delayed;
    const bool due = foremost ? changed || (watchers_turn && crowd_changed) : watchers_turn && changed;
    if (due) send_state(now, lobby, scene, state, guest);
  }
}

void Guests::tell(Instant now, const lobby::Lobby& lobby, const Scene& scene, Guest& guest) const {
  if (guest.revision != revision_for(guest, scene))
    send_state(now, lobby, scene, common_state(now, lobby, scene), guest);
}

v1::RoomState Guests::common_state(Instant now, const lobby::Lobby& lobby, const Scene& scene) const {
  v1::RoomState state = lobby.state(now);
  state.set_watchers(static_cast<std::uint32_t>(watchers()));
  state.set_rematch_open(scene.rematch_open);
  if (scene.career != nullptr) *state.mutable_career() = *scene.career;
  return state;
}

void Guests::send_state(Instant now, const lobby::Lobby& lobby, const Scene& scene, v1::RoomState state,
                        Guest& guest) const {
  if (guest.session->closed()) return;
  guest.revision = revision_for(guest, scene);
  guest.crowd_revision = crowd_revision_;
  lobby.add_private(now, guest.member, guest.chatter.seat.has_value(), state);
  if (guest.chatter.delayed && !scene.over_for_watchers) hide_what_is_newer(state);
  v1::ServerMessage message;
  *message.mutable_room_state() = std::move(state);
  guest.session->send(message);
}

}  // namespace muster::server
