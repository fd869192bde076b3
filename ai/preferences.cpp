#include "ai/preferences.hpp"

#include <limits>

namespace muster::ai {
namespace {

// With these, the chances of a build list of any allowed length add up within 32 bits.
constexpr std::int64_t max_weight = 100'000;
constexpr std::int64_t max_chance = 500'000;

}  // namespace

Census::Census(Turn& turn) : view_(turn.view()), counts_(view_.types().size()) {
  for (const OwnUnit& unit : turn.own()) {
    if (unit.finished) {
      ++counts_[index_of(unit.type)];
    } else {
      add_planned(unit.type);
    }
    for (const Project& project : unit.projects) add_planned(project.type);
  }
}

void Census::add_planned(sim::UnitTypeId type) {
  ++counts_[index_of(type)];
  energy_to_come_ += view_.type(type).production.energy - view_.type(type).energy_use;
}

Preferences::Preferences(const View& view, sim::Level level)
    : weights_(view.types().size(), plain_weight),
      limits_(view.types().size(), std::numeric_limits<std::int32_t>::max()) {
  for (const sim::ProfileLine& line : view.computer_rules().profile) {
    if (!line.levels[index_of(level)]) continue;
    for (const sim::UnitTypeId type : line.types) {
      if (line.kind == sim::ProfileLine::Kind::limit) {
        limits_[index_of(type)] = line.value;
        continue;
      }
      // The weight of a type that a mod adds compounds with each computer seat.
      const std::size_t times =
          view.type(type).added_by_mod ? std::max<std::size_t>(view.computer_seats(), 1) : 1;
      std::int32_t& weight = weights_[index_of(type)];
      for (std::size_t time = 0; time < times; ++time) {
        weight =
            static_cast<std::int32_t>(std::min(std::int64_t{weight} * line.value / plain_weight, max_weight));
      }
    }
  }
}

std::int32_t Preferences::chance(std::int32_t weight, std::int32_t need) {
  return static_cast<std::int32_t>(std::min(std::int64_t{weight} * need / 10, max_chance));
}

}  // namespace muster::ai
