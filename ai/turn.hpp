#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ai/view.hpp"
#include "sim/math/random.hpp"

namespace muster::ai {

enum class Squad : std::uint8_t {
  unsorted,
  structures,
  land_strike,
  land_rally,
  construction,
  defences,
  sea_strike,
  sea_rally,
  air_raid,
  siege,
};

using Members = std::vector<const OwnUnit*>;

// One tick's thinking: what the player has looked at, the draws that it has made, and the orders so far.
class Turn {
 public:
  Turn(const View& view, sim::Random& stream) : view_(view), stream_(stream) {}

  const View& view() const { return view_; }
  const sim::UnitType& type_of(const Unit& unit) const { return view_.type(unit.type); }

  // Asked of the view when first needed: most ticks need neither.
  const std::vector<OwnUnit>& own() { return own_ ? *own_ : own_.emplace(view_.own_units()); }
  const std::vector<Unit>& enemies() { return enemies_ ? *enemies_ : enemies_.emplace(view_.enemies()); }

  Members members(Squad squad) {
    Members found;
    for (const OwnUnit& unit : own()) {
      if (unit.finished && Squad{unit.squad} == squad) found.push_back(&unit);
    }
    return found;
  }

  // From 0 up to but not including the bound.
  std::int32_t random(std::int32_t bound) {
    ++draws_;
    return stream_.below(bound);
  }
  std::uint32_t draws() const { return draws_; }

  // Nothing, if there are no units.
  void order(std::span<const OwnUnit* const> units, const sim::Command& command) {
    for (std::size_t index = 0; index < units.size(); ++index) {
      if (index % sim::max_units_per_order == 0) orders_.push_back({view_.seat(), {}, command});
      orders_.back().units.push_back(units[index]->handle);
    }
  }
  void order(const OwnUnit& unit, const sim::Command& command) { order(Members{&unit}, command); }
  std::vector<sim::Order> take_orders() { return std::move(orders_); }

 private:
  const View& view_;
  sim::Random& stream_;
  std::uint32_t draws_ = 0;
  std::optional<std::vector<OwnUnit>> own_;
  std::optional<std::vector<Unit>> enemies_;
  std::vector<sim::Order> orders_;
};

}  // namespace muster::ai
