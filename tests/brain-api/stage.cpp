#include "tests/brain-api/stage.hpp"

#include <fstream>
#include <iterator>

#include <gtest/gtest.h>

namespace muster::ai::brain::test {

SharedPackage package_of(const std::string& script, bool full_awareness) {
  const std::string manifest = R"(
oabrain: 1
id: trial
name: Trial
version: "1"
author: { name: Nobody }
description: For a test.
tags: [experimental]
works-with: ["*"]
levels: [{ id: keen, name: Keen, difficulty: hard }]
options: { bold: { type: toggle, label: Bold, default: true } }
fullAwareness: )";
  auto package = Package::from_files({{"oabrain.yaml", manifest + (full_awareness ? "true" : "false")},
                                      {"brain.lua", "local hooks = {} " + script + "\nreturn hooks"}});
  if (!package) throw std::runtime_error(describe(package.error()));
  return *package;
}

std::string read_source(const std::string& path) {
  std::ifstream file(std::string(MUSTER_SOURCE) + "/" + path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Stage::~Stage() {
  if (brain && brain->failure() && !may_stop_)
    ADD_FAILURE() << brain->failure()->notice() << "\n" << brain->failure()->traceback;
}

void Stage::seat(const std::string& script, Grants grants) {
  const SharedPackage package = package_of(script, grants.full_awareness);
  brain = std::make_unique<Brain>(Seating{.package = package,
                                          .settings = package->manifest().settings().value(),
                                          .seat = sim::test::red,
                                          .privileged = grants.privileged,
                                          .map_name = "plain",
                                          .rules_name = "round",
                                          .player_names = {"Red", "Blue"}},
                                  world());
}

void Stage::play(sim::Tick ticks, std::vector<sim::Order> others) {
  for (; ticks > 0; --ticks, others.clear()) {
    if (brain->observe(world())) {
      ++turns;
      const Thoughts thoughts = brain->think();
      for (const LogLine& line : thoughts.log) log.push_back(line.text);
      said.insert(said.end(), thoughts.said.begin(), thoughts.said.end());
      orders.insert(orders.end(), thoughts.orders.begin(), thoughts.orders.end());
      others.insert(others.end(), thoughts.orders.begin(), thoughts.orders.end());
    }
    world().step(others);
  }
}

std::string Stage::why_stopped() {
  may_stop_ = true;
  return brain->failure() ? brain->failure()->notice() : "it is running";
}

}  // namespace muster::ai::brain::test
