#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ai/brain/api/brain.hpp"
#include "tests/sim/scene.hpp"

namespace muster::ai::brain::test {

struct Grants {
  bool full_awareness = false;
  bool privileged = false;
};

// A package of one script, in which `hooks` is the table that it returns.
SharedPackage package_of(const std::string& script, bool full_awareness = false);
std::string read_source(const std::string& path);

// A scene with a brain in the red seat. The test fails if the brain is stopped, unless it asks why.
class Stage : public sim::test::Scene {
 public:
  using Scene::Scene;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  void seat(const std::string& script, Grants grants = {});
  // Each tick is a turn, if the brain wants one, and a step. The first step also has these orders.
  void play(sim::Tick ticks, std::vector<sim::Order> others = {});
  std::string why_stopped();

  std::unique_ptr<Brain> brain;
  std::vector<std::string> log;
  std::vector<sim::Order> orders;
  std::vector<ChatLine> said;
  std::size_t turns = 0;

 private:
  bool may_stop_ = false;
};

}  // namespace muster::ai::brain::test
