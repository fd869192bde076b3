#include "games/frontline/records/capture.hpp"

#include <cstdlib>
#include <map>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/measures.hpp"
#include "sim/lifecycle.hpp"
#include "sim/sight/fog_layout.hpp"

namespace muster::frontline::records {
namespace {

// Too little to see on a screen, and most of the cost of a crowd.
constexpr std::int32_t heading_tolerance = 3;
constexpr std::int32_t altitude_tolerance = 2 * steps_per_unit;

template <class Row>
void sort_by_id(std::vector<Row>& table) {
  std::ranges::sort(table, {}, &Row::id);
}

// For rows that the simulation has no id for. A row keeps the id that its key had; a new one takes the lowest
// that is free, in order of key, which depends on nothing but what the view shows.
template <class Row>
void assign_ids(std::vector<Row>& table, const std::vector<Row>& held, auto key_of) {
  std::multimap<decltype(key_of(Row{})), Id> known;
  for (const Row& row : held) known.emplace(key_of(row), row.id);
  std::ranges::sort(table, {}, key_of);
  table.resize(std::min(table.size(), max_rows<Row>));
  Id fresh = 0;
  for (Row& row : table) {
    if (const auto found = known.find(key_of(row)); found != known.end()) {
      row.id = known.extract(found).mapped();
    } else {
      while (row.id == 0) row.id = find_row(held, ++fresh) == nullptr ? fresh : 0;
    }
  }
  sort_by_id(table);
}

std::int32_t share_done(std::int64_t done, const sim::UnitType& type) {
  return static_cast<std::int32_t>(done * fully_built / total_work(type));
}

bool is_near_enough(const Unit& held, const Unit& truth) {
  const std::int32_t turn = std::abs(held.heading - truth.heading);
  const bool has_stopped = truth.velocity == Point{} && held.velocity != Point{};
  return !has_stopped && std::abs(held.position.x - truth.position.x) <= unit_tolerance &&
         std::abs(held.position.z - truth.position.z) <= unit_tolerance &&
         std::min(turn, headings_per_turn - turn) <= heading_tolerance &&
         std::abs(held.altitude - truth.altitude) <= altitude_tolerance;
}

void keep_motion_that_is_near_enough(std::vector<Unit>& units, const std::vector<Unit>& held) {
  auto old = held.begin();
  for (Unit& unit : units) {
    while (old != held.end() && old->id < unit.id) ++old;
    if (old == held.end() || old->id != unit.id || !is_near_enough(*old, unit)) continue;
    unit.position = old->position;
    unit.velocity = old->velocity;
    unit.heading = old->heading;
    unit.altitude = old->altitude;
  }
}

class Capture {
 public:
  explicit Capture(const Perspective& perspective)
      : perspective_(perspective),
        scenario_(perspective.world().scenario()),
        state_(perspective.world().state()) {}

  Tables take(const Tables& held) && {
    match();
    if (perspective_.rounds_only()) return std::move(tables_);
    seats();
    offers();
    units();
    wrecks();
    decoys();
    if (perspective_.fogged()) fog();
    keep_motion_that_is_near_enough(tables_.units, held.units);
    assign_ids(tables_.plans, held.plans, [](const Plan& plan) { return std::pair(plan.unit, plan.rank); });
    assign_ids(tables_.decoys, held.decoys,
               [](const Decoy& decoy) { return std::tuple(decoy.gone_at, decoy.position, decoy.kind); });
    return std::move(tables_);
  }

 private:
  void match() {
    const sim::Globals& globals = state_.globals;
    Match& row = tables_.match.emplace_back(Match{1});
    row.decided = globals.phase == sim::Phase::decided ? 1 : 0;
    row.winner = globals.winner == sim::TeamId::none ? 0 : number_of(globals.winner) + 1;
    if (perspective_.fogged()) return;
    row.launched = static_cast<std::uint32_t>(globals.rounds_launched);
    row.detonated = static_cast<std::uint32_t>(globals.rounds_detonated);
    row.fizzled = static_cast<std::uint32_t>(globals.rounds_fizzled);
    row.missiles = static_cast<std::uint32_t>(globals.missiles_launched);
  }

  void seats() {
    const sim::Seats& all = state_.seats;
    for (Index seat = 0; seat < scenario_.seats.size(); ++seat) {
      if (!perspective_.confided_in_by(static_cast<sim::SeatId>(seat))) continue;
      const auto supply = [&](std::int64_t sim::Resources::* resource) {
        return Supply{whole(all.stock[seat].*resource), whole(all.income[seat].*resource * tenths_a_second),
                      whole(all.demand[seat].*resource * tenths_a_second),
                      whole(all.storage[seat].*resource)};
      };
      tables_.seats.push_back({seat + 1, supply(&sim::Resources::metal), supply(&sim::Resources::energy),
                               static_cast<SeatStatus>(all.status[seat]), all.units_built[seat],
                               all.units_alive[seat], all.kills[seat],
                               saturated(static_cast<std::int64_t>(all.value_destroyed[seat]))});
    }
  }

  void offers() {
    constexpr auto teams = static_cast<std::uint32_t>(sim::max_teams);
    const Index own = number_of(perspective_.team());
    for (std::uint32_t from = 0; from < teams; ++from) {
      const sim::TeamSet offered = state_.teams.alliances_offered[from];
      for (std::uint32_t to = 0; to < teams && offered != sim::TeamSet{}; ++to) {
        if (offered.has(static_cast<sim::TeamId>(to)) && (!perspective_.fogged() || from == own || to == own))
          tables_.offers.push_back({from * teams + to + 1, from, to});
      }
    }
  }

