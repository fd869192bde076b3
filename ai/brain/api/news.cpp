#include "ai/brain/api/news.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "ai/brain/api/order_names.hpp"

namespace muster::ai::brain {
namespace {

using sim::Step;
using sim::UnitHandle;
using sim::Verb;

// It has gone on to what was next, rather than been told something else.
bool has_moved_on(std::span<const Step> before, std::span<const Step> now) {
  if (before.empty()) return false;
  if (before.size() == 1) return now.empty();
  return !now.empty() && is_same_order(before[1], now[0]) &&
         (now.size() < before.size() || !is_same_order(before[0], now[0]));
}

// Compares the two pictures.
class Reporter {
 public:
  Reporter(const Knowledge& knowledge, const sim::Rules& rules, std::span<const Incident> incidents,
           const Errands& errands)
      : knowledge_(knowledge),
        rules_(rules),
        now_(knowledge.now()),
        before_(knowledge.before()),
        first_turn_(before_.seats.empty()),
        incidents_(incidents),
        errands_(errands) {
    for (const UnitHandle unit : the_dead(knowledge, incidents)) dead_[unit.raw] = {};
  }

  std::vector<News> report() && {
    report_incidents();
    for (const KnownUnit& unit : now_.units) report_present(unit, knowledge_.find_before(unit.handle));
    for (const KnownUnit& unit : before_.units) report_past(unit);
    report_blips(Hook::radar_lost, before_, now_);
    report_blips(Hook::radar_contact, now_, before_);
    report_players();
    std::ranges::stable_sort(news_, {}, &News::hook);
    return std::move(news_);
  }

 private:
  void report_incidents() {
    for (const Incident& incident : incidents_) {
      if (incident.kind == Incident::Kind::death) {
        if (const auto dead = dead_.find(incident.unit.raw); dead != dead_.end()) dead->second = incident.by;
      } else if (knowledge_.slot_of(incident.unit)) {
        hit_.insert(incident.unit.raw);
        news_.push_back({Hook::damaged, incident.unit, incident.by, incident.damage});
      }
    }
    // The order in which rounds land within a tick depends on rounds that the seat has not seen.
    std::ranges::sort(news_, {}, [this](const News& hit) {
      return std::tuple(knowledge_.slot_of(hit.unit), knowledge_.slot_of(hit.other), hit.damage);
    });
  }

  void report_present(const KnownUnit& unit, const KnownUnit* was) {
    if (was != nullptr && was->seat != unit.seat && (knowledge_.owns(unit) || knowledge_.owns(*was)))
      news_.push_back({.hook = Hook::given, .unit = unit.handle, .player = was->seat, .receiver = unit.seat});
    if (is_sighted_enemy(now_, &unit) && !is_sighted_enemy(before_, was))
      news_.push_back({Hook::seen, unit.handle});
    if (!knowledge_.owns(unit)) return;

    const bool is_new = was == nullptr && !first_turn_;
    if (is_new) news_.push_back({Hook::created, unit.handle, builder_of(unit)});
    if (unit.finished() && (is_new || (was != nullptr && !was->finished())))
      news_.push_back({Hook::finished, unit.handle, builder_of(unit)});
    const bool was_own = was != nullptr && knowledge_.owns(*was);
    if (is_idle(unit) && !(was_own && is_idle(*was))) news_.push_back({Hook::idle, unit.handle});
    if (was_own) report_own(unit, *was);
  }

  void report_own(const KnownUnit& unit, const KnownUnit& was) {
    // Records tell of no hits.
    if (unit.health < was.health && !hit_.contains(unit.handle.raw))
      news_.push_back({Hook::damaged, unit.handle, {}, was.health - unit.health});
    if (unit.carried() && !was.carried()) news_.push_back({Hook::loaded, unit.handle, unit.host});
    if (!unit.carried() && was.carried()) news_.push_back({Hook::unloaded, unit.handle, was.host});

    if (was.step_count > 0 && !errands_.is_called_off(unit.handle) && !unit.carried())
      report_order(unit, before_.steps_of(was), now_.steps_of(unit));
  }

  void report_order(const KnownUnit& unit, std::span<const Step> before, std::span<const Step> now) {
    const Step& step = before[0];
    if (step.task != sim::TaskKind::none) {
      // A task is many steps.
      if (now.empty() || (now[0].task == sim::TaskKind::none && has_moved_on(before, now)))
        news_.push_back(
            {.hook = Hook::command_done, .unit = unit.handle, .order = order_name(step), .yes = true});
    } else if (step.verb != Verb::patrol && has_moved_on(before, now)) {
      const bool done = has_achieved(unit, step);
      if (!done && is_trip(step)) news_.push_back({Hook::path_failed, unit.handle});
      news_.push_back(
          {.hook = Hook::command_done, .unit = unit.handle, .order = order_name(verb_of(step)), .yes = done});
    }
  }

