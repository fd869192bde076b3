#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "lobby/chat.hpp"
#include "lobby/lobby.hpp"
#include "server/session.hpp"

namespace muster::server {

// One connection in a room.
struct Guest {
  Session* session = nullptr;
  // What it asked to follow.
  v1::Join request;
  lobby::MemberId member{};
  // `seat` is the one that this connection plays.
  lobby::Chatter chatter{};
  Instant came_at{};
  // What it was last told.
  Bytes joined{};
  std::uint64_t revision = 0;
  std::uint64_t crowd_revision = 0;
};

// A room's connections, and the telling of what goes on in it.
class Guests {
 public:
  // Watchers are many, so what changes quickly reaches them no more often than this.
  static constexpr Duration watchers_interval = std::chrono::milliseconds(500);
  // In a larger crowd, watchers are not told of each other's coming and going.
  static constexpr std::size_t max_acquainted_watchers = 64;

  // What the lobby does not know of its room.
  struct Scene {
    std::uint64_t revision = 0;
    bool rematch_open = false;
    bool over_for_watchers = false;
    const v1::Career* career = nullptr;
  };

  Guest& add(Guest guest);
  void remove(const Session& session);
  Guest& of(const Session& session) { return guests_.at(session.link()); }
  // Null if it has left.
  Guest* find(LinkId link);
  std::map<LinkId, Guest>& all() { return guests_; }
  const std::map<LinkId, Guest>& all() const { return guests_; }
  bool empty() const { return guests_.empty(); }
  std::size_t watchers() const;

  // To those of one kind, delayed or not, whom it is for.
  void relay(const lobby::ChatLine& line, bool delayed) const;
  void close_all(const lobby::Refusal& why) const;
  // Sends a RoomState to those whose last one is out of date.
  void publish(Instant now, const lobby::Lobby& lobby, const Scene& scene);
  // At once, be they a watcher or not.
  void tell(Instant now, const lobby::Lobby& lobby, const Scene& scene, Guest& guest) const;

 private:
  v1::RoomState common_state(Instant now, const lobby::Lobby& lobby, const Scene& scene) const;
  void send_state(Instant now, const lobby::Lobby& lobby, const Scene& scene, v1::RoomState state,
                  Guest& guest) const;

  std::map<LinkId, Guest> guests_;
  std::uint64_t crowd_revision_ = 0;
  // What the players, and then everybody, have been told.
  std::uint64_t published_ = 0;
  std::uint64_t published_to_all_ = 0;
  Instant next_watchers_turn_{};
};

}  // namespace muster::server
