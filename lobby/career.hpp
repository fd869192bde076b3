#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lobby/person.hpp"
#include "protocol/campaigns.hpp"
#include "protocol/limits.hpp"
#include "protocol/v1/career.pb.h"

namespace muster::lobby {

using protocol::Place;

// A campaign in progress, and who may play it. docs/careers.md gives the rules.
struct Career {
  // Of the game's bytes, as they are and compressed.
  static constexpr std::size_t max_state_bytes = 256 * protocol::kib;
  static constexpr std::size_t max_packed_bytes = 56 * protocol::kib;
  static constexpr std::size_t max_places = 16;

  // Its `room` and `in_mission` are not kept.
  v1::CareerSummary summary{};
  // The secret with which a friend takes a place.
  std::string invitation{};
  // The game's bytes, compressed.
  Bytes packed{};

  // With an id and an invitation that no other has, and nothing else.
  static Career blank();

  const std::string& id() const { return summary.id(); }
  const std::string& name() const { return summary.name(); }
  bool over() const { return summary.progress().fate() != v1::CareerProgress::FATE_ONGOING; }

  // These three may be slow. take_state() also notes what the game says of the bytes.
  Result<Bytes> state() const;
  Result<> take_state(const protocol::Campaigns& campaigns, BytesView state);
  Result<Bytes> details(const protocol::Campaigns& campaigns) const;

  // Invited players have places too.
  std::optional<Place> place_of(const protocol::Fingerprint& key) const;
  std::vector<std::pair<Place, protocol::Fingerprint>> players() const;
  // The key has a place by its own will.
  bool counts_against(const protocol::Fingerprint& key) const;
  // All that is left of its players, if anything, is invitations.
  bool deserted() const;

  // Each gives the first free place. One who comes under the name of an invited player gets that one's.
  Result<> admit(const Person& person);
  Result<> invite(const Person& person);
  // For one who has used their place. If they gave no name, it keeps the one that it has.
  void confirm(const Person& person);
  Result<> dismiss(const protocol::Fingerprint& asker, const protocol::Fingerprint& key);
  void remove(const protocol::Fingerprint& key);
};

}  // namespace muster::lobby
