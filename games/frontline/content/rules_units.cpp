#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/rules_parts.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

using sim::Mobility;
using sim::UnitType;

constexpr std::size_t max_categories = 8;
constexpr std::size_t max_builds = 128;
constexpr std::int64_t max_passengers = 64;
constexpr std::int64_t max_berths = 64;

Section section_of(const Section& all, const std::string& name) {
  return all.child(
      name,
      {"title",        "categories", "commander",        "moves",       "health",        "radius",
       "height",       "cost",       "footprint",        "floats",      "on_metal_spot", "speed",
       "acceleration", "turn_rate",  "cruise_height",    "climb_rate",  "one_pass",      "decoy_interval",
       "sight",        "radar",      "designator_range", "weapons",     "muzzle",        "production",
       "energy_use",   "storage",    "build_power",      "build_range", "builds",        "also_builds",
       "captures",     "passengers", "berths",           "recon_range", "soldier",       "grenade"});
}

void read_structure(const Section& section, UnitType& type) {
  section.refuse({"radius"}, "is not for a structure, whose footprint gives its size");
  section.refuse({"speed", "acceleration", "turn_rate", "build_range", "captures", "passengers"},
                 "is not for a structure");
  type.footprint = section.integer("footprint", {1, sim::max_footprint});
  type.radius = sim::cell_size * type.footprint / 2;
  type.floats = section.flag("floats");
  type.on_metal_spot = section.flag("on_metal_spot");
  if (type.floats && type.on_metal_spot) section.fault("floats", "cannot be, as metal spots are on land");
}

void read_mover(const Section& section, UnitType& type) {
  section.refuse({"footprint", "floats", "on_metal_spot"}, "is only for a structure");
  type.radius = section.decimal("radius", {1, in_units(sim::max_unit_radius)}).length();
  const bool train = type.mobility == Mobility::train;
  if (train && !section.has("speed")) {
    section.refuse({"acceleration", "turn_rate"}, "is not for a wagon, which has no speed");
    return;
  }
  const Bounds any_speed{1, a_second(type.is_aircraft() ? sim::max_air_speed : sim::max_surface_speed)};
  type.speed = section.decimal("speed", any_speed).per_tick();
  // The rail steers a locomotive.
  const auto turn_by_default = train ? std::optional(Decimal::whole(90)) : std::nullopt;
  type.turn_rate = {section.decimal("turn_rate", any_turn_rate, turn_by_default).degrees().raw /
                    sim::ticks_per_second};
  if (train || type.mobility == Mobility::ship || type.mobility == Mobility::plane) {
    type.acceleration = section.decimal("acceleration", any_speed).per_tick_squared();
  } else {
    section.refuse({"acceleration"}, "is only for a ship, a train or a plane");
  }
}

void read_flight(const Section& section, UnitType& type) {
  if (!type.is_aircraft()) {
    section.refuse({"cruise_height", "climb_rate", "one_pass", "decoy_interval"}, "is only for an aircraft");
    return;
  }
  type.cruise_height = section.decimal("cruise_height", {1, in_units(sim::max_cruise_height)}).length();
  type.climb_rate = section.decimal("climb_rate", {1, a_second(sim::max_air_speed)}).per_tick();
  type.one_pass = section.flag("one_pass");
  type.decoy_interval = section.decimal("decoy_interval", any_interval, Decimal{}).ticks();
}

void read_senses(const Section& section, UnitType& type) {
  type.sight = section.decimal("sight", {0, in_units(sim::max_sight)}).length();
  type.designator_range = section.decimal("designator_range", any_reach, Decimal{}).length();
  type.recon_range = section.decimal("recon_range", any_reach, Decimal{}).length();
  if (!section.has("radar")) return;
  const Section radar = section.child("radar", {"patches", "floor"});
  type.radar = {radar.integer("patches", {1, sim::max_radar_patches}),
                radar.decimal("floor", {0, in_units(sim::max_cruise_height)}).length()};
}

// A rate a second, as Resources' steps a tick.
std::int64_t read_rate(const Section& section, std::string_view key) {
  return section.decimal(key, {0, sim::max_cost}, Decimal{})
      .times(sim::Resources::per_unit / sim::ticks_per_second);
}