  void report_past(const KnownUnit& unit) {
    if (const auto dead = dead_.find(unit.handle.raw); dead != dead_.end()) {
      news_.push_back({Hook::destroyed, unit.handle, dead->second});
    } else if (is_sighted_enemy(before_, &unit) && !is_sighted_enemy(now_, knowledge_.find(unit.handle))) {
      news_.push_back({Hook::lost, unit.handle});
    }
  }

  void report_blips(Hook hook, const Picture& in, const Picture& not_in) {
    std::set<std::uint32_t> others;
    for (const Blip& blip : not_in.blips) others.insert(blip.handle.raw);
    for (const Blip& blip : in.blips) {
      if (!others.contains(blip.handle.raw)) news_.push_back({hook, blip.handle});
    }
  }

  void report_players() {
    for (std::size_t index = 0; index < before_.seats.size(); ++index) {
      const auto seat = static_cast<sim::SeatId>(index);
      const bool allied = !knowledge_.is_enemy(seat);
      if (allied == knowledge_.is_enemy(before_, seat))
        news_.push_back({.hook = Hook::alliance_changed, .yes = allied, .player = seat});
      if (before_.seats[index].playing && !now_.seats[index].playing)
        news_.push_back({.hook = Hook::player_defeated, .player = seat});
    }
  }

  static bool is_idle(const KnownUnit& unit) {
    return unit.finished() && !unit.carried() && unit.step_count == 0;
  }

  bool is_sighted_enemy(const Picture& picture, const KnownUnit* unit) const {
    return unit != nullptr && knowledge_.is_enemy(picture, unit->seat) && knowledge_.sees(picture, *unit);
  }

  // The nearest that was producing its type, or that is or was at work on it.
  UnitHandle builder_of(const KnownUnit& unit) const {
    const KnownUnit* nearest = nullptr;
    for (const Picture* picture : {&before_, &now_}) {
      for (const KnownUnit& other : picture->units) {
        if (other.step_count == 0) continue;
        const Step& step = picture->steps[other.first_step];
        const bool made_it = (step.verb == Verb::repair && step.subject == unit.handle) ||
                             (step.verb == Verb::produce && step.detail == index_of(unit.type));
        if (made_it && (nearest == nullptr ||
                        squared(other.position - unit.position) < squared(nearest->position - unit.position)))
          nearest = &other;
      }
    }
    return nearest != nullptr ? nearest->handle : UnitHandle{};
  }

  // A builder that has placed a frame repairs it until it is finished.
  Verb verb_of(const Step& step) const {
    const KnownUnit* subject = knowledge_.find_before(step.subject);
    return step.verb == Verb::repair && subject != nullptr && !subject->finished() ? Verb::build : step.verb;
  }

  bool has_achieved(const KnownUnit& unit, const Step& step) const {
    const KnownUnit* subject = knowledge_.find(step.subject);
    switch (step.verb) {
      case Verb::move:
      case Verb::attack_move:
        return rules_[unit.type].is_aircraft() || errands_.has_arrived(unit, step, now_.steps_of(unit));
      case Verb::attack: return dead_.contains(step.subject.raw);
      case Verb::repair: return subject != nullptr && subject->finished();
      case Verb::capture: return subject != nullptr && knowledge_.owns(*subject);
      case Verb::load: return subject != nullptr && subject->carried();
      case Verb::build:
        return std::ranges::any_of(now_.units, [&](const KnownUnit& built) {
          return knowledge_.owns(built) && built.finished() && built.position == step.goal &&
                 index_of(built.type) == step.detail;
        });
      case Verb::reclaim: return std::ranges::count(now_.wrecks, step.goal, &KnownWreck::position) == 0;
      default: return true;
    }
  }

  const Knowledge& knowledge_;
  const sim::Rules& rules_;
  const Picture& now_;
  const Picture& before_;
  bool first_turn_;
  std::span<const Incident> incidents_;
  const Errands& errands_;
  std::set<std::uint32_t> hit_;
  std::map<std::uint32_t, UnitHandle> dead_;  // With their killers.
  std::vector<News> news_;
};

}  // namespace

std::vector<UnitHandle> the_dead(const Knowledge& knowledge, std::span<const Incident> incidents) {
  std::set<std::uint32_t> witnessed;
  for (const Incident& incident : incidents) {
    if (incident.kind == Incident::Kind::death) witnessed.insert(incident.unit.raw);
  }
  std::vector<UnitHandle> dead;
  for (const KnownUnit& unit : knowledge.before().units) {
    const bool would_be_listed = knowledge.now().omniscient || knowledge.owns(unit);
    if ((would_be_listed || witnessed.contains(unit.handle.raw)) &&
        knowledge.find(unit.handle, unit.slot) == nullptr)
      dead.push_back(unit.handle);
  }
  return dead;
}

std::vector<News> gather_news(const Knowledge& knowledge, const sim::Rules& rules,
                              std::span<const Incident> incidents, const Errands& errands) {
  return Reporter(knowledge, rules, incidents, errands).report();
}

}  // namespace muster::ai::brain
