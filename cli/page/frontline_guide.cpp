#include "cli/page/frontline_guide.hpp"

#include "games/frontline/catalog.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/scenery.hpp"

namespace muster::cli {

web::ContentList FrontlineGuide::content() const {
  const v1::Catalog catalog = game_ != nullptr ? game_->catalog() : frontline::catalog_of({});
  web::ContentList list;
  for (const auto& rules : catalog.rules()) list.rules.push_back(rules.name());
  for (const auto& map : catalog.maps()) list.maps.push_back({map.name(), map.seats()});
  return list;
}

Result<Bytes> FrontlineGuide::scenery(const v1::Launch& launch) const {
  return frontline::scenery_of(launch);
}

std::vector<web::SeatFigures> FrontlineGuide::figures(const protocol::View& view) const {
  const frontline::records::ViewState& state = frontline::records::state_of(view);
  std::vector<web::SeatFigures> seats(state.legend.teams.size());
  for (const frontline::records::SeatRow& row : state.seats) {
    if (row.seat() >= seats.size()) continue;
    seats[row.seat()] = {.metal_income = row.metal.income / 10.0,
                         .energy_income = row.energy.income / 10.0,
                         .units = row.units_alive,
                         .kills = row.kills};
  }
  for (const frontline::records::Unit& unit : state.units) {
    const auto& type = state.legend.unit_types[unit.type];
    if (unit.seat < seats.size() && unit.built == frontline::records::fully_built &&
        type.mobility != "structure")
      seats[unit.seat].army_value += type.metal;
  }
  return seats;
}

std::vector<web::Loss> FrontlineGuide::losses(const protocol::View& view) const {
  using frontline::records::in_world_units;
  std::vector<web::Loss> losses;
  for (const frontline::records::Event& event : frontline::records::events_of(view)) {
    if (event.kind != frontline::records::EventKind::death) continue;
    losses.push_back(
        {event.tick, in_world_units(event.place.ground.x), in_world_units(event.place.ground.z)});
  }
  return losses;
}

}  // namespace muster::cli