void read_economy(const Section& section, UnitType& type) {
  const Section cost = section.child("cost", {"metal", "energy", "time"});
  type.cost = read_resources(cost);
  type.build_time = cost.integer("time", {1, sim::max_cost});
  if (section.has("production")) {
    const Section production = section.child("production", {"metal", "energy"});
    type.production = {read_rate(production, "metal"), read_rate(production, "energy")};
  }
  type.energy_use = read_rate(section, "energy_use");
  if (section.has("storage")) type.storage = read_resources(section.child("storage", {"metal", "energy"}));
}

void read_work(const Section& section, UnitType& type) {
  if (type.is_structure() || type.mobility == Mobility::ship) {
    type.berths = section.integer("berths", {0, max_berths}, 0);
  } else {
    section.refuse({"berths"}, "is only for a structure or a ship");
  }
  if (type.mobility == Mobility::plane || type.mobility == Mobility::train) {
    section.refuse({"passengers", "build_power", "build_range", "captures"}, "is not for a plane or a train");
    return;
  }
  type.build_power = section.integer("build_power", {1, sim::max_build_power}, 0);
  if (type.is_structure()) return;
  type.passengers = section.integer("passengers", {0, max_passengers}, 0);
  if (type.build_power > 0) {
    type.build_range = section.decimal("build_range", {in_units(sim::cell_size), any_reach.most}).length();
    type.captures = section.flag("captures");
  } else {
    section.refuse({"build_range", "captures"}, "needs build_power");
  }
}

struct Armoury {
  const std::vector<sim::Weapon>& weapons;
  Names names;

  void mount(const Section& section, std::string_view key, sim::Slot slot, UnitType& type) const {
    const auto chosen = section.has(key) ? section.choice(key, names) : std::nullopt;
    if (!chosen) return;
    type.weapons[sim::index_of(slot)] = static_cast<sim::WeaponId>(*chosen);
    check_mounting(section, key, weapons[*chosen], slot, type.is_aircraft());
  }
};

void read_arms(const Section& section, const Armoury& armoury, UnitType& type) {
  type.muzzle.y = type.height;
  if (section.has("muzzle")) {
    constexpr std::int64_t most = in_units(sim::max_unit_height);
    const Section muzzle = section.child("muzzle", {"ahead", "right", "up"});
    type.muzzle = {{muzzle.decimal("ahead", {-most, most}, Decimal{}).length(),
                    muzzle.decimal("right", {-most, most}, Decimal{}).length()},
                   muzzle.decimal("up", {0, most}, Decimal{type.height.raw}).length()};
  }
  if (!section.has("weapons")) return;
  const Section slots = section.child("weapons", {"gun", "secondary", "anti_air"});
  armoury.mount(slots, "gun", sim::Slot::gun, type);
  armoury.mount(slots, "secondary", sim::Slot::secondary, type);
  std::size_t slot = sim::index_of(sim::Slot::anti_air_1);
  const Section anti_air = slots.optional_list("anti_air", sim::slot_count - slot);
  for (const std::string& item : anti_air.keys()) {
    armoury.mount(anti_air, item, static_cast<sim::Slot>(slot++), type);
  }
}

void read_soldier(const Section& section, const Armoury& armoury, UnitType& type) {
  if (type.mobility != Mobility::ground) {
    section.refuse({"soldier", "grenade"}, "is only for a ground unit");
    return;
  }
  type.soldier = section.flag("soldier");
  if (!type.soldier) {
    section.refuse({"grenade"}, "is only for a soldier");
    return;
  }
  const auto chosen = section.has("grenade") ? section.choice("grenade", armoury.names) : std::nullopt;
  if (!chosen) return;
  type.grenade = static_cast<sim::WeaponId>(*chosen);
  const sim::Weapon& weapon = armoury.weapons[*chosen];
  if (!weapon.hits_ground || weapon.kind > sim::RoundKind::shell)
    section.fault("grenade", fmt::format("'{}' must be a ballistic weapon or a shell that hits the ground",
                                         weapon.name));
}

