#include "games/frontline/mission/compiler.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/mission/equipment.hpp"
#include "protocol/text.hpp"
#include "sim/mission/check.hpp"
#include "sim/streams.hpp"

namespace muster::frontline::mission {
namespace {

constexpr sim::TeamId enemy_team{1};
// The built-in player gives no orders to this squad.
constexpr std::uint8_t squad_left_alone = 5;

Result<std::int16_t> place_of_word(std::string_view what, std::span<const std::string_view> words,
                                   const std::string& word, std::int32_t if_empty) {
  if (word.empty()) return static_cast<std::int16_t>(if_empty);
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<std::int16_t>(found - words.begin());
  return fail("'{}' is no {}; {}", printable(word, protocol::max_name_bytes), what,
              suggestion("", as_names(words)));
}

Result<> take_history(const v1::Sortie& sortie, Situation& situation) {
  if (static_cast<std::size_t>(sortie.counters_size()) > sim::counter_count)
    return fail("the sortie has {} counters; the limit is {}", sortie.counters_size(), sim::counter_count);
  std::uint32_t number = 0;
  for (const std::int32_t value : sortie.counters()) {
    if (!std::in_range<std::int16_t>(value))
      return fail("counter {} is {}, which is over 16 bits", number, value);
    situation[Variable{number++}] = static_cast<std::int16_t>(value);
  }
  if (!std::in_range<std::int16_t>(std::max(sortie.node(), sortie.step())))
    return fail("the sortie's node or step is too large for a counter");
  situation[Variable::node] = static_cast<std::int16_t>(sortie.node());
  situation[Variable::step] = static_cast<std::int16_t>(sortie.step());
  return {};
}

Result<Situation> situation_of(const Source& source, const v1::Sortie& sortie, std::size_t players,
                               std::uint64_t seed) {
  Situation situation;
  if (const auto taken = take_history(sortie, situation); !taken) return pass_on(taken);
  sim::Random rolls = sim::compiler_stream(seed, 0);
  for (const Variable roll : {Variable::roll1, Variable::roll2, Variable::roll3})
    situation[roll] = static_cast<std::int16_t>(rolls.below(roll_sides));
  const auto terrain =
      place_of_word("terrain", sim::climate_names, sortie.terrain(), rolls.below(sim::climate_names.size()));
  if (!terrain) return pass_on(terrain);
  const auto usual_time =
      source.time.value_or(static_cast<sim::TimeOfDay>(rolls.below(sim::time_of_day_names.size())));
  const auto time = place_of_word("time of day", sim::time_of_day_names, sortie.time_of_day(),
                                  static_cast<std::int32_t>(usual_time));
  if (!time) return pass_on(time);
  const auto difficulty = place_of_word("difficulty", sim::difficulty_names, sortie.difficulty(),
                                        static_cast<std::int32_t>(sim::Difficulty::normal));
  if (!difficulty) return pass_on(difficulty);
  situation[Variable::terrain] = *terrain;
  situation[Variable::time] = *time;
  situation[Variable::difficulty] = *difficulty;
  situation[Variable::players] = static_cast<std::int16_t>(players);
  return situation;
}

Result<> check_member(const v1::Equipment& equipment, const v1::RosterMember& member, std::size_t players) {
  if (const auto named = check_name("name of a crew", member.name()); !named) return pass_on(named);
  if (member.has_seat() && member.seat() >= players)
    return fail("{} has seat {}, which is no player's", member.name(), member.seat());
  if (std::max(member.damage(), member.wounds()) >= 100)
    return fail("{} is in no state to fight", member.name());
  if (const auto sound = check_loadout(equipment, member.loadout()); !sound)
    return fail("{}'s machine: {}", member.name(), sound.error().message);
  return {};
}

Result<> check_roster(const v1::Equipment& equipment, const v1::Sortie& sortie, std::size_t players) {
  if (static_cast<std::size_t>(sortie.roster_size()) > max_roster)
    return fail("the roster has {} machines; the limit is {}", sortie.roster_size(), max_roster);
  std::vector<int> commanders(players);
  for (const v1::RosterMember& member : sortie.roster()) {
    if (auto sound = check_member(equipment, member, players); !sound) return sound;
    if (member.has_seat()) ++commanders[member.seat()];
  }
  if (std::ranges::count(commanders, 1) != std::ssize(commanders))
    return fail("the roster needs exactly one commander for each player");
  return {};
}

class Compiler {
 public:
  Compiler(const Source& source, const Situation& situation, std::uint64_t seed)
      : source_(&source), players_(static_cast<std::uint32_t>(situation[Variable::players])) {
    out_.situation = situation;
    out_.scenario = {source.rules, source.ground, {}, seed};
  }

