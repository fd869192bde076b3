#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "lobby/person.hpp"
#include "protocol/time.hpp"

namespace muster::lobby {

enum class MemberId : std::uint32_t { nobody = 0 };

constexpr std::uint32_t raw(MemberId id) {
  return static_cast<std::uint32_t>(id);
}

// Somebody who is in a room, or has been. It outlives their connections, and so do their budgets.
struct Member {
  MemberId id;
  Person person;
  std::size_t connections = 0;
  // One of the connections plays their seat, if they hold one.
  bool playing = false;
  // When `connections` last fell to 0, and when `playing` last ended.
  Instant left_at{};
  Instant stopped_playing_at{};
  bool ready = false;
  bool kicked = false;
  // It goes with them from seat to seat.
  Bytes seat_data{};
  // For how long they have kept the ready players of a full room waiting.
  Duration dawdled{};
  std::uint32_t pauses_used = 0;
  Duration pause_time_used{};

  bool present() const { return connections > 0; }
};

// A room's members, in the order in which they first came.
class Roster {
 public:
  // Past it, those are forgotten who are gone and have no claim on the room.
  static constexpr std::size_t max_remembered = 8192;

  // The same member as before, for a key that has been here.
  Member& enrol(Instant now, const Person& person);
  // Null if there is none.
  Member* find(MemberId id);
  const Member* find(MemberId id) const;
  const Member* find(const protocol::Fingerprint& key) const;
  Member& at(MemberId id) { return members_.at(id); }
  const Member& at(MemberId id) const { return members_.at(id); }

  std::map<MemberId, Member>& all() { return members_; }
  const std::map<MemberId, Member>& all() const { return members_; }

  template <class Predicate>
  void forget_if(Predicate expendable) {
    std::erase_if(members_, [&](const auto& entry) { return expendable(entry.second); });
    std::erase_if(ids_, [this](const auto& entry) { return !members_.contains(entry.second); });
  }

 private:
  std::map<MemberId, Member> members_;
  std::map<std::string, MemberId> ids_;
  MemberId last_id_ = MemberId::nobody;
};

}  // namespace muster::lobby
