#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "protocol/bulk.hpp"
#include "protocol/ids.hpp"

namespace muster::server {

// The first stands for the launch, from which anybody can begin.
enum class SaveId : std::uint32_t { launch = 0 };

// A player's state, which the server cannot read.
struct PeerSave {
  enum class Trust {
    // A player has failed to load it.
    doubted,
    // It rests on one player's word, or another gave other bytes although they should be the same.
    alone,
    // Several have its checksum, and the game's saves may differ between machines.
    backed,
    // Two players gave the same bytes.
    confirmed
  };

  Tick tick = 0;
  Trust trust = Trust::alone;
  // A Bulk with the whole Snapshot, which names this feed.
  protocol::PackedBulk packed{};
  FeedId feed = FeedId::none;
  SaveId id = SaveId::launch;
  std::optional<Seat> failed_by{};
  bool being_repacked = false;
};

protocol::PackedBulk pack_snapshot(v1::Snapshot snapshot, FeedId feed);

// The saves from which followers may begin.
class SaveShelf {
 public:
  // Beside those that delayed watchers need.
  static constexpr std::size_t spare_saves = 4;
  static constexpr std::size_t max_bytes = 3 * protocol::max_save_bytes;

  struct Reach {
    // The ticks from which the log goes on, and that the follower may see.
    Tick first = 0;
    Tick last = 0;
    // From here on, catching up is a fair price for a start that rests on no single player's word.
    Tick recent = 0;
  };

  // Its id is given here. The tick is the newest that all followers may see.
  void add(PeerSave save, Tick shown_to_all);
  // Null if it is gone.
  PeerSave* find(SaveId id);
  // Null if there is none. The launch is a save with nothing packed.
  PeerSave* choose(Reach reach, const std::set<SaveId>& refused);
  // A player could not load it. True if it is out of use from now on.
  bool note_failure(SaveId id, Seat seat);

  // For a match that is resumed.
  FeedId last_feed() const;
  Tick last_tick() const { return saves_.empty() ? 0 : saves_.back().tick; }

 private:
  PeerSave launch_{.trust = PeerSave::Trust::confirmed};
  std::vector<PeerSave> saves_;  // Oldest first.
  std::uint32_t added_ = 0;
};

}  // namespace muster::server
