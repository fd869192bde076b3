#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/rules_missions.hpp"
#include "games/frontline/content/rules_parts.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::int64_t seconds_in_a_day = 86'400;
constexpr Bounds any_percent{0, 100};

Section top_of(std::span<const Document> layers, Faults& faults) {
  return {layers,
          {"format",
           "description",
           "extends",
           "victory",
           "time_limit",
           "unit_limit",
           "starting_resources",
           "base_storage",
           "gravity",
           "max_slope",
           "ship_depth",
           "road_speed_percent",
           "leash",
           "wreck_percent",
           "wreck_life",
           "self_destruct_time",
           "players_forces",
           "forces",
           "missiles",
           "flight",
           "doctrine",
           "infantry",
           "weapons",
           "units",
           "computer",
           "missions"},
          faults};
}

// The file and all that it extends, the base first. Empty if one of them cannot be had.
std::vector<Document> read_chain(ContentText file, const ContentSource& source, Faults& faults) {
  std::vector<Document> chain;
  for (;;) {
    auto document = Document::parse(std::move(file), faults);
    if (!document) return {};
    chain.insert(chain.begin(), std::move(*document));
    const Section top = top_of({chain.data(), 1}, faults);
    if (!top.has("extends")) return chain;
    const std::string name = lower_case(top.text("extends"));
    if (name.empty()) return {};
    if (chain.size() == max_ruleset_files) {
      top.fault("extends", fmt::format("makes a chain of more than {} files", max_ruleset_files));
      return {};
    }
    auto base = source(ContentKind::rules, name);
    if (!base) {
      top.fault("extends", base.error().message);
      return {};
    }
    if (std::ranges::any_of(chain, [&](const Document& met) { return met.file.text == base->text; })) {
      top.fault("extends", fmt::format("'{}' leads back to this file", name));
      return {};
    }
    file = std::move(*base);
  }
}

sim::MissileRules read_missile_rules(const Section& section) {
  const sim::MissileRules rules{
      .seeker_gain = section.decimal("seeker_gain", {0, sim::ticks_per_second}).length(),
      .dead_band = section.decimal("dead_band", {0, 1}).length(),
      .loft_beyond = section.decimal("loft_beyond", {1, any_reach.most}).length(),
      .loft_gone_at = section.decimal("loft_gone_at", any_reach).length(),
      .loft_percent = section.integer("loft_percent", any_percent),
      .max_loft = section.decimal("max_loft", {0, in_units(sim::max_cruise_height)}).length(),
      .fuse_radius = section.decimal("fuse_radius", {1, in_units(sim::max_splash)}).length(),
      .decoy_warning = section.decimal("decoy_warning", {0, 30}).ticks(),
      .decoy_life = section.decimal("decoy_life", {0, 30}).ticks(),
      .decoy_percent = section.integer("decoy_percent", any_percent),
      .hit_at_once = section.flag("hit_at_once"),
  };
  if (section.sound("loft_beyond") && rules.loft_beyond <= rules.loft_gone_at) {
    section.fault("loft_beyond", "must be greater than loft_gone_at");
  }
  return rules;
}

sim::FlightRules read_flight_rules(const Section& top) {
  const Section section =
      top.child("flight", {"max_bank", "descent", "final_descent", "final_descent_height", "rearm_time"});
  constexpr Bounds any_descent{1, a_second(sim::max_air_speed)};
  return {
      .max_bank = section.decimal("max_bank", {1, 89}).degrees(),
      .descent = section.decimal("descent", any_descent).per_tick(),
      .final_descent = section.decimal("final_descent", any_descent).per_tick(),
      .final_descent_height =
          section.decimal("final_descent_height", {0, in_units(sim::max_cruise_height)}).length(),
      .rearm_time = section.decimal("rearm_time", any_interval).ticks(),
  };
}

