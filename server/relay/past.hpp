#pragma once

#include <cstddef>
#include <filesystem>

#include "server/relay/frame_log.hpp"
#include "server/relay/save_shelf.hpp"

namespace muster::server {

// All from which a follower of a relayed match can be brought up to date.
struct RelayPast {
  explicit RelayPast(const v1::MatchSettings& settings) : log(settings) {}

  // For a worker, when the match is resumed at that tick.
  static Result<RelayPast> read(const std::filesystem::path& replay, Tick last_tick,
                                std::size_t max_log_bytes);

  FrameLog log;
  SaveShelf saves;
};

}  // namespace muster::server
