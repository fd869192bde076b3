#include "games/frontline/brains/view_pictures.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "games/frontline/records/measures.hpp"
#include "sim/lifecycle.hpp"

// The view is a stranger's, so whatever is used as an index or a count is brought within range.
namespace muster::frontline {
namespace {

using ai::brain::KnownUnit;
using ai::brain::Picture;
using records::number_of;
using records::tenths_a_second;
using records::ViewState;

template <class Enum>
Enum at_most(auto value, Enum last) {
  return static_cast<Enum>(std::min(number_of(value), number_of(last)));
}

sim::Length length_of(std::int32_t steps) {
  return records::place_of({steps, 0}).x;
}

class ViewPainter {
 public:
  ViewPainter(const ViewState& view, const sim::Scenario& scenario, sim::SeatId seat, Picture& picture)
      : view_(view), scenario_(scenario), seat_(seat), picture_(picture) {}

  void paint() {
    picture_ = {};
    picture_.tick = view_.tick;
    const records::SeatRow* own = find_row(view_.seats, number_of(seat_) + 1);
    if (own == nullptr || view_.match.empty() || !is_legend_for(view_.legend, scenario_)) return;
    picture_.playing = view_.match.front().decided == 0 && own->status != records::SeatStatus::defeated;
    add_economy(*own);
    add_seats();
    add_units();
    add_fog();
    for (const records::Contact& contact : view_.contacts)
      picture_.blips.push_back({{contact.id}, {place(contact.position), {}}});
    for (const records::Wreck& wreck : view_.wrecks) {
      picture_.wrecks.push_back({sim::WreckId{wreck.id}, static_cast<sim::UnitTypeId>(wreck.type),
                                 place(wreck.position), wreck.metal * sim::Resources::per_unit});
    }
  }

 private:
  sim::Vec2 place(records::Point point) const {
    return scenario_.map.nearest_inside(records::place_of(point), sim::flying_margin);
  }

  void add_economy(const records::SeatRow& own) {
    picture_.stock = sim::Resources::whole(own.metal.stock, own.energy.stock);
    picture_.storage = sim::Resources::whole(own.metal.storage, own.energy.storage);
    picture_.income = sim::Resources::whole(own.metal.income, own.energy.income).scaled(1, tenths_a_second);
    picture_.demand = sim::Resources::whole(own.metal.demand, own.energy.demand).scaled(1, tenths_a_second);
  }

  // A team's view has no rows for the other teams' seats, which then count as playing.
  void add_seats() {
    for (const sim::SeatSetup& setup : scenario_.seats) {
      const auto* row = find_row(view_.seats, static_cast<records::Id>(picture_.seats.size()) + 1);
      ai::brain::KnownSeat& known = picture_.seats.emplace_back();
      known.playing = row == nullptr || row->status != records::SeatStatus::defeated;
      for (const sim::SeatSetup& other : scenario_.seats) {
        if (!view_.allied(number_of(setup.team), number_of(other.team))) known.enemies.add(other.team);
      }
    }
  }

  void add_units() {
    std::map<std::pair<records::Id, std::uint32_t>, const records::Plan*> plans;
    for (const records::Plan& plan : view_.plans) plans[{plan.unit, plan.rank}] = &plan;
    for (const records::Unit& unit : view_.units) {
      KnownUnit& known = picture_.units.emplace_back(describe(unit));
      const records::Duty* duty = known.seat == seat_ ? find_row(view_.duties, unit.id) : nullptr;
      if (duty == nullptr) continue;
      known.squad = static_cast<std::uint8_t>(duty->squad % sim::squad_count);
      known.move_stance = at_most(duty->move_stance, sim::MoveStance::roam);
      known.fire_stance = at_most(duty->fire_stance, sim::FireStance::at_will);
      known.host = {duty->host};
      known.first_step = static_cast<std::uint32_t>(picture_.steps.size());
      add_steps(known, duty->task, 1);
      for (auto plan = plans.lower_bound({unit.id, 0}); plan != plans.end() && plan->first.first == unit.id;
           ++plan)
        add_steps(known, plan->second->task, plan->second->count);
    }
  }

  KnownUnit describe(const records::Unit& unit) const {
    const auto type = static_cast<sim::UnitTypeId>(unit.type);
    const std::int64_t left = records::fully_built - std::clamp(unit.built, 0, records::fully_built);
    constexpr std::uint32_t heading_step = sim::Angle::per_turn / records::headings_per_turn;
    return {.handle = {unit.id},
            .type = type,
            .seat = static_cast<sim::SeatId>(unit.seat),
            .posture = at_most(unit.posture, sim::Posture::carried),
            .position = place(unit.position),
            .altitude = length_of(unit.altitude),
            .heading = {static_cast<std::uint16_t>(static_cast<std::uint32_t>(unit.heading) * heading_step)},
            .health = std::clamp(unit.health, 0, sim::max_points),
            .work_left =
                static_cast<std::int32_t>(left * total_work(scenario_.rules[type]) / records::fully_built)};
  }

  void add_steps(KnownUnit& unit, const records::Task& task, std::uint32_t count) {
    if (task.verb == records::Verb::idle) return;
    sim::Step step{static_cast<sim::Verb>(task.verb), place(task.goal)};
    step.subject = {task.verb == records::Verb::reclaim ? 0 : task.subject};
    step.detail = task.type;
    if (const auto* tasking = find_row(view_.tasks, unit.handle.raw);
        tasking && tasking->kind < sim::task_kind_count)
      step.task = static_cast<sim::TaskKind>(tasking->kind);
    for (; count > 0 && unit.step_count <= sim::max_queued_per_unit &&
           picture_.steps.size() < sim::max_queued_per_seat + sim::max_units;
         --count, ++unit.step_count)
      picture_.steps.push_back(step);
  }

  void add_fog() {
    using records::FogStrip;
    const sim::FogLayout layout(scenario_);
    const bool fogged = view_.legend.viewpoint.kind == protocol::Viewpoint::Kind::team;
    picture_.seen.assign(layout.sheet_words(), fogged ? 0 : ~std::uint64_t{0});
    picture_.explored = picture_.seen;
    for (std::uint32_t z = 0; std::cmp_less(z, layout.size().z); ++z) {
      for (std::uint32_t x = 0; std::cmp_less(x, layout.size().x); x += FogStrip::cells) {
        const FogStrip* strip = find_row(view_.fog, FogStrip::id_at(x, z));
        if (strip == nullptr) continue;
        const std::size_t word = z * layout.row_words() + x / 64;
        picture_.seen[word] |= std::uint64_t{strip->seen} << x % 64;
        picture_.explored[word] |= std::uint64_t{strip->explored} << x % 64;
      }
    }
  }

  const ViewState& view_;
  const sim::Scenario& scenario_;
  sim::SeatId seat_;
  Picture& picture_;
};

}  // namespace

void take_picture(const ViewState& view, const sim::Scenario& scenario, sim::SeatId seat, Picture& picture) {
  ViewPainter(view, scenario, seat, picture).paint();
}

}  // namespace muster::frontline
