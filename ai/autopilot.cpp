#include "ai/autopilot.hpp"

#include <algorithm>
#include <utility>

#include "ai/mission_plan.hpp"
#include "sim/mission/zones.hpp"

namespace muster::ai {
namespace {

using sim::Length;
using sim::Vec2;
using sim::Verb;

constexpr sim::Tick autopilot_interval = sim::ticks_per_second;
// Beyond its own range or the enemy's, a unit still takes an enemy as its business.
constexpr Length engagement_margin = sim::world_units(90);
// And it helps a friend who is no further off than this.
constexpr Length support_distance = sim::world_units(450);
// A guard fights no further from what it guards.
constexpr Length guard_leash = sim::world_units(620);
// A unit waits for those that are this much further from the goal, unless they are so far that they are not
// coming. In part of every cycle it goes on regardless, so that nothing holds it up for good.
constexpr Length straggling = sim::world_units(170);
constexpr Length left_behind = sim::world_units(900);
constexpr sim::Tick waiting_cycle = sim::in_ticks(10);
constexpr sim::Tick waiting_share = sim::in_ticks(8);
// A commander below this share of his health keeps behind his fitter friends.
constexpr std::int32_t battered_percent = 40;
constexpr Length shelter_distance = sim::world_units(260);
constexpr Length detour_margin = sim::world_units(110);

// One turn's orders for one seat.
class Helm {
 public:
  Helm(const MissionPicture& picture, const MissionPlan& plan) : picture_(picture), plan_(plan) {
    for (const Piece* enemy : picture.enemies()) {
      if (is_worth_a_fight(*enemy)) targets_.push_back(enemy);
    }
    std::ranges::stable_sort(targets_, {}, [this](const Piece* enemy) { return rank_of(*enemy); });
  }

  std::vector<sim::Order> orders() && {
    for (const Piece& piece : picture_.situation().pieces) {
      if (piece.seat != picture_.view().seat() || piece.scripted) continue;
      if (std::ranges::count(picture_.lance(), &piece) > 0) {
        set_stances(piece);
        direct(piece);
      } else if (plan_.kind == MissionPlan::Kind::travel && (piece.objectives & plan_.objective) != 0 &&
                 picture_.type_of(piece).speed > Length{}) {
        go(piece, plan_.place, plan_.slack);
      }
    }
    return std::move(orders_);
  }

 private:
  bool is_quarry(const Piece& enemy) const {
    if (plan_.kind != MissionPlan::Kind::attack) return false;
    return (enemy.objectives & plan_.objective) != 0 || enemy.position == plan_.place;
  }

  bool is_forbidden(Vec2 place) const {
    return std::ranges::any_of(picture_.forbidden_zones(),
                               [place](const sim::Zone& zone) { return contains(zone, place); });
  }

  // Aircraft are left to each unit's own fire, since chasing them leads nowhere.
  bool is_worth_a_fight(const Piece& enemy) const {
    if (!enemy.detected || plan_.urgent || (enemy.airborne && !is_quarry(enemy))) return false;
    if (plan_.kind == MissionPlan::Kind::guard && !within(enemy.position - plan_.place, guard_leash))
      return false;
    return std::ranges::any_of(picture_.lance(), [&](const Piece* own) {
      const Length its_reach = picture_.reach(enemy, *own);
      const Length reach = std::max(its_reach, picture_.reach(*own, enemy)) + engagement_margin;
      return (its_reach > Length{} || is_quarry(enemy)) && within(enemy.position - own->position, reach);
    });
  }

  // Those that shoot back come first; of them, the near and the weak.
  std::pair<bool, std::int64_t> rank_of(const Piece& enemy) const {
    const std::int64_t distance = length(enemy.position - picture_.lead().position).whole_units();
    return {picture_.reach(enemy, picture_.lead()) == Length{},
            (distance + 100) * (distance + 100) * (enemy.health + 300)};
  }

  const Piece* target_for(const Piece& own) const {
    const auto in_range = [&](const Piece* enemy) {
      const Length reach = picture_.reach(own, *enemy);
      return reach > Length{} && within(enemy->position - own.position, reach);
    };
    const auto in_support = [&](const Piece* enemy) {
      const Length reach = std::max(picture_.reach(own, *enemy), picture_.reach(*enemy, own));
      return within(enemy->position - own.position, reach + support_distance) &&
             !is_forbidden(enemy->position) && picture_.can_get_at(own, *enemy);
    };
    const auto near = std::ranges::find_if(targets_, in_range);
    const auto far = std::ranges::find_if(targets_, in_support);
    const auto is_harmless = [&](const Piece* enemy) { return rank_of(*enemy).first; };
    if (near != targets_.end() && (far == targets_.end() || !is_harmless(*near) || is_harmless(*far)))
      return *near;
    return far != targets_.end() ? *far : nullptr;
  }

  std::int32_t health_percent(const Piece& piece) const {
    return sim::percent_rounded_up(piece.health, picture_.type_of(piece).health);
  }

