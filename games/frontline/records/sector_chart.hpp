#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "games/frontline/records/perspective.hpp"
#include "games/frontline/records/rows.hpp"

namespace muster::frontline::records {

// Who owns the sectors, as far as a viewpoint knows. The true owners would betray structures in the fog, so a
// team's are worked out from those that it has seen, and has not since seen to be gone.
class SectorChart {
 public:
  explicit SectorChart(const Perspective& perspective) : perspective_(perspective) {}

  // As of now.
  std::vector<Sector> sectors();

 private:
  struct Sighting {
    sim::Vec2 place;
    sim::TeamId team{};

    bool operator==(const Sighting&) const = default;
  };

  // Each is true if anything has changed.
  bool note_structures();
  bool note_alliances();

  const Perspective& perspective_;
  std::map<std::uint32_t, Sighting> structures_;  // By handle.
  sim::Hostility hostility_{};
  std::vector<Sector> charted_;
  bool drawn_ = false;
};

}  // namespace muster::frontline::records
