#pragma once

#include <utility>

#include "replay/disk.hpp"
#include "tests/support/results.hpp"

namespace muster::test {

// Does its work at once, on the caller's thread, so that a seed decides what a crash leaves behind.
class InstantDisk final : public replay::Disk {
 public:
  std::unique_ptr<replay::Sink> add(Open open, OnChange /*on_change*/) override { return must(open()); }
  void post(std::function<void()> task) override { task(); }
};

}  // namespace muster::test