void read_forces(const Section& top, sim::Rules& rules) {
  rules.players_forces =
      static_cast<std::uint8_t>(top.integer("players_forces", {0, sim::forces_levels - 1}));
  const Section levels = top.list("forces", {sim::forces_levels, sim::forces_levels});
  for (std::size_t at = 0; at < levels.keys().size(); ++at) {
    const Section level = levels.child(
        levels.keys()[at], {"burst_percent", "interval_percent", "attention_percent", "acquisition_delay"});
    rules.forces[at] = {level.integer("burst_percent", {1, 1000}),
                        level.integer("interval_percent", {1, 1000}),
                        level.integer("attention_percent", {1, 1000}, 100),
                        level.decimal("acquisition_delay", any_interval, Decimal{}).ticks()};
  }
}

void read_settings(const Section& top, sim::Rules& rules) {
  rules.victory = top.choice("victory", {"last_commander", "last_unit"}, sim::Victory::last_commander);
  rules.time_limit = top.decimal("time_limit", {0, seconds_in_a_day}, Decimal{}).ticks();
  rules.unit_limit = static_cast<std::uint32_t>(top.integer("unit_limit", {1, sim::max_units}));
  rules.starting_resources = read_resources(top.child("starting_resources", {"metal", "energy"}));
  rules.base_storage = read_resources(top.child("base_storage", {"metal", "energy"}));
  rules.gravity =
      top.decimal("gravity", {1, a_second(sim::max_gravity) * sim::ticks_per_second}).per_tick_squared();
  rules.max_slope = top.decimal("max_slope", {1, in_units(sim::max_terrain_height)}).length();
  rules.ship_depth = top.decimal("ship_depth", {1, in_units(sim::max_terrain_height)}).length();
  rules.road_speed_percent = top.integer("road_speed_percent", {100, 200});
  rules.leash = top.decimal("leash", any_reach).length();
  rules.wreck_percent = top.integer("wreck_percent", any_percent);
  rules.wreck_life = top.decimal("wreck_life", any_interval).ticks();
  rules.self_destruct_time = top.decimal("self_destruct_time", any_interval).ticks();
}

}  // namespace

sim::Resources read_resources(const Section& section) {
  return sim::Resources::whole(section.integer("metal", {0, sim::max_cost}, 0),
                               section.integer("energy", {0, sim::max_cost}, 0));
}

std::optional<Ruleset> read_ruleset(const ContentText& file, const ContentSource& source, Faults& faults) {
  const std::vector<Document> chain = read_chain(file, source, faults);
  if (chain.empty()) return std::nullopt;
  const Section top = top_of(chain, faults);
  const Section missiles = top.child(
      "missiles", {"defaults", "seeker_gain", "dead_band", "loft_beyond", "loft_gone_at", "loft_percent",
                   "max_loft", "fuse_radius", "decoy_warning", "decoy_life", "decoy_percent", "hit_at_once"});
  sim::Rules rules;
  if (top.has("description")) top.text("description");  // Only for its faults.
  read_settings(top, rules);
  read_forces(top, rules);
  rules.missiles = read_missile_rules(missiles);
  rules.flight = read_flight_rules(top);
  rules.doctrine = read_doctrine(top);
  rules.infantry = read_infantry(top);
  rules.weapons = read_weapons(top, missiles);
  rules.unit_types = read_unit_types(top, rules.weapons);
  rules.computer = read_computer(top, rules.unit_types);
  auto missions = read_mission_rules(top, rules);
  if (!faults.empty()) return std::nullopt;
  return Ruleset{std::move(rules), std::move(missions)};
}

std::optional<sim::Rules> read_rules(const ContentText& file, const ContentSource& source, Faults& faults) {
  auto ruleset = read_ruleset(file, source, faults);
  if (!ruleset) return std::nullopt;
  return std::move(ruleset->rules);
}

Result<sim::Rules> read_rules(const ContentSource& source, std::string_view name) {
  const auto file = source(ContentKind::rules, name);
  if (!file) return pass_on(file);
  Faults faults;
  auto rules = read_rules(*file, source, faults);
  if (!rules) return pass_on(faults.verdict());
  return std::move(*rules);
}

}  // namespace muster::frontline
