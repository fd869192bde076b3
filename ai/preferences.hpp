#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "ai/turn.hpp"

namespace muster::ai {

// How many of each type a seat has, or has ordered.
class Census {
 public:
  explicit Census(Turn& turn);

  void add_planned(sim::UnitTypeId type);
  std::int32_t operator[](sim::UnitTypeId type) const { return counts_[index_of(type)]; }

  // What the unfinished and the planned will add to the energy income, a second. It may be negative.
  std::int64_t energy_to_come() const {
    return energy_to_come_ * sim::ticks_per_second / sim::Resources::per_unit;
  }

  std::int32_t count_if(auto test) const {
    std::int32_t total = 0;
    for (std::size_t id = 0; id < counts_.size(); ++id) total += test(view_.types()[id]) ? counts_[id] : 0;
    return total;
  }

 private:
  const View& view_;
  std::vector<std::int32_t> counts_;
  std::int64_t energy_to_come_ = 0;
};

// The profile, worked out once for one level.
class Preferences {
 public:
  static constexpr std::int32_t plain_weight = 100;

  Preferences(const View& view, sim::Level level);

  std::int32_t weight(sim::UnitTypeId type) const { return weights_[index_of(type)]; }
  std::int32_t limit(sim::UnitTypeId type) const { return limits_[index_of(type)]; }

  // One of the choices that are under their limits, with a chance of its weight times its need. It draws
  // once, or not at all if there is nothing to choose.
  std::optional<sim::UnitTypeId> pick(Turn& turn, const Census& census,
                                      const std::vector<sim::UnitTypeId>& choices, auto need_of) const {
    std::vector<std::int32_t> running_totals;
    std::int32_t total = 0;
    for (const sim::UnitTypeId type : choices) {
      if (weight(type) > 0 && census[type] < limit(type)) total += chance(weight(type), need_of(type));
      running_totals.push_back(total);
    }
    if (total == 0) return std::nullopt;
    const auto chosen = std::ranges::upper_bound(running_totals, turn.random(total));
    return choices[static_cast<std::size_t>(chosen - running_totals.begin())];
  }

 private:
  static std::int32_t chance(std::int32_t weight, std::int32_t need);

  std::vector<std::int32_t> weights_;
  std::vector<std::int32_t> limits_;
};

}  // namespace muster::ai