  Compiled compile(const v1::Sortie& sortie, std::span<const sim::SeatSetup> players) && {
    set_the_scene(sortie);
    muster_roster(sortie);
    place_forces();
    seat(players);
    for (const auto& [marker, when] : source_->markers) {
      if (holds(when))
        mission_.markers.push_back(
            {marker.kind, seat_of(static_cast<Owner>(marker.seat)), marker.place, marker.range});
    }
    for (auto [holding, when] : source_->territory) {
      holding.start = static_cast<std::uint32_t>(seat_of(Owner{holding.start}));
      if (holds(when)) map().holdings.push_back(holding);
    }
    resolve_events();
    out_.scenario.mission = std::move(mission_);
    return std::move(out_);
  }

 private:
  using Place = std::optional<std::uint32_t>;

  sim::Map& map() { return out_.scenario.map; }
  bool holds(const Condition& condition) const { return condition.holds(out_.situation); }
  sim::SeatId seat_of(Owner owner) const {
    return static_cast<sim::SeatId>(owner == Owner::players ? 0 : players_ + sim::index_of(owner));
  }

  void set_the_scene(const v1::Sortie& sortie) {
    const Situation& situation = out_.situation;
    mission_.title = source_->facts.title;
    mission_.players = players_;
    for (std::uint32_t number = 0; number < sim::counter_count; ++number)
      mission_.counters.at(number) = situation[Variable{number}];
    mission_.difficulty = static_cast<sim::Difficulty>(situation[Variable::difficulty]);
    mission_.climate = static_cast<sim::Climate>(situation[Variable::terrain]);
    mission_.time_of_day = static_cast<sim::TimeOfDay>(situation[Variable::time]);
    mission_.cheats = {sortie.endless_ammunition(), sortie.endless_power(), sortie.invulnerable()};
    mission_.time_limit = source_->time_limit;
    mission_.zones = source_->areas;
    mission_.messages = source_->messages;
    mission_.figures = source_->mission_rules.figures.played;
    mission_.enemy_forces =
        source_->mission_rules.figures.enemy_forces.at(sim::index_of(mission_.difficulty));
    const std::vector<sim::Weapon>& weapons = source_->rules.weapons;
    for (std::size_t id = 0; id < weapons.size(); ++id) {
      if (find_weapon(source_->mission_rules.equipment, weapons[id].name) == nullptr)
        mission_.unmountable.push_back(static_cast<sim::WeaponId>(id));
    }
  }

  void muster_roster(const v1::Sortie& sortie) {
    std::uint32_t wingmates = 0;
    for (const v1::RosterMember& member : sortie.roster()) {
      sim::UnitType machine = machine_of(source_->rules, source_->mission_rules.equipment, member.loadout());
      machine.commander = member.has_seat();
      chassis_.push_back(source_->rules.find_type(machine.name).value());
      mission_.roster.push_back(
          {.name = member.name(),
           .seat = static_cast<sim::SeatId>(member.has_seat() ? member.seat() : wingmates++ % players_),
           .type = add_variant(out_.scenario.rules, std::move(machine)),
           .place = source_->place_of_member(mission_.roster.size()),
           .health_percent = 100 - static_cast<std::int32_t>(member.damage()),
           .crew = sim::full_crew - static_cast<std::int32_t>(member.wounds())});
    }
  }