UnitType read_unit_type(const Section& section, const std::string& name, const Armoury& armoury) {
  UnitType type{
      .name = name,
      .title = section.has("title") ? section.text("title") : name,
      .commander = section.flag("commander"),
      .mobility = section.choice("moves", as_names(sim::mobility_names), Mobility::ground),
      .health = section.integer("health", {1, sim::max_points}),
      .height = section.decimal("height", {1, in_units(sim::max_unit_height)}).length(),
  };
  const Section categories = section.optional_list("categories", max_categories);
  for (const std::string& item : categories.keys())
    type.categories.push_back(lower_case(categories.text(item)));
  read_senses(section, type);
  read_economy(section, type);
  // The rest could only be judged against a kind that the author did not mean.
  if (section.has("moves") && !section.sound("moves")) return type;

  if (type.is_structure()) {
    read_structure(section, type);
  } else {
    read_mover(section, type);
  }
  read_flight(section, type);
  read_work(section, type);
  read_arms(section, armoury, type);
  read_soldier(section, armoury, type);
  return type;
}

void add_builds(const Section& list, const std::vector<UnitType>& types, const Names& names, UnitType& type) {
  for (const std::string& item : list.keys()) {
    const auto chosen = list.choice(item, names);
    if (!chosen) continue;
    const UnitType& product = types[*chosen];
    const auto id = static_cast<sim::UnitTypeId>(*chosen);
    if (product.mobility == Mobility::train) {
      list.fault(item, fmt::format("'{}' is part of a train, which only a map can provide", product.name));
    } else if (product.is_structure() == type.is_structure()) {
      list.fault(item,
                 fmt::format("cannot be '{}': structures build mobile units, and mobile units structures",
                             product.name));
    } else if (std::ranges::find(type.builds, id) == type.builds.end()) {
      type.builds.push_back(id);
    }
  }
}

void read_builds(const Section& section, const std::vector<UnitType>& types, const Names& names,
                 UnitType& type) {
  if (section.has("moves") && !section.sound("moves")) return;
  add_builds(section.optional_list("builds", max_builds), types, names, type);
  for (const Section& layer : section.each_giving("also_builds")) {
    if (section.has("builds") && layer.last_layer("also_builds") < section.last_layer("builds")) continue;
    add_builds(layer.optional_list("also_builds", max_builds), types, names, type);
  }
  if (type.builds.size() > max_builds) {
    section.fault("also_builds", fmt::format("makes more than {} types in all", max_builds));
  }
  if (type.build_power == 0 && !type.builds.empty())
    section.refuse({"builds", "also_builds"}, "needs build_power");
  if (type.is_structure() && !section.has("builds") && !section.has("also_builds")) {
    section.refuse({"build_power"}, "is of no use to a structure without builds");
  }
}

}  // namespace

void check_mounting(const Section& section, std::string_view key, const sim::Weapon& weapon, sim::Slot slot,
                    bool on_aircraft) {
  if (slot >= sim::Slot::anti_air_1 && !weapon.hits_air) {
    section.fault(key, fmt::format("'{}' cannot hit aircraft", weapon.name));
  } else if (slot == sim::Slot::secondary && !weapon.hits_ground) {
    section.fault(key, fmt::format("'{}' cannot hit the ground; put it under anti_air", weapon.name));
  } else if (weapon.kind == sim::RoundKind::bomb && !on_aircraft) {
    section.fault(key, fmt::format("'{}' is a bomb, which only an aircraft can drop", weapon.name));
  }
}

std::vector<UnitType> read_unit_types(const Section& top, const std::vector<sim::Weapon>& weapons) {
  const Section all = top.named("units", max_definitions);
  const Armoury armoury{weapons, names_of(weapons)};
  std::vector<Section> sections;
  std::vector<UnitType> types;
  for (const std::string& name : all.keys()) {
    sections.push_back(section_of(all, name));
    types.push_back(read_unit_type(sections.back(), name, armoury));
    types.back().added_by_mod = all.first_layer(name) > 0;
  }
  for (std::size_t id = 0; id < types.size(); ++id) read_builds(sections[id], types, all.keys(), types[id]);
  if (types.empty() && top.sound("units")) top.fault("units", "needs at least one unit type");
  return types;
}

}  // namespace muster::frontline
