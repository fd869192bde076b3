#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "protocol/ids.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::web {

// What anybody may know of a room, now.
struct RoomListing {
  std::string name;
  std::string match_id;
  // Its seed is not for showing until the match is over.
  std::shared_ptr<const v1::Launch> launch;
  std::size_t open_seats = 0;
  std::size_t watchers = 0;
  bool launched = false;
  // Its last frame is sealed, and the watchers have seen it.
  bool over = false;
  // The newest tick that a watcher may see. None until the watchers' delay has passed.
  std::optional<Tick> shown_tick{};
};

}  // namespace muster::web
