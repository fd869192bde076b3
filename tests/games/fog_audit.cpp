#include "tests/games/fog_audit.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "games/frontline/records/names.hpp"
#include "games/frontline/records/rounds.hpp"
#include "games/frontline/records/view.hpp"
#include "sim/sight/fog_layout.hpp"

namespace muster::test {
namespace {

namespace records = frontline::records;
using records::EventKind;
using records::in_world_units;
using sim::Awareness;
using sim::Row;
using SimKind = sim::Event::Kind;

enum class What {
  unit,
  contact,
  wreck,
  decoy,
  round,
  launch,
  ending,
  death,
  finished,
  release,
  own_hit,
  warning
};

struct Thing {
  What what{};
  double x = 0;
  double z = 0;
  std::size_t type = 0;
  bool author_seen = false;
};

double real(sim::Length length) {
  return static_cast<double>(length.raw) / sim::Length::per_unit;
}

std::pair<What, double> key_of(const Thing& thing) {
  return {thing.what, thing.x};
}

}  // namespace

// All that the team may know of one tick.
struct FogAudit::Truth {
  std::vector<Thing> things;  // In order of key.
  sim::Fog fog;               // The team's sheet.
  std::size_t row_words = 0;

  const Thing* find(What what, records::Point place, std::size_t type, double reach,
                    bool author_named = false) const {
    const double x = in_world_units(place.x);
    auto thing = std::ranges::lower_bound(things, std::pair(what, x - reach), {}, key_of);
    for (; thing != things.end() && thing->what == what && thing->x <= x + reach; ++thing) {
      if (thing->type == type && std::abs(thing->z - in_world_units(place.z)) <= reach &&
          (thing->author_seen || !author_named))
        return &*thing;
    }
    return nullptr;
  }
  std::size_t count(What what) const {
    return std::ranges::equal_range(things, what, {}, &Thing::what).size();
  }
};

namespace {

class Witness {
 public:
  Witness(const sim::World& world, sim::TeamId team) : world_(world), team_(team) {}

  std::vector<Thing> things() && {
    const sim::State& state = world_.state();
    for (Row row = 0; row < state.units.size(); ++row) {
      const Awareness awareness = world_.awareness(team_, row);
      if (awareness == Awareness::seen)
        add(What::unit, state.units.position[row], index_of(state.units.type[row]));
      if (awareness == Awareness::radar_contact) add(What::contact, state.units.position[row], 0);
    }
    for (Row row = 0; row < state.wrecks.size(); ++row) {
      if (state.wrecks.metal[row] > 0)
        add_if_seen(What::wreck, state.wrecks.position[row], index_of(state.wrecks.type[row]));
    }
    for (const sim::Vec3 place : state.decoys.position) add_if_seen(What::decoy, place.ground, 0);
    for (Row row = 0; row < state.projectiles.size(); ++row)
      add_if_seen(What::round, state.projectiles.position[row].ground,
                  index_of(state.projectiles.weapon[row]));
    for (Row row = 0; row < state.missiles.size(); ++row)
      add_if_seen(What::round, state.missiles.position[row].ground, index_of(state.missiles.weapon[row]));
    for (const sim::Event& event : world_.events()) add_event(event);
    std::ranges::sort(things_, {}, key_of);
    return std::move(things_);
  }

 private:
  bool own(sim::SeatId seat) const { return world_.scenario().team_of(seat) == team_; }
  bool seen(sim::Vec2 place) const { return world_.awareness(team_, place) == Awareness::seen; }

  void add(What what, sim::Vec2 place, std::size_t type, bool author_seen = false) {
    things_.push_back({what, real(place.x), real(place.z), type, author_seen});
  }
  void add_if_seen(What what, sim::Vec2 place, std::size_t type, bool author_seen = false) {
    if (seen(place)) add(what, place, type, author_seen);
  }

