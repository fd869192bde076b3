#include "games/frontline/mission/inspection.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "games/frontline/maps/survey.hpp"

namespace muster::frontline::mission {
namespace {

using sim::Ground;
using sim::Vec2;

std::string when_words(const std::string& situation) {
  return situation.empty() ? "" : " when " + situation;
}

class Inspection {
 public:
  Inspection(const Source& source, const sim::Terrain& terrain, Faults& faults)
      : source_(&source), terrain_(&terrain), faults_(&faults) {}

  void run() && {
    check_start();
    for (const Force& force : source_->forces) {
      if (force.rail) continue;
      for (const Alternative& alternative : force.alternatives) check_force({&force, &alternative});
    }
    check_goals();
  }

 private:
  struct Choice {
    const Force* force;
    const Alternative* alternative;
  };

  // One fault stands for all of its alternatives and units.
  void report(Fault origin, std::string message) {
    origin.message = std::move(message);
    if (reported_.insert(origin.key).second) faults_->add(origin);
  }

  void check_start() {
    for (std::size_t n = 0; n < max_roster; ++n) {
      const Vec2 place = source_->place_of_member(n).position;
      if (!terrain_->is(cell_at(place), Ground::drivable))
        report(source_->start_origin,
               fmt::format("a machine at {} needs dry, even ground", coordinates_of(place)));
    }
  }

  void check_force(Choice choice) {
    const sim::Group& group = choice.force->group;
    const std::vector<sim::UnitTypeId> units = choice.alternative->units_for(source_->facts.players);
    for (std::size_t n = 0; n < units.size() && !faults_->full(); ++n) {
      const sim::UnitType& type = source_->rules[units[n]];
      const Vec2 place = place_in_group(group, n);
      if (!can_stand(*terrain_, type, place)) {
        report(choice.force->origin, no_ground(type, place));
      } else if (type.is_structure()) {
        check_site(choice, type, place);
      } else if (!type.is_aircraft()) {
        check_route(*choice.force, type, place);
      }
    }
  }

  void check_route(const Force& force, const sim::UnitType& type, Vec2 from) {
    if (force.group.task.route.empty()) return;
    const Ground kind = element_of(type.mobility);
    std::deque<Region>& regions = regions_[kind];
    const auto known = std::ranges::find_if(regions, [&](const Region& one) { return one.contains(from); });
    const Region& region = known == regions.end() ? regions.emplace_back(*terrain_, kind, from) : *known;
    for (const sim::Waypoint& waypoint : force.group.task.route) {
      if (!region.contains(waypoint.place))
        report(force.origin, fmt::format("'{}' has no way to its waypoint at {}", type.name,
                                         coordinates_of(waypoint.place)));
    }
  }

  void check_site(Choice choice, const sim::UnitType& type, Vec2 place) {
    const Fault& origin = choice.force->origin;
    const std::string what = fmt::format("'{}' at {}", type.name, coordinates_of(place));
    const std::vector<Vec2>& spots = source_->ground.metal_spots;
    if (type.on_metal_spot &&
        std::ranges::none_of(spots, [&](Vec2 spot) { return within(spot - place, sim::cell_size); }))
      report(origin, what + " needs a metal spot");
    sim::Footprint::nearest(place, type.footprint).for_each([&](sim::Cell cell) {
      if (terrain_->is(cell, Ground::road) || terrain_->is(cell, Ground::rail))
        report(origin, what + " stands on a road or a rail");
      std::vector<Choice>& builders = sites_[{cell.x, cell.z}];
      for (const Choice other : builders) check_overlap(choice, other, what);
      builders.push_back(choice);
    });
  }

  void check_overlap(Choice one, Choice other, const std::string& what) {
    const bool exclusive = one.force == other.force && one.alternative != other.alternative;
    if (exclusive || reported_.contains(one.force->origin.key)) return;
    if (!compared_.insert({one.alternative, other.alternative}).second) return;
    const std::array needed{&one.force->when, &one.alternative->when, &other.force->when,
                            &other.alternative->when};
    std::vector conditions{&one.force->wrecked, &other.force->wrecked};
    conditions.insert(conditions.end(), needed.begin(), needed.end());
    const auto both = find_situation(conditions, source_->facts.counters, [&](const Situation& situation) {
      return !one.force->wrecked.holds(situation) && !other.force->wrecked.holds(situation) &&
             std::ranges::all_of(needed, [&](const Condition* each) { return each->holds(situation); });
    });
    if (both)
      report(one.force->origin,
             fmt::format("{} overlaps {}{}", what, other.force->origin.key, when_words(*both)));
  }

  void check_goals() {
    std::vector<const Conditional<sim::Objective>*> goals;
    std::vector<const Condition*> conditions;
    for (const Conditional<sim::Objective>& objective : source_->objectives) {
      if (!objective.thing.required || !objective.thing.is_goal() || !objective.thing.assigned) continue;
      goals.push_back(&objective);
      conditions.push_back(&objective.when);
      if (objective.thing.subject.kind != sim::Subject::Kind::group) continue;
      const Force& force = source_->forces[objective.thing.subject.index];
      conditions.push_back(&force.when);
      for (const Alternative& alternative : force.alternatives) conditions.push_back(&alternative.when);
    }
    const auto none = find_situation(conditions, source_->facts.counters, [&](const Situation& situation) {
      return std::ranges::none_of(goals, [&](const Conditional<sim::Objective>* goal) {
        return goal->when.holds(situation) && source_->is_present(goal->thing.subject, situation);
      });
    });
    if (none)
      report(source_->objectives_origin,
             "have no goal that is neither optional nor hidden" + when_words(*none));
  }

  const Source* source_;
  const sim::Terrain* terrain_;
  Faults* faults_;
  std::set<std::string> reported_;
  std::map<Ground, std::deque<Region>> regions_;
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Choice>> sites_;
  std::set<std::pair<const Alternative*, const Alternative*>> compared_;
};

}  // namespace

void inspect(const Source& source, const sim::Terrain& terrain, Faults& faults) {
  Inspection(source, terrain, faults).run();
}

}  // namespace muster::frontline::mission
