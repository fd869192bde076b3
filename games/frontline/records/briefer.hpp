#pragma once

#include <map>
#include <vector>

#include "ai/view.hpp"
#include "games/frontline/records/view_state.hpp"

namespace muster::frontline::records {

// Tells a computer player what a view shows, and what it showed of enemy structures now in the fog.
class Briefer {
 public:
  Briefer(sim::Scenario scenario, sim::SeatId seat);

  // A view of other rules or another map leaves the player out of play.
  void update(const ViewState& view);

  const ai::Briefing& briefing() const { return briefing_; }
  // The map, with nothing on it but the known structures.
  const sim::World& ground() const { return ground_; }

 private:
  // A place where an enemy might have built.
  struct Lead {
    sim::Vec2 place;
    Tick last_seen = 0;
  };
  using Site = std::pair<Index, Point>;

  const sim::Scenario& scenario() const { return ground_.scenario(); }
  ai::Unit describe(const Unit& unit) const;
  void remember_structures(const ViewState& view);
  void lay_out_structures();
  void list_own_units(const ViewState& view);
  void list_enemies(const ViewState& view);
  void sum_up_mission(const ViewState& view);
  ai::Piece piece_of(const ViewState& view, const Unit& unit) const;
  bool is_in_sight(const ViewState& view, sim::Vec2 place) const;
  void follow_leads(const ViewState& view);

  sim::SeatId seat_;
  sim::World ground_;
  sim::State bare_;
  std::map<Id, Unit> structures_;
  std::vector<Site> laid_out_;
  std::vector<Lead> leads_;
  ai::Briefing briefing_;
};

}  // namespace muster::frontline::records
