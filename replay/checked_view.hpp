#pragma once

#include <memory>

#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::replay {

// A view that follows the record track, and is held to its checksums.
class CheckedView {
 public:
  explicit CheckedView(const protocol::Game& game) : view_(game.make_view()) {}

  Result<> load(const v1::Keyframe& keyframe);
  Result<> apply(const v1::Update& update);

  const protocol::View& view() const { return *view_; }
  Tick tick() const { return tick_; }

 private:
  Result<> arrive(const Result<>& decoded, Tick tick, Checksum recorded);

  std::unique_ptr<protocol::View> view_;
  Tick tick_ = 0;
};

}  // namespace muster::replay