  std::vector<sim::UnitTypeId> draw_units(std::size_t index) const {
    std::vector<const Alternative*> open;
    std::int32_t total = 0;
    for (const Alternative& alternative : source_->forces[index].alternatives) {
      if (!holds(alternative.when)) continue;
      open.push_back(&alternative);
      total += alternative.weight;
    }
    std::int32_t draw = sim::compiler_stream(out_.scenario.seed, index + 1).below(total);
    auto chosen = open.begin();
    for (; draw >= (*chosen)->weight; ++chosen) draw -= (*chosen)->weight;
    return (*chosen)->units_for(players_);
  }

  // Only now is it known whether the terrain has made a building of it, or a vehicle.
  void entrench(sim::Group& group, sim::Role& role) const {
    const sim::UnitType& type = source_->rules[group.units.front()];
    role.dug_in = role.dug_in || !type.is_structure();
    if (group.task.kind == sim::TaskKind::none && type.is_structure() && type.is_armed())
      group.task.kind = sim::TaskKind::fortification;
  }

  void place_force(std::size_t index) {
    const Force& force = source_->forces[index];
    sim::Group group = force.group;
    group.units = draw_units(index);
    if (force.owner == Owner::neutral) {
      for (std::size_t n = 0; n < group.units.size(); ++n)
        map().neutrals.push_back({group.units[n], place_in_group(group, n)});
      return;
    }
    sim::Role role = force.role;
    if (const std::int32_t health = holds(force.wrecked) ? 0 : force.health_percent; health < 100)
      role.health_percent.assign(group.units.size(), health);
    if (force.is_scenery) entrench(group, role);
    const bool players_own = force.owner == Owner::players;
    group.start = players_own ? groups_dealt_++ % players_ : static_cast<std::uint32_t>(seat_of(force.owner));
    if (!players_own && group.task.kind != sim::TaskKind::none) group.squad = squad_left_alone;
    role_of_force_[index] = static_cast<std::uint32_t>(mission_.roles.size());
    mission_.roles.push_back(std::move(role));
    out_.forces.push_back(index);
    if (force.rail) {
      map().trains.push_back({group.start, *force.rail, std::move(group.units), std::move(group.task)});
    } else {
      map().groups.push_back(std::move(group));
    }
  }

  void place_forces() {
    const std::vector<Force>& forces = source_->forces;
    role_of_force_.resize(forces.size());
    // The roles of the groups come before those of the trains.
    for (const bool trains : {false, true}) {
      for (std::size_t index = 0; index < forces.size(); ++index) {
        if (forces[index].rail.has_value() == trains && forces[index].is_present(out_.situation))
          place_force(index);
      }
    }
    for (sim::Group& group : map().groups) {
      if (!group.subject) continue;
      group.subject = role_of_force_[*group.subject];
      if (!group.subject && group.task.kind == sim::TaskKind::escort) group.task = {};
    }
  }

  void seat(std::span<const sim::SeatSetup> players) {
    std::vector<sim::SeatSetup>& seats = out_.scenario.seats;
    const auto add = [&](sim::TeamId team, std::optional<sim::Level> computer, sim::Start start) {
      seats.push_back({team, static_cast<std::uint32_t>(seats.size()), computer});
      map().starts.push_back(start);
    };
    for (const sim::SeatSetup& player : players) add(sim::players_team, player.computer, source_->start);
    for (const SideSource& side : source_->sides) {
      const auto first = std::ranges::find(map().groups, seats.size(), &sim::Group::start);
      const sim::Vec2 usual = first == map().groups.end() ? map().size / 2 : first->front.position;
      add(side.ally ? sim::players_team : enemy_team, side.computer.value_or(sim::Level::medium),
          {side.base.value_or(usual), {}});
      mission_.sides.push_back({side.title, side.computer.has_value()});
    }
  }

