#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ai/brain/api/host.hpp"
#include "ai/brain/api/inbox.hpp"
#include "ai/brain/sandbox/sandbox.hpp"

namespace muster::ai::brain {

// The thinker's side of a Brain: it takes the script through its phases and turns.
class Brain::Mind {
 public:
  Mind(Seating seating, const sim::World& world) : host_(std::move(seating), world) {}

  void restore(std::string_view saved);
  // Leaves an old picture in the delivery.
  Alarm take_turn(Delivery& delivery, sim::Random* shared);
  Thoughts take_thoughts() { return std::exchange(host_.thoughts, {}); }
  std::string save();
  std::string report();
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  void start();
  void play(lua_State* lua, const Delivery& delivery);
  // Whether the brain is still running after it.
  bool run_phase(Failure::Stage stage, std::string_view name, const Sandbox::Body& body);
  void give_up(Failure::Stage stage, std::string message, std::string traceback);
  void log(std::string text) { host_.thoughts.log.push_back({host_.now().tick, std::move(text)}); }

  Host host_;
  std::optional<Sandbox> sandbox_;
  std::string saved_;  // For `start`.
  Alarm alarm_;
  std::optional<Failure> failure_;
};

}  // namespace muster::ai::brain