  // The fit friend behind whom it should keep, if it should.
  const Piece* shield_for(const Piece& own) const {
    if (!picture_.type_of(own).commander || health_percent(own) >= battered_percent) return nullptr;
    const auto fit = std::ranges::find_if(picture_.lance(), [&](const Piece* other) {
      return health_percent(*other) >= battered_percent &&
             within(other->position - own.position, left_behind) &&
             picture_.type_of(*other).mobility == picture_.type_of(own).mobility;
    });
    return fit == picture_.lance().end() ? nullptr : *fit;
  }

  bool should_wait(const Piece& own) const {
    if (plan_.urgent || plan_.kind == MissionPlan::Kind::guard ||
        picture_.view().tick() % waiting_cycle >= waiting_share)
      return false;
    const Length own_way = length(plan_.place - own.position);
    return std::ranges::any_of(picture_.lance(), [&](const Piece* other) {
      const bool is_coming = other->seat == own.seat || other->verb != Verb::idle;
      return is_coming && within(other->position - own.position, left_behind) &&
             length(plan_.place - other->position) > own_way + straggling &&
             picture_.type_of(*other).mobility == picture_.type_of(own).mobility;
    });
  }

  void direct(const Piece& own) {
    const Piece* target = target_for(own);
    const Piece* shield =
        target != nullptr && picture_.reach(*target, own) > Length{} ? shield_for(own) : nullptr;
    if (shield != nullptr && shield->position != target->position) {
      go(own, shield->position + with_length(shield->position - target->position, shelter_distance), {});
    } else if (target != nullptr) {
      if (own.verb != Verb::attack || own.subject != target->handle)
        give(own, sim::AtUnit{Verb::attack, target->handle});
    } else if (should_wait(own)) {
      if (own.verb != Verb::idle) give(own, sim::Stop{});
    } else {
      go(own, plan_.place, plan_.slack);
    }
  }

  // Round the first forbidden zone that is in the way.
  Vec2 detour(Vec2 from, Vec2 to) const {
    for (const sim::Zone& zone : picture_.forbidden_zones()) {
      const Vec2 centre = centre_of(zone);
      const Vec2 reach = reach_of(zone);
      const Length radius =
          std::min(zone.shape == sim::Zone::Shape::radial ? reach.x : length(reach), sim::max_stray);
      const Vec2 passing = nearest_to_origin(from - centre, to - from);
      if (from == centre || contains(zone, to) || !within(passing, radius + detour_margin / 3)) continue;
      if (squared(passing) >= squared(from - centre)) continue;
      // A short step along the circle, on the side that the way passes.
      const Vec2 out = with_length(from - centre, radius + detour_margin);
      const Vec2 along{-out.z, out.x};
      const Vec2 step = limited(dot(along, to - from) >= sim::Area{} ? along : -along, detour_margin * 2);
      return centre + with_length(out + step, radius + detour_margin);
    }
    return to;
  }

  void go(const Piece& own, Vec2 place, Length slack) {
    constexpr Length near_enough = sim::world_units(48);
    if (within(place - own.position, slack == Length{} ? near_enough : slack) && own.verb == Verb::idle)
      return;
    const Vec2 goal = picture_.view().on_map(detour(own.position, place));
    // An order's goal is shifted off structures. Saying it again would only make the unit plan afresh.
    const Length tolerance = std::max(near_enough, length(goal - own.position) / 4);
    if (own.verb != Verb::move || !within(own.goal - goal, tolerance))
      give(own, sim::AtPlace{Verb::move, goal});
  }

  // It chases nothing by itself, and lets sleeping enemies lie.
  void set_stances(const Piece& own) {
    const bool must_keep_quiet = std::ranges::any_of(picture_.sleepers(), [&](const Piece* sleeper) {
      return within(sleeper->position - own.position, picture_.reach(own, *sleeper) + engagement_margin * 2);
    });
    const sim::FireStance fire = must_keep_quiet ? sim::FireStance::return_fire : sim::FireStance::at_will;
    if (own.move_stance != sim::MoveStance::hold || own.fire_stance != fire)
      give(own, sim::Stance{sim::MoveStance::hold, fire});
  }

  // Those that are told the same go in one order, and so take stations side by side.
  void give(const Piece& own, const sim::Command& command) {
    auto order = std::ranges::find(orders_, command, &sim::Order::command);
    if (order == orders_.end()) order = orders_.insert(order, {own.seat, {}, command});
    if (order->units.size() < sim::max_units_per_order) order->units.push_back(own.handle);
  }

  const MissionPicture& picture_;
  MissionPlan plan_;
  std::vector<const Piece*> targets_;  // The most pressing first.
  std::vector<sim::Order> orders_;
};

}  // namespace

std::vector<sim::Order> Autopilot::think() {
  const sim::Tick turn = view_.tick() / autopilot_interval + 1;
  if (!view_.playing() || std::exchange(last_turn_, turn) == turn) return {};
  const MissionPicture picture(view_, view_.situation());
  if (picture.lance().empty()) return {};
  return Helm(picture, plan_mission(picture, level_ == sim::Level::hard)).orders();
}

}  // namespace muster::ai