  void units() {
    const sim::Units& all = state_.units;
    std::vector<std::pair<Id, sim::Row>> seen;
    for (sim::Row row = 0; row < all.size(); ++row) {
      const sim::Awareness awareness = perspective_.awareness(row);
      if (awareness == sim::Awareness::seen) seen.emplace_back(perspective_.id_of(all.handle[row]), row);
      if (awareness == sim::Awareness::radar_contact)
        tables_.contacts.push_back({perspective_.id_of(all.handle[row]), point_of(all.position[row])});
    }
    sort_by_id(tables_.contacts);
    std::ranges::sort(seen);
    tables_.units.reserve(seen.size());
    tables_.duties.reserve(seen.size());
    for (const auto& [id, row] : seen) {
      const sim::UnitType& type = scenario_.rules[all.type[row]];
      tables_.units.push_back({id, point_of(all.position[row]), point_of(all.velocity[row].ground),
                               heading_of(all.heading[row]), all.health[row], steps_of(all.altitude[row]),
                               share_done(total_work(type) - all.work_left[row], type),
                               static_cast<Posture>(all.posture[row]), number_of(all.type[row]),
                               number_of(all.seat[row])});
      if (!perspective_.confided_in_by(all.seat[row])) continue;
      duty(id, row);
      plans(id, row);
      tasking(id, row);
    }
  }

  Task task_of(const sim::Step& step) const {
    Task task{verb_of(step.verb)};
    const Verb verb = task.verb;
    const bool has_goal = (verb >= Verb::move && verb <= Verb::unload) || verb == Verb::build ||
                          verb == Verb::reclaim || (verb >= Verb::march && verb != Verb::follow);
    if (has_goal) task.goal = point_of(step.goal);
    if (verb == Verb::build || verb == Verb::produce) task.type = step.detail;
    task.subject = verb == Verb::reclaim ? perspective_.id_if_seen(sim::WreckId{step.detail})
                                         : perspective_.id_if_detected(step.subject);
    return task;
  }

  void duty(Id id, sim::Row row) {
    const sim::Units& all = state_.units;
    Duty& added = tables_.duties.emplace_back(Duty{id, task_of(all.step[row])});
    if (added.task.verb == Verb::produce)
      added.produced = share_done(all.progress[row], scenario_.rules.unit_types[added.task.type]);
    added.squad = all.squad[row];
    added.move_stance = static_cast<MoveStance>(all.move_stance[row]);
    added.fire_stance = static_cast<FireStance>(all.fire_stance[row]);
    if (scenario_.rules[all.type[row]].is_factory()) added.rally = point_of(all.post[row]);
    added.host = perspective_.id_if_seen(all.host[row]);
  }

  void plans(Id unit, sim::Row row) {
    std::uint32_t rank = 0;
    for (sim::QueueLink link = state_.units.queue_first[row]; link != 0;
         link = state_.queues.next[link - 1]) {
      const Task task = task_of(state_.queues.step[link - 1]);
      if (rank == 0 || tables_.plans.back().task != task) tables_.plans.push_back({0, unit, rank++, 0, task});
      ++tables_.plans.back().count;
    }
  }

  void tasking(Id id, sim::Row row) {
    const sim::Units& all = state_.units;
    if (all.step[row].task == sim::TaskKind::none) return;
    const bool searching = all.engagement[row] == sim::Engagement::last_known;
    tables_.tasks.push_back({id, number_of(all.step[row].task), static_cast<Engagement>(all.engagement[row]),
                             perspective_.id_if_detected(all.target[row]),
                             searching ? point_of(all.last_known[row]) : Point{}});
  }

  void wrecks() {
    const sim::Wrecks& all = state_.wrecks;
    for (sim::Row row = 0; row < all.size(); ++row) {
      if (all.metal[row] == 0 || !perspective_.sees(all.position[row])) continue;
      tables_.wrecks.push_back({perspective_.id_of(all.id[row]), point_of(all.position[row]),
                                number_of(all.type[row]), whole(all.metal[row])});
    }
    sort_by_id(tables_.wrecks);
  }

  void decoys() {
    const sim::Decoys& all = state_.decoys;
    for (sim::Row row = 0; row < all.size(); ++row) {
      if (!perspective_.sees(all.position[row].ground)) continue;
      const DecoyKind kind = all.against[row] == sim::Guidance::radar ? DecoyKind::chaff : DecoyKind::flare;
      tables_.decoys.push_back({0, point_of(all.position[row]), kind, all.gone_at[row]});
    }
  }

  void fog() {
    const sim::FogLayout layout(scenario_);
    if (!layout.has_sheet(perspective_.team())) return;
    const auto width = static_cast<std::uint32_t>(layout.size().x);
    for (std::int32_t z = 0; z < layout.size().z; ++z) {
      for (std::uint32_t x = 0; x < width; x += FogStrip::cells) {
        const std::size_t word = layout.row_start(perspective_.team(), z) + x / 64;
        const std::uint64_t on_map = (std::uint64_t{1} << std::min(width - x, FogStrip::cells)) - 1;
        const auto strip = [&](const sim::Column<std::uint64_t>& bits) {
          return static_cast<std::uint32_t>(bits[word] >> x % 64 & on_map);
        };
        const FogStrip row{FogStrip::id_at(x, static_cast<std::uint32_t>(z)), strip(state_.fog.seen),
                           strip(state_.fog.explored)};
        if ((row.seen | row.explored) != 0) tables_.fog.push_back(row);
      }
    }
  }

  const Perspective& perspective_;
  const sim::Scenario& scenario_;
  const sim::State& state_;
  Tables tables_;
};

}  // namespace

Tables capture(const Perspective& perspective, const Tables& held) {
  return Capture(perspective).take(held);
}

}  // namespace muster::frontline::records
