#include "games/frontline/content/rules_missions.hpp"

#include <algorithm>

#include "games/frontline/content/amendments.hpp"
#include "games/frontline/mission/equipment.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_chassis = 24;
constexpr std::size_t max_equipment_weapons = 64;
constexpr std::size_t max_scenery_kinds = 64;
constexpr Bounds any_weapon_size{1, 9};

std::uint32_t read_count(const Section& section, std::string_view key, Bounds bounds,
                         std::optional<std::int32_t> fallback = {}) {
  return static_cast<std::uint32_t>(section.integer(key, bounds, fallback));
}

std::uint32_t whole_units_of(sim::Length length) {
  return static_cast<std::uint32_t>(length.whole_units());
}

void describe_weapon(v1::Equipment::Weapon& out, const sim::Weapon& weapon) {
  out.set_min_range(whole_units_of(weapon.min_range));
  out.set_range(whole_units_of(weapon.range));
  out.set_damage(static_cast<std::uint32_t>(weapon.damage));
  const std::int64_t cycle = (std::int64_t{weapon.fire_interval} * (weapon.burst - 1)) + weapon.burst_pause;
  out.set_damage_a_second(static_cast<std::uint32_t>(
      std::int64_t{weapon.damage} * weapon.burst * sim::ticks_per_second / std::max<std::int64_t>(cycle, 1)));
  out.set_ammunition(static_cast<std::uint32_t>(weapon.ammunition));
  out.set_hits_ground(weapon.hits_ground);
  out.set_hits_air(weapon.hits_air);
}

void read_equipment_weapons(const Section& missions, const sim::Rules& rules, v1::Equipment& equipment) {
  const Section all = missions.named("weapons", max_equipment_weapons);
  for (const std::string& name : all.keys()) {
    const Section section = all.child(name, {"title", "slot", "size", "price", "technology"});
    v1::Equipment::Weapon& out = *equipment.add_weapons();
    out.set_name(name);
    out.set_title(section.has("title") ? section.text("title") : name);
    const std::size_t slot = section.choice("slot", as_names(slot_names)).value_or(0);
    out.set_slot(std::string(slot_names.at(slot)));
    out.set_size(read_count(section, "size", any_weapon_size, 1));
    out.set_price(read_count(section, "price", mission::any_credits));
    out.set_technology(read_count(section, "technology", mission::any_technology, 0));
    const auto weapon = std::ranges::find(rules.weapons, name, &sim::Weapon::name);
    if (weapon == rules.weapons.end()) {
      all.fault(name, "is not a weapon of the ruleset; " + suggestion(name, names_of(rules.weapons)));
      continue;
    }
    check_mounting(section, "slot", *weapon, static_cast<sim::Slot>(slot), false);
    describe_weapon(out, *weapon);
  }
}

void read_mounts(const Section& section, const v1::Equipment& equipment, v1::Equipment::Chassis& chassis) {
  Names weapons;
  for (const v1::Equipment::Weapon& weapon : equipment.weapons()) weapons.push_back(weapon.name());
  std::array<int, slot_names.size()> free{1, 1, 3};
  const Section list = section.list("mounts", {1, sim::slot_count});
  for (const std::string& item : list.keys()) {
    const Section written = list.child(item, {"slot", "size", "stock"});
    const auto slot = written.choice("slot", as_names(slot_names));
    if (!slot) continue;
    if (--free.at(*slot) < 0)
      written.fault("slot", "is one too many; a unit has a gun, a secondary and three anti_air");
    v1::Equipment::Mount& mount = *chassis.add_mounts();
    mount.set_slot(std::string(slot_names.at(*slot)));
    mount.set_size(read_count(written, "size", any_weapon_size, 1));
    const auto stock = written.has("stock") ? written.choice("stock", weapons) : std::nullopt;
    if (!stock) continue;
    mount.set_stock(weapons[*stock]);
    if (!mission::fits(equipment.weapons(static_cast<int>(*stock)), mount))
      written.fault("stock", "is too large for this mount, or is for another slot");
  }
}

void describe_chassis(v1::Equipment::Chassis& out, const sim::UnitType& type) {
  out.set_title(type.title);
  out.set_health(static_cast<std::uint32_t>(type.health));
  out.set_speed(whole_units_of((type.speed * sim::ticks_per_second) + (sim::world_units(1) / 2)));
  out.set_sight(whole_units_of(type.sight));
  out.set_radius(whole_units_of(type.radius));
  out.set_mobility(type.mobility == sim::Mobility::ground ? "ground" : "helicopter");
  for (const std::string& category : type.categories) out.add_categories(category);
}

void read_chassis(const Section& missions, const sim::Rules& rules, v1::Equipment& equipment) {
  const Section all = missions.named("chassis", max_chassis);
  for (const std::string& name : all.keys()) {
    const Section section = all.child(name, {"description", "price", "technology", "build_time", "mounts"});
    v1::Equipment::Chassis& out = *equipment.add_chassis();
    out.set_name(name);
    if (section.has("description"))
      out.set_description(section.prose("description", mission::max_description_bytes));
    out.set_price(read_count(section, "price", mission::any_credits));
    out.set_technology(read_count(section, "technology", mission::any_technology, 0));
    out.set_build_time(read_count(section, "build_time", {1, 99}, 1));
    read_mounts(section, equipment, out);
    const auto type = rules.find_type(name);
    if (!type) {
      all.fault(name, "is not a unit type of the ruleset; " + suggestion(name, names_of(rules.unit_types)));
    } else if (rules[*type].mobility != sim::Mobility::ground &&
               rules[*type].mobility != sim::Mobility::helicopter) {
      all.fault(name, "must be a ground unit or a helicopter");
    } else {
      describe_chassis(out, rules[*type]);
    }
  }
}