  // Of a subject that is present.
  void resolve(sim::Subject& subject) const {
    if (subject.kind == sim::Subject::Kind::group) subject.index = role_of_force_[subject.index].value();
    if (subject.kind == sim::Subject::Kind::side) subject.index += players_;
    for (std::size_t member = 0; member < chassis_.size(); ++member) {
      if (std::ranges::count(subject.types, chassis_[member]) > 0)
        subject.types.push_back(mission_.roster[member].type);
    }
  }

  Place target_of(const sim::Action& action) const {
    using Kind = sim::Action::Kind;
    switch (action.kind) {
      case Kind::wake:
      case Kind::expose:
      case Kind::demolish: return role_of_force_[action.index];
      case Kind::assign: return objective_places_[action.index];
      default: return action.index;
    }
  }

  void resolve(sim::Actions& actions) const {
    std::erase_if(actions, [&](const sim::Action& action) { return !target_of(action); });
    for (sim::Action& action : actions) action.index = target_of(action).value();
  }

  void resolve_events() {
    const auto present = [&](const sim::Subject& subject) {
      return source_->is_present(subject, out_.situation);
    };
    for (const auto& [objective, when] : source_->objectives) {
      const bool kept = holds(when) && present(objective.subject);
      objective_places_.push_back(kept ? Place(mission_.objectives.size()) : std::nullopt);
      if (kept) mission_.objectives.push_back(objective);
    }
    for (sim::Objective& objective : mission_.objectives) {
      resolve(objective.subject);
      resolve(objective.on_met);
      resolve(objective.on_failed);
    }
    const auto keep = [&](auto event, auto& kept) {
      if (!present(event.subject)) return;
      resolve(event.subject);
      resolve(event.actions);
      kept.push_back(std::move(event));
    };
    for (const auto& [trigger, when] : source_->triggers) {
      if (holds(when)) keep(trigger, mission_.triggers);
    }
    for (const sim::DestructionAction& action : source_->destruction_actions)
      keep(action, mission_.destruction_actions);
  }

  const Source* source_;
  std::uint32_t players_;
  Compiled out_;
  sim::Mission mission_;
  // What each member's type was made from.
  std::vector<sim::UnitTypeId> chassis_;
  // Where the source's forces and objectives have gone, unless they were left out.
  std::vector<Place> role_of_force_;
  std::vector<Place> objective_places_;
  std::uint32_t groups_dealt_ = 0;
};

}  // namespace

Result<> check_player_count(const Source& source, std::size_t players) {
  if (players >= 1 && players <= source.facts.players) return {};
  return fail("'{}' is for at most {} player{}, and at least one, not {}", source.facts.title,
              source.facts.players, source.facts.players == 1 ? "" : "s", players);
}

Result<Compiled> compile(const Source& source, const v1::Sortie& sortie,
                         std::span<const sim::SeatSetup> players, std::uint64_t seed) {
  if (sortie.format() != sortie_format) {
    return fail("the mission's sortie has format {}, and this release reads format {}; upgrade Muster",
                sortie.format(), sortie_format);
  }
  if (const auto counted = check_player_count(source, players.size()); !counted) return pass_on(counted);
  if (const auto sound = check_roster(source.mission_rules.equipment, sortie, players.size()); !sound)
    return pass_on(sound);
  const auto situation = situation_of(source, sortie, players.size(), seed);
  if (!situation) return pass_on(situation);
  Compiled compiled = Compiler(source, *situation, seed).compile(sortie, players);
  if (const auto fault = sim::fault_in_mission(compiled.scenario))
    return fail("'{}' cannot be launched: {}", source.facts.title, *fault);
  return compiled;
}

}  // namespace muster::frontline::mission