  void add_event(const sim::Event& event) {
    const sim::Vec2 place = event.place.ground;
    const auto row = world_.find(event.unit);
    const bool author_seen = row && world_.awareness(team_, *row) == Awareness::seen;
    switch (event.kind) {
      case SimKind::launch: add_if_seen(What::launch, place, index_of(event.weapon), author_seen); break;
      case SimKind::explosion:
      case SimKind::fizzle: add_if_seen(What::ending, place, index_of(event.weapon)); break;
      case SimKind::laser_bomb_away:
      case SimKind::decoy_released: add_if_seen(What::release, place, 0, author_seen); break;
      case SimKind::hit:
        if (row && own(world_.state().units.seat[*row]))
          add(What::own_hit, place, index_of(world_.state().units.type[*row]), true);
        break;
      case SimKind::radar_lock:
      case SimKind::bandit:
      case SimKind::ship_under_fire:
      case SimKind::ground_fire:
      case SimKind::retreat:
      case SimKind::advance:
        if (own(event.seat)) add(What::warning, place, index_of(event.type), true);
        break;
      case SimKind::finished:
      case SimKind::death:
      case SimKind::passenger_death:
        if (own(event.seat) || (seen(place) && event.kind != SimKind::passenger_death))
          add(event.kind == SimKind::finished ? What::finished : What::death, place, index_of(event.type),
              true);
        break;
    }
  }

  const sim::World& world_;
  sim::TeamId team_;
  std::vector<Thing> things_;
};

What source_of(EventKind kind) {
  switch (kind) {
    case EventKind::launch: return What::launch;
    case EventKind::detonation:
    case EventKind::fizzle: return What::ending;
    case EventKind::death: return What::death;
    case EventKind::finished: return What::finished;
    case EventKind::decoy:
    case EventKind::laser_bomb: return What::release;
    case EventKind::under_attack: return What::own_hit;
    default: return kind > EventKind::under_attack ? What::warning : What::round;
  }
}

class Inspection {
 public:
  Inspection(const records::ViewState& view, sim::TeamId team) : view_(view), team_(index_of(team)) {}

  void things(const FogAudit::Truth& truth) {
    const auto each = [&](const auto& table, What what, std::string_view name, double reach,
                          auto place_and_type) {
      for (const auto& row : table) {
        const auto [place, type] = place_and_type(row);
        if (!truth.find(what, place, type, reach))
          note(view_.tick, fmt::format("{} {} is not one that the team knows", name, row.id));
      }
      if (table.size() != truth.count(what))
        note(view_.tick, fmt::format("the team knows {} of {}, and the view has {}", truth.count(what), name,
                                     table.size()));
    };
    const auto typed = [](const auto& row) { return std::pair(row.position, row.type); };
    each(view_.units, What::unit, "unit", 3.1, typed);
    each(view_.wrecks, What::wreck, "wreck", exact, typed);
    each(view_.contacts, What::contact, "contact", exact,
         [](const auto& row) { return std::pair(row.position, 0U); });
    each(view_.decoys, What::decoy, "decoy", exact,
         [](const auto& row) { return std::pair(row.position.ground, 0U); });
    each(view_.rounds, What::round, "round", 4, [&](const auto& row) {
      return std::pair(position_at(row, view_.tick, view_.legend).ground, row.weapon);
    });
  }

  void secrets() {
    for (const records::SeatRow& seat : view_.seats)
      insist(own(seat.seat()), "it has another team's economy");
    for (const records::Offer& offer : view_.offers)
      insist(offer.from_team == team_ || offer.to_team == team_, "it has others' alliances");
    for (const records::Match& match : view_.match)
      insist((match.launched | match.detonated | match.fizzled | match.missiles) == 0,
             "it counts everybody's rounds");
    for (const records::Duty& duty : view_.duties) {
      orders(duty.id, duty.task);
      insist(known(duty.host), "a host is unknown");
    }
    for (const records::Plan& plan : view_.plans) orders(plan.unit, plan.task);
    for (const records::Tasking& tasking : view_.tasks) orders(tasking.id, {.subject = tasking.target});
  }

  // Every owner needs a structure within reach that the team has seen at some time.
  void sectors(const std::vector<sim::Claim>& ever_seen, std::int32_t reach) {
    for (const records::Sector& sector : view_.sectors) {
      const auto x = static_cast<std::int32_t>((sector.id - 1) % records::Sector::per_row);
      const auto z = static_cast<std::int32_t>((sector.id - 1) / records::Sector::per_row);
      const auto explains = [&](const sim::Claim& claim) {
        return index_of(claim.team) == sector.team && std::abs(claim.sector.x - x) <= reach &&
               std::abs(claim.sector.z - z) <= reach;
      };
      insist(std::ranges::any_of(ever_seen, explains), "a sector's owner betrays a structure");
    }
  }

