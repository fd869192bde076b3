#pragma once

#include <cstddef>
#include <memory>

#include "protocol/ids.hpp"
#include "replay/sink.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// Appends a match as it runs. Nothing is ever rewritten, so the file is sound up to any chunk.
class Writer {
 public:
  // Half a second of Frontline: what a crash can cost.
  static constexpr int frames_per_chunk = 15;

  Writer(std::unique_ptr<Sink> sink, const v1::ReplayHeader& header);

  // The frame with the ending completes the file.
  void append(const v1::Frame& frame);
  // The sink's first failure, after which nothing more was written.
  const Result<>& status() const { return status_; }

 private:
  std::unique_ptr<Sink> sink_;
  Result<> status_;
  v1::ReplayFrames pending_;
  Tick first_pending_ = 1;
};

}  // namespace muster::replay
