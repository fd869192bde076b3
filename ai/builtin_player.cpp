#include "ai/builtin_player.hpp"

#include <algorithm>
#include <utility>

#include "ai/construction.hpp"

namespace muster::ai {
namespace {

using sim::Mobility;
using sim::MoveStance;
using sim::Tick;

constexpr Tick second = sim::ticks_per_second;
constexpr Tick longest_wait = 31 * second;

Squad squad_for(const sim::UnitType& type) {
  if (type.is_builder()) return Squad::construction;
  switch (type.mobility) {
    case Mobility::structure: return type.is_armed() ? Squad::defences : Squad::structures;
    case Mobility::ground: return Squad::land_rally;
    case Mobility::ship: return Squad::sea_rally;
    case Mobility::train: return Squad::defences;
    case Mobility::plane:
    case Mobility::helicopter: break;
  }
  return Squad::air_raid;
}

bool belongs_in(Squad squad, const sim::UnitType& type) {
  const Squad first = squad_for(type);
  return squad == first || (first == Squad::land_rally && squad == Squad::land_strike) ||
         (first == Squad::sea_rally && squad == Squad::sea_strike);
}

// A builder that guards, assists or patrols would never be idle, and so never be given work.
void free_builders(Turn& turn) {
  Members tied;
  for (const OwnUnit& unit : turn.own()) {
    const bool building = !unit.projects.empty() || unit.working_on != sim::UnitHandle{};
    if (turn.type_of(unit).is_builder() && !unit.idle && !building) tied.push_back(&unit);
  }
  turn.order(tied, sim::Stop{});
}

// Builders keep to their work, and aircraft chase what they see.
MoveStance stance_for(const sim::UnitType& type) {
  if (type.is_builder()) return MoveStance::hold;
  return type.is_aircraft() ? MoveStance::roam : MoveStance::manoeuvre;
}

}  // namespace

BuiltinPlayer::BuiltinPlayer(const View& view, sim::Level level, Seating seating)
    : view_(view),
      seating_(seating),
      preferences_(view, level),
      sites_(view),
      siege_aim_(view.map_size() / 2) {
  // The sort comes first, and the tasks see its orders carried out.
  next_turn_.fill(view.tick() + second);
  next_turn_[sim::index_of(Squad::unsorted)] = view.tick() + 1;
}

std::vector<sim::Order> BuiltinPlayer::think(sim::Random& stream) {
  if (!view_.playing()) return {};
  Turn turn(view_, stream);
  for (std::size_t squad = 0; squad < sim::squad_count; ++squad) {
    if (view_.tick() >= next_turn_[squad])
      next_turn_[squad] = view_.tick() + run(turn, static_cast<Squad>(squad));
  }
  std::vector<sim::Order> orders = turn.take_orders();
  if (seating_ == Seating::server && turn.draws() > 0) {
    orders.push_back({view_.seat(), {}, sim::AdvanceSharedStream{turn.draws()}});
  }
  return orders;
}

BuiltinPlayer::Memory BuiltinPlayer::memory() const {
  Memory memory{army_.attacking, navy_.attacking, siege_aim_};
  for (std::size_t squad = 0; squad < sim::squad_count; ++squad)
    memory.waits[squad] = std::max(next_turn_[squad], view_.tick()) - view_.tick();
  return memory;
}

void BuiltinPlayer::recall(const Memory& memory) {
  army_.attacking = memory.army_attacking;
  navy_.attacking = memory.navy_attacking;
  siege_aim_ = view_.on_map(memory.siege_aim);
  for (std::size_t squad = 0; squad < sim::squad_count; ++squad)
    next_turn_[squad] = view_.tick() + std::min(memory.waits[squad], longest_wait);
}

Tick BuiltinPlayer::run(Turn& turn, Squad squad) {
  switch (squad) {
    case Squad::unsorted:
      sort(turn);
      if (std::exchange(taking_over_, false)) free_builders(turn);
      return second;
    case Squad::structures: run_factories(turn, squad, preferences_); return second;
    case Squad::land_strike: run_strike(turn, army_, sites_); return 10 * second;
    case Squad::land_rally: run_rally(turn, army_); return 5 * second;
    case Squad::construction: run_builders(turn, preferences_, sites_); return 3 * second;
    case Squad::defences:
      if (view_.computer_rules().run_squad_five) run_factories(turn, squad, preferences_);
      return second;
    case Squad::sea_strike: run_strike(turn, navy_, sites_); return 10 * second;
    case Squad::sea_rally: run_rally(turn, navy_); return 5 * second;
    case Squad::air_raid: run_air_raid(turn); return second + static_cast<Tick>(turn.random(900));
    case Squad::siege: break;
  }
  run_siege(turn, siege_aim_);
  return second + static_cast<Tick>(turn.random(150));
}

void BuiltinPlayer::sort(Turn& turn) const {
  std::array<Members, 3> by_stance;
  std::array<Members, sim::squad_count> by_squad;
  for (const OwnUnit& unit : turn.own()) {
    if (!unit.finished) continue;
    const sim::UnitType& type = turn.type_of(unit);
    if (unit.move_stance != stance_for(type) || unit.fire_stance != sim::FireStance::at_will) {
      by_stance[index_of(stance_for(type))].push_back(&unit);
    }
    const bool misplaced = taking_over_ && !belongs_in(Squad{unit.squad}, type);
    if (Squad{unit.squad} == Squad::unsorted || misplaced)
      by_squad[sim::index_of(squad_for(type))].push_back(&unit);
  }
  for (std::size_t stance = 0; stance < by_stance.size(); ++stance) {
    turn.order(by_stance[stance], sim::Stance{static_cast<MoveStance>(stance), sim::FireStance::at_will,
                                              seating_ == Seating::server});
  }
  for (std::uint32_t squad = 0; squad < by_squad.size(); ++squad)
    turn.order(by_squad[squad], sim::JoinSquad{squad});
}

}  // namespace muster::ai
