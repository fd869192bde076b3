#include "games/frontline/records/briefer.hpp"

#include <algorithm>
#include <cassert>

#include "games/frontline/records/measures.hpp"

namespace muster::frontline::records {
namespace {

// A mission cannot do without its own, which then stand where they began.
sim::Scenario without_units(sim::Scenario scenario) {
  if (scenario.mission) return scenario;
  scenario.map.army.clear();
  scenario.map.trains.clear();
  scenario.map.neutrals.clear();
  return scenario;
}

ai::Supply supply_of(const Supply& supply) {
  return {supply.stock, supply.storage, supply.income / 10, supply.demand / 10};
}

// The player asks only whether a queue is long, and a stranger's count must not exhaust memory.
void add_projects(ai::OwnUnit& unit, const Task& task, std::uint32_t count) {
  constexpr std::uint32_t most_alike = 8;
  if (task.verb != Verb::build && task.verb != Verb::produce) return;
  unit.projects.insert(unit.projects.end(), std::min(count, most_alike),
                       {static_cast<sim::UnitTypeId>(task.type), place_of(task.goal)});
}

}  // namespace

Briefer::Briefer(sim::Scenario scenario, sim::SeatId seat)
    : seat_(seat), ground_(without_units(std::move(scenario))), bare_(ground_.state()) {
  const ai::View map(ground_, seat);
  std::vector<sim::Vec2> places = map.enemy_starts();
  places.insert(places.end(), map.metal_spots().begin(), map.metal_spots().end());
  for (const sim::Vec2 place : places) {
    if (leads_.empty() || map.reachable(sim::Mobility::ground, map.start(), place)) leads_.push_back({place});
  }
}

void Briefer::update(const ViewState& view) {
  briefing_ = {};
  briefing_.tick = view.tick;
  const SeatRow* own = find_row(view.seats, number_of(seat_) + 1);
  if (own == nullptr || view.match.empty() || !is_legend_for(view.legend, scenario())) return;
  briefing_.playing = view.match.front().decided == 0 && own->status != SeatStatus::defeated;
  briefing_.metal = supply_of(own->metal);
  briefing_.energy = supply_of(own->energy);
  remember_structures(view);
  lay_out_structures();
  list_own_units(view);
  list_enemies(view);
  if (scenario().mission) sum_up_mission(view);
  if (view.legend.viewpoint.kind == protocol::Viewpoint::Kind::team) follow_leads(view);
}

ai::Unit Briefer::describe(const Unit& unit) const {
  return {{unit.id},
          static_cast<sim::UnitTypeId>(unit.type),
          scenario().map.nearest_inside(place_of(unit.position)),
          unit.built == fully_built,
          unit.posture == Posture::flying || unit.posture == Posture::landing};
}

void Briefer::remember_structures(const ViewState& view) {
  std::erase_if(structures_, [&](const auto& entry) {
    return entry.second.seat == number_of(seat_) || view.sees(entry.second.position);
  });
  for (const Unit& unit : view.units) {
    if (scenario().rules.unit_types[unit.type].is_structure() && structures_.size() < sim::max_units)
      structures_[unit.id] = unit;
  }
}

void Briefer::lay_out_structures() {
  std::vector<Site> sites;
  sites.reserve(structures_.size());
  for (const auto& [id, unit] : structures_) sites.emplace_back(unit.type, unit.position);
  std::ranges::sort(sites);
  // Starting afresh makes the ground work out its regions again, so it waits until something has gone.
  if (!std::ranges::includes(sites, laid_out_)) {
    [[maybe_unused]] const auto loaded = ground_.load(bare_);
    assert(loaded);
    laid_out_.clear();
  }
  for (const Site& site : sites) {
    if (!std::ranges::binary_search(laid_out_, site))
      ground_.spawn(scenario().neutral_seat(), static_cast<sim::UnitTypeId>(site.first),
                    place_of(site.second));
  }
  laid_out_ = std::move(sites);
}

void Briefer::list_own_units(const ViewState& view) {
  std::vector<ai::OwnUnit>& own = briefing_.own_units;
  for (const Unit& unit : view.units) {
    if (unit.seat != number_of(seat_) || unit.posture == Posture::carried) continue;
    const Duty* duty = find_row(view.duties, unit.id);
    if (duty == nullptr) continue;
    ai::OwnUnit& added = own.emplace_back();
    static_cast<ai::Unit&>(added) = describe(unit);
    added.idle = duty->task.verb == Verb::idle;
    added.squad = static_cast<std::uint8_t>(duty->squad);
    added.move_stance = static_cast<sim::MoveStance>(duty->move_stance);
    added.fire_stance = static_cast<sim::FireStance>(duty->fire_stance);
    if (duty->task.verb == Verb::repair) added.working_on = {duty->task.subject};
    add_projects(added, duty->task, 1);
  }
  for (const Plan& plan : view.plans) {
    const auto unit =
        std::ranges::lower_bound(own, plan.unit, {}, [](const ai::OwnUnit& each) { return each.handle.raw; });
    if (unit != own.end() && unit->handle.raw == plan.unit) add_projects(*unit, plan.task, plan.count);
  }
}

void Briefer::list_enemies(const ViewState& view) {
  const Index own_team = number_of(scenario().team_of(seat_));
  std::vector<bool> hostile;
  for (const sim::SeatSetup& seat : scenario().seats)
    hostile.push_back(!view.allied(own_team, number_of(seat.team)));
  hostile.push_back(false);
  for (const Unit& unit : view.units) {
    if (hostile[unit.seat] && unit.posture != Posture::carried && !structures_.contains(unit.id))
      briefing_.enemies.push_back(describe(unit));
  }
  for (const auto& [id, unit] : structures_) {
    if (hostile[unit.seat]) briefing_.enemies.push_back(describe(unit));
  }
}

void Briefer::sum_up_mission(const ViewState& view) {
  ai::MissionSituation& situation = briefing_.situation;
  situation.objectives.resize(scenario().mission->objectives.size());
  if (!view.mission.empty()) situation.outcome = static_cast<sim::MissionOutcome>(view.mission.front().state);
  for (const ObjectiveRow& row : view.objectives) {
    if (row.id > situation.objectives.size()) break;
    situation.objectives[row.id - 1] = {static_cast<sim::ObjectiveStatus>(row.state),
                                        static_cast<std::uint32_t>(row.done)};
  }
  for (const Unit& unit : view.units) {
    if (unit.built != fully_built || unit.posture == Posture::carried) continue;
    const ai::Piece& piece = situation.pieces.emplace_back(piece_of(view, unit));
    if (piece.seat == seat_ &&
        (piece.scripted || ai::belongs_in_lance(scenario().rules[piece.type], piece.member)))
      std::erase_if(briefing_.own_units, [&](const ai::OwnUnit& own) { return own.handle == piece.handle; });
  }
}

ai::Piece Briefer::piece_of(const ViewState& view, const Unit& unit) const {
  const ai::Unit plain = describe(unit);
  const sim::Map& map = scenario().map;
  ai::Piece piece{.handle = plain.handle,
                  .type = plain.type,
                  .seat = static_cast<sim::SeatId>(unit.seat),
                  .position = plain.position,
                  .health = std::clamp(unit.health, 1, sim::max_points),
                  .airborne = plain.airborne,
                  .detected = is_in_sight(view, plain.position),
                  .member = std::ranges::count(view.members, unit.id, &MemberRow::unit) > 0};
  if (const SubjectRow* subject = find_row(view.subjects, unit.id)) {
    piece.shielded = subject->shielded != 0;
    piece.objectives = subject->objectives;
    piece.scripted = subject->scripted != 0;
  }
  if (const Duty* duty = find_row(view.duties, unit.id)) {
    piece.verb = static_cast<sim::Verb>(duty->task.verb);
    piece.goal = map.nearest_inside(place_of(duty->task.goal));
    piece.subject = {duty->task.subject};
    piece.move_stance = static_cast<sim::MoveStance>(duty->move_stance);
    piece.fire_stance = static_cast<sim::FireStance>(duty->fire_stance);
  }
  return piece;
}

// A team's view holds only what is in sight. The view of everything does not say what is, so there it is
// whatever is near one of the roster.
bool Briefer::is_in_sight(const ViewState& view, sim::Vec2 place) const {
  return view.legend.viewpoint.kind == protocol::Viewpoint::Kind::team ||
         std::ranges::any_of(view.members, [&](const MemberRow& member) {
           const Unit* unit = find_row(view.units, member.unit);
           return unit != nullptr && within(describe(*unit).position - place, sim::mile);
         });
}

// The built-in player attacks only what it knows of. So while it knows of no enemy structure, it is told of a
// harmless one at the place that it has gone longest without seeing, the enemies' starts first.
void Briefer::follow_leads(const ViewState& view) {
  for (Lead& lead : leads_) {
    if (view.sees(point_of(lead.place))) lead.last_seen = view.tick;
  }
  const sim::Rules& rules = scenario().rules;
  const auto harmless = std::ranges::find_if(
      rules.unit_types, [](const sim::UnitType& type) { return type.is_structure() && !type.is_armed(); });
  const auto is_structure = [&](const ai::Unit& enemy) { return rules[enemy.type].is_structure(); };
  if (leads_.empty() || harmless == rules.unit_types.end() ||
      std::ranges::any_of(briefing_.enemies, is_structure))
    return;
  const sim::Vec2 place = std::ranges::min(leads_, {}, &Lead::last_seen).place;
  briefing_.enemies.push_back(
      {{}, static_cast<sim::UnitTypeId>(harmless - rules.unit_types.begin()), place, true});
}

}  // namespace muster::frontline::records
