#include "cli/frontline_guide.hpp"

#include "games/frontline/content/files.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/scenery.hpp"

namespace muster::cli {

web::ContentList FrontlineGuide::content() const {
  using frontline::ContentKind;
  const auto source = [this](ContentKind kind, std::string_view name) { return library_.find(kind, name); };
  web::ContentList list;
  std::vector<sim::Rules> rulesets;
  for (const std::string& name : library_.names(ContentKind::rules)) {
    auto rules = frontline::read_rules(source, name);
    if (!rules) continue;
    list.rules.push_back(name);
    rulesets.push_back(std::move(*rules));
  }
  for (const std::string& name : library_.names(ContentKind::map)) {
    // A map may place units that only some rulesets have.
    for (const sim::Rules& rules : rulesets) {
      const auto map = frontline::read_map(library_.find(ContentKind::map, name).value(), rules);
      if (!map) continue;
      list.maps.push_back({name, map->starts.size()});
      break;
    }
  }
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
    if (unit.seat < seats.size() && unit.built == frontline::records::complete &&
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