SceneryKind::ByTerrain read_scenery_types(const Section& kind, std::string_view side,
                                          const sim::Rules& rules) {
  const Names types = names_of(rules.unit_types);
  const auto read = [&](const Section& section, std::string_view key) {
    const auto chosen = section.choice(key, types);
    if (chosen && !rules.unit_types[*chosen].is_structure() &&
        rules.unit_types[*chosen].mobility != sim::Mobility::ground)
      section.fault(key, "must be a structure or a ground unit");
    return static_cast<sim::UnitTypeId>(chosen.value_or(0));
  };
  SceneryKind::ByTerrain chosen{};
  if (!kind.is_mapping(side)) {
    chosen.fill(read(kind, side));
    return chosen;
  }
  const auto& name = sim::climate_names;
  const Section terrains = kind.child(side, {name[0], name[1], name[2], name[3]});
  for (std::size_t terrain = 0; terrain < name.size(); ++terrain)
    chosen.at(terrain) = read(terrains, name.at(terrain));
  return chosen;
}

// A figure for each of four words.
template <class Figure>
void amend_table(const Section& owner, std::string_view key, const std::array<std::string_view, 4>& words,
                 Bounds bounds, std::array<Figure, 4>& figures) {
  if (!owner.has(key)) return;
  const Section table = owner.child(key, {words[0], words[1], words[2], words[3]});
  for (std::size_t at = 0; at < words.size(); ++at)
    figures.at(at) = static_cast<Figure>(table.integer(words.at(at), bounds, figures.at(at)));
}

}  // namespace

void amend_figures(const Section& owner, Figures& all) {
  if (!owner.has("figures")) return;
  const Amendments amend{owner.child(
      "figures",
      {"poll_interval", "outcome_stands", "safe_distance", "arrival", "enemy_forces", "damage_percent",
       "speed_percent", "terrain_sight_percent", "daylight_percent", "dug_in_damage_percent",
       "crew_wound_percent", "ejection_wound", "salvage_percent", "weapon_salvage"})};
  const Section& section = amend.section;
  sim::MissionFigures& figures = all.played;
  constexpr Bounds a_share{1, 100};
  amend.time("poll_interval", figures.poll_interval);
  if (figures.poll_interval == 0) section.fault("poll_interval", "must be at least a tick");
  amend.time("outcome_stands", figures.outcome_stands);
  amend.length("safe_distance", figures.safe_distance);
  amend.length("arrival", figures.arrival);
  amend_table(section, "enemy_forces", sim::difficulty_names, {0, sim::forces_levels - 1}, all.enemy_forces);
  amend_table(section, "damage_percent", sim::difficulty_names, {1, 1000}, figures.damage_percent);
  amend_table(section, "speed_percent", sim::climate_names, a_share, figures.speed_percent);
  amend_table(section, "terrain_sight_percent", sim::climate_names, {1, 200}, figures.climate_sight_percent);
  amend_table(section, "daylight_percent", sim::time_of_day_names, a_share, figures.daylight_percent);
  amend.number("dug_in_damage_percent", a_share, figures.dug_in_damage_percent);
  amend.number("crew_wound_percent", a_share, figures.crew_wound_percent);
  amend.roll("ejection_wound", sim::full_crew, figures.ejection_wound);
  amend.number("salvage_percent", a_share, figures.salvage_percent);
  amend.odds("weapon_salvage", figures.weapon_salvage);
}

Names read_roster(const Section& owner, const v1::Equipment& equipment) {
  Names known;
  for (const v1::Equipment::Chassis& chassis : equipment.chassis()) known.push_back(chassis.name());
  const Section list = owner.list("roster", {1, mission::max_roster});
  Names roster;
  for (const std::string& item : list.keys()) {
    if (const auto chosen = list.choice(item, known)) roster.push_back(known[*chosen]);
  }
  return roster;
}

std::optional<MissionRules> read_mission_rules(const Section& top, const sim::Rules& rules) {
  if (!top.has("missions")) return std::nullopt;
  const Section section =
      top.child("missions", {"chassis", "weapons", "roster", "crews", "scenery", "figures"});
  MissionRules read;
  read_equipment_weapons(section, rules, read.equipment);
  read_chassis(section, rules, read.equipment);
  read.roster = read_roster(section, read.equipment);
  const Section crews = section.list("crews", {mission::max_roster, mission::max_roster});
  for (const std::string& item : crews.keys()) read.crews.push_back(crews.text(item));
  const Section scenery = section.optional_named("scenery", max_scenery_kinds);
  scenery.refuse({"recon", "laser"}, "is the name of a marker; choose another");
  for (const std::string& name : scenery.keys()) {
    const Section kind = scenery.child(name, {"ally", "enemy"});
    read.scenery[name] = {read_scenery_types(kind, "ally", rules), read_scenery_types(kind, "enemy", rules)};
  }
  amend_figures(section, read.figures);
  return read;
}

}  // namespace muster::frontline
