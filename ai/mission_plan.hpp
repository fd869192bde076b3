#pragma once

#include <optional>
#include <vector>

#include "ai/situation.hpp"
#include "ai/view.hpp"

// What a lance should be about now. Every seat's autopilot works it out alike, and so they keep together.
namespace muster::ai {

struct MissionPlan {
  enum class Kind : std::uint8_t {
    attack,  // Those of `objective`, at or near `place`.
    travel,  // Into the zone at `place`.
    guard,   // Whatever is at `place`.
    withdraw,
  };
  Kind kind = Kind::guard;
  sim::Vec2 place;
  std::uint32_t objective = 0;  // Its bit, if any.
  sim::Length slack{};          // Any unit that is this near the place is there.
  bool urgent = false;          // There is no time to stop and fight.
};

// What both the plan and the orders are made from.
class MissionPicture {
 public:
  MissionPicture(const View& view, MissionSituation situation);

  const View& view() const { return view_; }
  const sim::Mission& mission() const { return *view_.scenario().mission; }
  const MissionSituation& situation() const { return situation_; }
  const sim::UnitType& type_of(const Piece& piece) const { return view_.type(piece.type); }

  // The fighting units of all the players, and the one that they keep with. With none, there is no plan.
  const std::vector<const Piece*>& lance() const { return lance_; }
  const Piece& lead() const { return *lance_.front(); }
  // Those that can be harmed, less any that must be left in peace.
  const std::vector<const Piece*>& enemies() const { return enemies_; }
  const std::vector<const Piece*>& sleepers() const { return sleepers_; }
  const std::vector<sim::Zone>& forbidden_zones() const { return forbidden_; }

  // How far the first can shoot at the second; zero if it has no weapon for it.
  sim::Length reach(const Piece& shooter, const Piece& target) const;
  // It has a weapon for the target, which is in range or can be come up to.
  bool can_get_at(const Piece& shooter, const Piece& target) const;

 private:
  View view_;
  MissionSituation situation_;
  std::vector<const Piece*> lance_;
  std::vector<const Piece*> enemies_;
  std::vector<const Piece*> sleepers_;
  std::vector<sim::Zone> forbidden_;
};

// A `thorough` lance takes on the optional goals too.
MissionPlan plan_mission(const MissionPicture& picture, bool thorough);

}  // namespace muster::ai
