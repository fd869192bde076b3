#include "sim/doctrine/lookout.hpp"

#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/engagement.hpp"
#include "sim/doctrine/tasks.hpp"
#include "sim/orders/steps.hpp"
#include "sim/sight/sight.hpp"
#include "sim/war_map/search.hpp"

namespace muster::sim {
namespace {

class Lookout {
 public:
  Lookout(Battlefield& field, Row row)
      : field_(field),
        units_(field.state.units),
        row_(row),
        type_(field.type_of(row)),
        task_(field.task_of(row)),
        attention_(attention_of(field, row)) {}

  std::optional<Row> find() {
    if (task_ == TaskKind::artillery) return reported_by_recon();
    if (attention_ == Length{}) return std::nullopt;
    if (has_rounds_for(Layer::air)) {
      if (const auto aircraft = in_the_air(); aircraft && can_attack(*aircraft)) return aircraft;
    }
    if (!has_rounds_for(Layer::ground)) return std::nullopt;
    if (const auto subject = named_target()) return is_time_for(*subject) ? subject : std::nullopt;
    const auto found = on_the_ground();
    return found && can_attack(*found) ? found : std::nullopt;
  }

 private:
  bool has_rounds_for(Layer layer) const {
    return field_.armament_of(row_).can_engage(units_.ammunition[row_], layer == Layer::air);
  }

  // Within its attention of the present leg. An escort's route is wherever its ward is.
  bool is_near_route(Row other) const {
    const Step& step = units_.step[row_];
    const Vec2 place = units_.position[other];
    if (const auto ward = step.verb == Verb::guard ? field_.find(step.subject) : std::nullopt)
      return within(units_.position[*ward] - place, attention_);
    return within(nearest_to_origin(units_.leg_from[row_] - place, step.goal - units_.leg_from[row_]),
                  attention_);
  }

  Search search(Layer layer, auto wanted) const {
    const Envelope weapons = field_.armament_of(row_).against(layer == Layer::air);
    const bool capped = type_.is_aircraft() || type_.is_structure();
    return {row_,
            layer,
            {weapons.least, capped ? std::min(attention_, weapons.most) : attention_},
            [this, wanted](Row other) {
              return wanted(other) && (!type_.is_aircraft() || is_near_route(other));
            }};
  }

  std::optional<Row> in_the_air() {
    if (is_raid(task_) && type_.mobility != Mobility::helicopter) return std::nullopt;
    const bool closest = type_.is_structure() || (is_air_task(task_) && task_ != TaskKind::sweep);
    return pick_target(field_,
                       search(Layer::air, [this](Row other) { return can_intercept(field_, row_, other); }),
                       closest ? Pick::closest : Pick::random);
  }

  std::optional<Row> on_the_ground() {
    const auto anything = [](Row) { return true; };
    const auto fixed = [this](Row other) { return field_.type_of(other).is_structure(); };
    const auto mobile = [fixed](Row other) { return !fixed(other); };
    const auto pick = [this](auto wanted, Pick how) {
      return pick_target(field_, search(Layer::ground, wanted), how);
    };
    switch (task_) {
      case TaskKind::air_interdiction: return pick(mobile, Pick::random);
      case TaskKind::strategic_bombing: return pick(fixed, Pick::random);
      case TaskKind::strike:
      case TaskKind::tactical_bombing:
      case TaskKind::laser_bombing:
      case TaskKind::tank_formation:
      case TaskKind::boats: return pick(anything, Pick::random);
      case TaskKind::fortification: return pick(anything, Pick::closest);
      case TaskKind::escort: return pick_air_defence(field_, search(Layer::ground, anything), Pick::random);
      case TaskKind::counter_air:
        return pick_air_defence(field_, search(Layer::ground, anything), Pick::closest);
      default: return std::nullopt;
    }
  }

  // It chooses the weapon first. Only an aircraft closes in, and on an aircraft only from within range.
  bool can_attack(Row target) const {
    const Mark mark = mark_of(field_, target);
    if (!type_.is_aircraft()) return in_firing_position(field_, row_, mark);
    if (mark.airborne && !in_firing_position(field_, row_, mark)) return false;
    if (task_ == TaskKind::laser_bombing && !mark.airborne &&
        !is_designated(field_, field_.team_of(row_), target))
      return false;
    return field_.terrain.clear_between(muzzle_of(field_, row_), mark.place);
  }

  std::optional<Row> named_target() const {
    const auto subject = is_raid(task_) ? field_.find(units_.step[row_].subject) : std::nullopt;
    const bool there = subject && !field_.airborne(*subject) && is_fair_game(field_, row_, *subject) &&
                       detects(field_, field_.team_of(row_), *subject);
    return there ? subject : std::nullopt;
  }

  // It keeps to its route until the target is near, or the last leg begins.
  bool is_time_for(Row subject) const {
    const Step* next = next_step(field_, row_);
    return next == nullptr || next->task != task_ || next->verb == Verb::hold_station ||
           within(units_.position[subject] - units_.position[row_], attention_);
  }

  const std::vector<Row>& recon_units() {
    if (field_.recon) return *field_.recon;
    std::vector<Row>& rows = field_.recon.emplace();
    for (Row row = 0; row < units_.size(); ++row) {
      if (field_.type_of(row).recon_range > Length{} && field_.active(row)) rows.push_back(row);
    }
    return rows;
  }

  std::optional<Row> reported_from(Vec2 place, Length range) const {
    const TeamId team = field_.team_of(row_);
    if (!within(place - units_.position[row_], field_.armament_of(row_).ground.most + range))
      return std::nullopt;
    return field_.surface_targets.nearest(place, range, field_.enemies_of(team),
                                          [&](const NeighbourGrid::Member& enemy) {
                                            return detects(field_, team, enemy.row) && can_attack(enemy.row);
                                          });
  }

  std::optional<Row> reported_by_recon() {
    const TeamId team = field_.team_of(row_);
    for (const Row scout : recon_units()) {
      if (field_.team_of(scout) != team) continue;
      if (const auto reported = reported_from(units_.position[scout], field_.type_of(scout).recon_range))
        return reported;
    }
    if (!field_.scenario.mission) return std::nullopt;
    for (const Marker& marker : field_.mission().markers) {
      if (marker.kind != Marker::Kind::recon || field_.scenario.team_of(marker.seat) != team) continue;
      if (const auto reported = reported_from(marker.place, marker.range)) return reported;
    }
    return std::nullopt;
  }

  Battlefield& field_;
  const Units& units_;
  Row row_;
  const UnitType& type_;
  TaskKind task_;
  Length attention_;
};

}  // namespace

bool can_intercept(const Battlefield& field, Row row, Row aircraft) {
  return field.type_of(row).mobility != Mobility::helicopter ||
         field.type_of(aircraft).mobility == Mobility::helicopter;
}

std::optional<Row> look_for_target(Battlefield& field, Row row) {
  return Lookout(field, row).find();
}

}  // namespace muster::sim
