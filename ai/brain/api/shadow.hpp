#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "ai/brain/api/brain.hpp"

namespace muster::ai::brain {

// The first order on which two lists part, in words. "nothing" stands for the end of a list.
struct Difference {
  sim::Tick tick = 0;
  sim::SeatId seat{};
  std::size_t index = 0;
  std::string builtin;
  std::string shadow;

  std::string text() const;
};

// A brain beside the built-in player. It has Classic's privileges, on copies, and its orders are only
// compared.
class Shadow {
 public:
  Shadow(Seating seating, const sim::World& world);

  // On every tick, with the shared stream as the built-in player found it, and the orders that it then gave.
  // The result's orders are the shadow's own, for nobody to carry out.
  Thoughts follow(const sim::World& world, sim::Random shared, std::span<const sim::Order> builtin);

  // Whether the lists differed on the tick last followed.
  bool differs() const { return differs_; }
  std::uint64_t differing_ticks() const { return differing_ticks_; }
  const std::optional<Difference>& first_difference() const { return first_; }
  Brain& brain() { return brain_; }
  const Brain& brain() const { return brain_; }

 private:
  sim::SeatId seat_;
  Brain brain_;
  bool differs_ = false;
  std::uint64_t differing_ticks_ = 0;
  std::optional<Difference> first_;
};

// Such as "move (120, 64): 2 units, 131072, 131073".
std::string describe(const sim::Order& order, const sim::Rules& rules);

}  // namespace muster::ai::brain
