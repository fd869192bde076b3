#pragma once

#include <memory>
#include <optional>
#include <span>

#include <muster_frontline.h>

#include "games/frontline/c-api/reading.hpp"
#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/ground/terrain.hpp"

namespace muster::frontline::c_api {

// A match as a native client holds it: a simulation in lockstep, or else a view.
class FollowedMatch {
 public:
  static Result<std::unique_ptr<FollowedMatch>> open(BytesView launch, bool lockstep);

  bool in_lockstep() const { return simulation_ != nullptr; }
  bool empty() const { return !almanac_; }

  Result<> load(BytesView data);
  void step(std::span<const protocol::OrderView> orders);
  Result<> apply(BytesView records);
  Checksum checksum() const { return in_lockstep() ? simulation_->checksum() : view_->checksum(); }
  Bytes save() const { return in_lockstep() ? simulation_->snapshot() : view_->keyframe(); }

  // These two are not for an empty one. A reading is made when it is first asked for.
  const Almanac& almanac() const { return *almanac_; }
  const Reading& reading();
  Result<const sim::Terrain*> terrain();

 private:
  void forget_view();

  muster::v1::Launch launch_;
  std::unique_ptr<protocol::Simulation> simulation_;
  std::unique_ptr<protocol::View> view_;
  std::unique_ptr<Almanac> almanac_;
  std::optional<Reading> reading_;
  std::optional<Result<sim::Terrain>> terrain_of_view_;
};

}  // namespace muster::frontline::c_api
