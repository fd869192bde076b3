#include <algorithm>

#include "games/frontline/content/rules_parts.hpp"

namespace muster::frontline {
namespace {

using sim::RoundKind;

enum class Hits : std::uint8_t { ground, air, both };

constexpr Bounds any_range{1, in_units(sim::max_reach)};
constexpr Bounds any_speed{1, a_second(sim::max_round_speed)};
constexpr Bounds any_splash{0, in_units(sim::max_splash)};
constexpr std::int64_t max_missile_seconds = 30;
// Any slower, and the distance at which a high, fast bomber lets go would not fit in a Length.
constexpr std::int64_t min_bomb_speed = 100;

struct MissileFigures {
  std::optional<Decimal> range;
  std::optional<Decimal> round_speed;
  std::optional<Decimal> thrust;
  std::optional<Decimal> burn_time;
  std::optional<Decimal> flight_time;
};

MissileFigures read_missile_figures(const Section& section, const MissileFigures& defaults) {
  const MissileFigures figures{
      .range = section.decimal("range", any_range, defaults.range),
      .round_speed = section.decimal("round_speed", any_speed, defaults.round_speed),
      .thrust = section.decimal("thrust", {0, any_speed.most}, defaults.thrust),
      .burn_time = section.decimal("burn_time", {0, max_missile_seconds}, defaults.burn_time),
      .flight_time =
          section.decimal("flight_time", {-any_interval.most, any_interval.most}, defaults.flight_time),
  };
  const std::int64_t flight = figures.flight_time->raw;
  if (section.sound("flight_time") &&
      (flight < Decimal::one / 2 || flight > max_missile_seconds * Decimal::one)) {
    section.fault("flight_time", fmt::format("must be from 0.5 to {} s", max_missile_seconds));
  }
  return figures;
}

void read_missile(const Section& section, const MissileFigures& defaults, sim::Weapon& weapon) {
  section.refuse({"scatter"}, "is not for a missile, which steers to its target");
  const MissileFigures figures = read_missile_figures(section, defaults);
  weapon.range = figures.range->length();
  weapon.round_speed = figures.round_speed->per_tick();
  weapon.motor = {figures.thrust->per_tick_squared(), figures.burn_time->ticks(),
                  figures.flight_time->ticks()};
  weapon.salvo = section.integer("salvo", {1, 255}, 1);
  weapon.guidance =
      static_cast<sim::Guidance>(section.choice("guidance", {"radar", "infrared", "laser"}).value_or(0) + 1);
  const std::int64_t top_speed =
      weapon.round_speed.raw + std::int64_t{weapon.motor.thrust.raw} * weapon.motor.burn_time;
  if (top_speed > sim::max_round_speed.raw) {
    section.fault("thrust", fmt::format("takes the missile to {} u/s by the end of its burn; the limit is {}",
                                        top_speed * sim::ticks_per_second / Decimal::one, any_speed.most));
  }
}

void read_unpowered(const Section& section, sim::Weapon& weapon) {
  section.refuse({"salvo", "thrust", "burn_time", "flight_time"}, "is only for a missile");
  const bool bomb = weapon.kind == RoundKind::bomb;
  weapon.range = section.decimal("range", any_range).length();
  weapon.round_speed =
      section.decimal("round_speed", {bomb ? min_bomb_speed : any_speed.least, any_speed.most}).per_tick();
  if (bomb) {
    if (section.has("guidance") && section.choice("guidance", {"laser"}))
      weapon.guidance = sim::Guidance::laser;
    return;
  }
  section.refuse({"guidance"}, "is only for a missile or a bomb");
  if (section.sound("round_speed") && weapon.range.raw / weapon.round_speed.raw >= sim::max_flight_ticks) {
    section.fault("round_speed", fmt::format("is too slow to cover the range in {} s",
                                             sim::max_flight_ticks / sim::ticks_per_second));
  }
}

void read_magazine(const Section& section, sim::Weapon& weapon) {
  weapon.ammunition = section.integer("ammunition", {0, sim::max_ammunition}, 0);
  weapon.restock = section.decimal("restock", any_interval, Decimal{}).ticks();
  if (weapon.restock > 0 && weapon.ammunition == 0) section.fault("restock", "needs ammunition");
  const Decimal interval = section.decimal("fire_interval", any_interval);
  weapon.fire_interval = std::max(interval.ticks(), 1U);
  weapon.burst = section.integer("burst", {1, sim::max_burst}, 1);
  weapon.burst_pause = std::max(section.decimal("burst_pause", any_interval, interval).ticks(), 1U);
  weapon.one_in_the_air = section.flag("one_in_the_air");
}

sim::Weapon read_weapon(const Section& section, std::string name, const MissileFigures& defaults) {
  const Hits hits = section.choice("hits", {"ground", "air", "both"}, Hits::ground);
  sim::Weapon weapon{
      .name = std::move(name),
      .kind = section.choice("kind", as_names(sim::round_kind_names), RoundKind::ballistic),
      .hits_ground = hits != Hits::air,
      .hits_air = hits != Hits::ground,
      .min_range = section.decimal("min_range", {0, any_range.most}, Decimal{}).length(),
      .damage = section.integer("damage", {0, sim::max_points}),
      .splash = section.decimal("splash", any_splash, Decimal{}).length(),
      .scatter = section.decimal("scatter", any_splash, Decimal{}).length(),
  };
  read_magazine(section, weapon);
  // The rest could only be judged against a kind that the author did not mean.
  if (section.has("kind") && !section.sound("kind")) return weapon;

  if (weapon.kind == RoundKind::missile) {
    read_missile(section, defaults, weapon);
  } else {
    read_unpowered(section, weapon);
  }
  if (weapon.kind == RoundKind::shell) {
    weapon.shell_delay = section.decimal("shell_delay", {0, 10}, Decimal{}).ticks();
  } else {
    section.refuse({"shell_delay"}, "is only for a shell");
  }
  if (weapon.kind == RoundKind::ballistic) {
    weapon.aimed_straight = section.flag("aimed_straight");
  } else {
    section.refuse({"aimed_straight"}, "is only for a ballistic weapon");
  }
  if (weapon.hits_air && (weapon.kind == RoundKind::shell || weapon.kind == RoundKind::bomb)) {
    section.fault("hits", "must be ground for a shell or a bomb");
  }
  if (weapon.min_range >= weapon.range && (section.sound("range") || !section.has("range"))) {
    section.fault("min_range", "must be less than the range");
  }
  return weapon;
}

}  // namespace

std::vector<sim::Weapon> read_weapons(const Section& top, const Section& missiles) {
  const MissileFigures defaults = read_missile_figures(
      missiles.child("defaults", {"range", "round_speed", "thrust", "burn_time", "flight_time"}), {});
  const Section all = top.named("weapons", max_definitions);
  std::vector<sim::Weapon> weapons;
  for (const std::string& name : all.keys()) {
    const Section section = all.child(
        name, {"kind",      "guidance",    "hits",           "min_range",   "range",   "damage",
               "splash",    "scatter",     "round_speed",    "ammunition",  "restock", "fire_interval",
               "burst",     "burst_pause", "one_in_the_air", "shell_delay", "salvo",   "thrust",
               "burn_time", "flight_time", "aimed_straight"});
    weapons.push_back(read_weapon(section, name, defaults));
  }
  return weapons;
}

}  // namespace muster::frontline
