#include "games/frontline/records/round_check.hpp"

#include <map>

#include "games/frontline/records/flights.hpp"
#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/perspective.hpp"
#include "games/frontline/records/rounds.hpp"

namespace muster::frontline::records {
namespace {

constexpr std::size_t max_lines = 100;

std::string text_of(Point3 place) {
  return fmt::format("({:.1f}, {:.1f}) at height {:.1f}", in_world_units(place.ground.x),
                     in_world_units(place.ground.z), in_world_units(place.y));
}

class Comparison {
 public:
  explicit Comparison(const ViewState& view) : view_(view) {
    for (const Round& round : view.rounds) unmatched_.emplace(round.id, &round);
  }

  void match_by_id(const Flight& flight) {
    const auto found = unmatched_.extract(id_of(flight.id));
    if (!found) {
      missing(flight);
    } else if (const Round& round = *found.mapped(); !agree(round, flight)) {
      lines_.push_back(fmt::format("round {} is {} in the records, and {} in the simulation", round.id,
                                   describe(round), describe(flight)));
    }
  }

  // A team's ids are its own.
  void match_by_place(const Flight& flight) {
    const auto found =
        std::ranges::find_if(unmatched_, [&](const auto& entry) { return agree(*entry.second, flight); });
    if (found == unmatched_.end()) {
      missing(flight);
    } else {
      unmatched_.erase(found);
    }
  }

  std::vector<std::string> lines() && {
    for (const auto& [id, round] : unmatched_) {
      if (lines_.size() >= max_lines) break;
      lines_.push_back(fmt::format("round {}, {}, is only in the records", id, describe(*round)));
    }
    lines_.resize(std::min(lines_.size(), max_lines));
    return std::move(lines_);
  }

 private:
  bool agree(const Round& round, const Flight& flight) const {
    return round.weapon == number_of(flight.weapon) && round.seat == number_of(flight.seat) &&
           round.due == flight.due &&
           within(position_at(round, view_.tick, view_.legend), point_of(flight.position), round_tolerance);
  }

  std::string describe(Index weapon, Index seat, Point3 place) const {
    const auto& weapons = view_.legend.weapons;
    return fmt::format("seat {}'s {} at {}", seat, weapon < weapons.size() ? weapons[weapon].name : "round",
                       text_of(place));
  }
  std::string describe(const Round& round) const {
    return describe(round.weapon, round.seat, position_at(round, view_.tick, view_.legend));
  }
  std::string describe(const Flight& flight) const {
    return describe(number_of(flight.weapon), number_of(flight.seat), point_of(flight.position));
  }

  void missing(const Flight& flight) {
    lines_.push_back(
        fmt::format("round {}, {}, is only in the simulation", id_of(flight.id), describe(flight)));
  }

  const ViewState& view_;
  std::map<Id, const Round*> unmatched_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> check_rounds(const ViewState& view, const sim::World& world) {
  if (const Tick tick = world.state().globals.tick; tick != view.tick)
    return {fmt::format("the records are at tick {}, and the simulation at {}", view.tick, tick)};
  const Perspective perspective(world, view.legend.viewpoint, {});
  Comparison comparison(view);
  for_each_flight(world, [&](const Flight& flight) {
    if (!perspective.fogged()) {
      comparison.match_by_id(flight);
    } else if (!flight.is_shell() && perspective.sees(flight.position.ground)) {
      comparison.match_by_place(flight);
    }
  });
  return std::move(comparison).lines();
}

}  // namespace muster::frontline::records
