#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "ai/brain/api/picture.hpp"
#include "sim/sight/fog_layout.hpp"

namespace muster::ai::brain {

// The numbers by which a brain under fog knows units, counted in the order in which it met them. The match's
// own handles would tell it how much the others have built and lost.
struct Names {
  std::map<std::uint32_t, std::uint32_t> by_handle;
  std::uint32_t last = 0;
};

// A seat's last two pictures, with their units in order of slot.
class Knowledge {
 public:
  Knowledge(const sim::Scenario& scenario, sim::SeatId seat)
      : scenario_(scenario), seat_(seat), team_(scenario.team_of(seat)), fog_(scenario) {}

  // Leaves an old picture in its place, to be overwritten.
  void take(Picture& fresh);
  const Picture& now() const { return now_; }
  // Empty on the first turn.
  const Picture& before() const { return before_; }

  // Nothing for a unit that it has never met, or has forgotten.
  std::optional<std::uint32_t> slot_of(sim::UnitHandle unit) const;
  const KnownUnit* find(sim::UnitHandle unit) const { return find_in(now_, unit); }
  const KnownUnit* find(sim::UnitHandle unit, std::uint32_t slot) const;
  const KnownUnit* find_before(sim::UnitHandle unit) const { return find_in(before_, unit); }
  void forget(sim::UnitHandle unit) { names_.by_handle.erase(unit.raw); }
  // Until the next picture, by which time the match has heard of it.
  void move_to_squad(sim::UnitHandle unit, std::uint8_t squad);

  bool owns(const KnownUnit& unit) const { return unit.seat == seat_; }
  bool is_enemy(sim::SeatId seat) const { return is_enemy(now_, seat); }
  bool is_enemy(const Picture& picture, sim::SeatId seat) const {
    return picture.seats[index_of(seat_)].enemies.has(scenario_.team_of(seat));
  }
  bool sees(sim::Vec2 place) const { return is_set(now_.seen, place); }
  bool has_explored(sim::Vec2 place) const { return is_set(now_.explored, place); }
  // With its own eyes, whatever its awareness.
  bool sees(const Picture& picture, const KnownUnit& unit) const;
  sim::Cell sight_cells() const { return fog_.size(); }

  const Names& names() const { return names_; }
  void recall(Names names) { names_ = std::move(names); }

 private:
  void name_units();
  bool is_set(const std::vector<std::uint64_t>& sheet, sim::Vec2 place) const;
  const KnownUnit* find_in(const Picture& picture, sim::UnitHandle unit) const;
  static const KnownUnit* find_in(const Picture& picture, sim::UnitHandle unit, std::uint32_t slot);

  const sim::Scenario& scenario_;
  sim::SeatId seat_;
  sim::TeamId team_;
  sim::FogLayout fog_;
  Picture now_;
  Picture before_;
  Names names_;
  mutable std::size_t last_found_ = 0;
};

}  // namespace muster::ai::brain
