#pragma once

#include <functional>
#include <memory>

#include "replay/sink.hpp"

namespace muster::replay {

enum class Durability {
  // The disk is failing or stalled. What is appended waits in memory.
  suspended,
  restored,
  // Too much was waiting. The file stays as it is, up to a whole chunk.
  abandoned,
};

// Does the waiting for files, so that no match does.
class Disk {
 public:
  using Open = std::function<Result<std::unique_ptr<Sink>>()>;
  // Called once for each change, on any thread.
  using OnChange = std::function<void(Durability, const Error& cause)>;

  virtual ~Disk() = default;
  // A sink that never blocks.
  virtual std::unique_ptr<Sink> add(Open open, OnChange on_change) = 0;
  // Other work on files. It runs after what was appended before it has been tried.
  virtual void post(std::function<void()> task) = 0;
};

}  // namespace muster::replay