  void fog(const FogAudit::Truth& truth) {
    for (const records::FogStrip& strip : view_.fog) {
      const std::size_t nth = (strip.id - 1) % 256;
      const std::size_t word = (strip.id - 1) / 256 * truth.row_words + nth / 2;
      const std::uint64_t seen = truth.fog.seen.at(word) >> nth % 2 * 32;
      const std::uint64_t explored = truth.fog.explored.at(word) >> nth % 2 * 32;
      insist((strip.seen & ~seen) == 0 && (strip.explored & ~explored) == 0, "its fog shows too much");
    }
  }

  void event(const records::Event& event, const FogAudit::Truth& truth) {
    const bool sound =
        event.kind == EventKind::lost
            ? event.place == records::Point3{} && event.velocity == records::Point3{} && event.unit == 0
            : truth.find(source_of(event.kind), event.place.ground, event.type, exact, event.unit != 0) !=
                  nullptr;
    if (!sound || event.killer != 0 || event.due != 0)
      note(event.tick, fmt::format("event {} tells more than the team knows", name_of(event.kind)));
  }

  void note(Tick tick, std::string_view text) { lines_.push_back(fmt::format("tick {}: {}", tick, text)); }
  std::vector<std::string> lines() && { return std::move(lines_); }

 private:
  static constexpr double exact = 1.0 / records::steps_per_unit;

  bool own(records::Index seat) const {
    return seat < view_.legend.teams.size() && view_.legend.teams[seat] == team_;
  }
  bool known(records::Id id) const {
    return id == 0 || find_row(view_.units, id) != nullptr || find_row(view_.contacts, id) != nullptr ||
           find_row(view_.wrecks, id) != nullptr;
  }
  void insist(bool holds, std::string_view otherwise) {
    if (!holds) note(view_.tick, otherwise);
  }
  void orders(records::Id id, const records::Task& task) {
    const records::Unit* unit = find_row(view_.units, id);
    insist(unit != nullptr && own(unit->seat), "it has another team's orders");
    insist(known(task.subject), "an order names something unknown");
  }

  const records::ViewState& view_;
  std::size_t team_;
  std::vector<std::string> lines_;
};

}  // namespace

void FogAudit::observe(const sim::World& world) {
  const sim::FogLayout layout(world.scenario());
  const auto sheet = [&](const sim::Column<std::uint64_t>& all) {
    const auto words = std::span(all).subspan(layout.row_start(team_, 0), layout.sheet_words());
    return sim::Column<std::uint64_t>(words.begin(), words.end());
  };
  const sim::Fog& fog = world.state().fog;
  Truth truth{Witness(world, team_).things(), {sheet(fog.seen), sheet(fog.explored)}, layout.row_words()};
  const sim::Units& units = world.state().units;
  for (Row row = 0; row < units.size(); ++row) {
    if (!world.scenario().rules[units.type[row]].is_structure() ||
        world.awareness(team_, row) != Awareness::seen)
      continue;
    const sim::Claim claim{sim::sector_at(units.position[row]), world.scenario().team_of(units.seat[row])};
    if (std::ranges::find(claims_, claim) == claims_.end()) claims_.push_back(claim);
  }
  // A map's own holdings are no secret.
  claim_reach_ = world.scenario().map.holdings.empty()
                     ? std::optional(world.scenario().rules.doctrine.claim_sectors)
                     : std::nullopt;
  history_[world.state().globals.tick] = std::make_shared<const Truth>(std::move(truth));
}

std::vector<std::string> FogAudit::check(const protocol::View& view) {
  const records::ViewState& state = records::state_of(view);
  Inspection inspection(state, team_);
  const auto with_truth = [&](Tick tick, auto inspect) {
    if (const auto found = history_.find(tick); found != history_.end()) {
      inspect(*found->second);
    } else {
      inspection.note(tick, "the audit has not observed this tick");
    }
  };
  inspection.secrets();
  if (claim_reach_) inspection.sectors(claims_, *claim_reach_);
  with_truth(state.tick, [&](const Truth& truth) {
    inspection.things(truth);
    inspection.fog(truth);
  });
  for (const records::Event& event : records::events_of(view))
    with_truth(event.tick, [&](const Truth& truth) { inspection.event(event, truth); });
  history_.erase(history_.begin(), history_.lower_bound(state.tick));
  return std::move(inspection).lines();
}

}  // namespace muster::test
