#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_definitions = 4096;
constexpr std::int64_t max_points = 1'000'000;
constexpr std::int64_t per_second = sim::ticks_per_second;
constexpr std::int64_t seconds_in_a_day = 86'400;

sim::Weapon read_weapon(const Section& section) {
  sim::Weapon weapon{
      .name = section.name(),
      .range = section.decimal("range", {1, sim::max_reach.whole_units()}).length(),
      .damage = section.integer("damage", {0, max_points}),
      .reload = std::max(section.decimal("reload", {0, 3600}).ticks(), 1U),
      .round_speed =
          section.decimal("round_speed", {1, sim::max_round_speed.whole_units() * per_second}).per_tick(),
      .splash = section.decimal("splash", {0, sim::max_splash.whole_units()}, Decimal{}).length(),
      .scatter = section.decimal("scatter", {0, sim::max_splash.whole_units()}, Decimal{}).length(),
  };
  if (section.has("round_speed") && weapon.range.raw / weapon.round_speed.raw >= sim::max_flight_ticks) {
    section.fault("round_speed",
                  fmt::format("is too slow to cover the range in {} s", sim::max_flight_ticks / per_second));
  }
  return weapon;
}

sim::UnitType read_unit_type(const Section& section, const std::vector<std::string>& weapons) {
  const Decimal turn_rate = section.decimal("turn_rate", {1, 180 * per_second});
  const auto weapon = section.has("weapon") ? section.choice("weapon", weapons) : std::nullopt;
  return {
      .name = section.name(),
      .health = section.integer("health", {1, max_points}),
      .radius = section.decimal("radius", {1, sim::max_unit_radius.whole_units()}).length(),
      .speed = section.decimal("speed", {0, sim::max_unit_speed.whole_units() * per_second}).per_tick(),
      .turn_rate = {static_cast<std::int32_t>(turn_rate.raw * sim::Angle::per_turn /
                                              (360 * per_second * Decimal::one))},
      .sight = section.decimal("sight", {0, sim::max_reach.whole_units()}).length(),
      .weapon = weapon ? static_cast<sim::WeaponId>(*weapon) : sim::WeaponId::none,
  };
}

}  // namespace

Result<sim::Rules> read_rules(const ContentText& file) {
  sim::Rules rules;
  const auto read = [&](const Section& top) {
    const Decimal gravity =
        top.decimal("gravity", {1, sim::max_gravity.whole_units() * per_second * per_second});
    rules.gravity = gravity.per_tick() / sim::ticks_per_second;
    rules.time_limit = top.decimal("time_limit", {0, seconds_in_a_day}, Decimal{}).ticks();
    for (const Section& weapon : top.named(
             "weapons", max_definitions, {"range", "damage", "reload", "round_speed", "splash", "scatter"})) {
      rules.weapons.push_back(read_weapon(weapon));
    }
    const std::vector<std::string> weapons = names_of(rules.weapons);
    for (const Section& unit :
         top.named("units", max_definitions, {"health", "radius", "speed", "turn_rate", "sight", "weapon"})) {
      rules.unit_types.push_back(read_unit_type(unit, weapons));
    }
  };
  const auto verdict =
      Section::read_file(file, {"format", "gravity", "time_limit", "weapons", "units"}, read);
  if (!verdict) return pass_on(verdict);
  return rules;
}

}  // namespace muster::frontline
