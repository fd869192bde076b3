#include "cli/replay/tables.hpp"

#include "cli/replay/other_games.hpp"
#include "cli/replay/summary.hpp"
#include "games/frontline/order_summary.hpp"
#include "games/frontline/records/names.hpp"
#include "games/frontline/records/view.hpp"
#include "replay/seat_logs.hpp"
#include "replay/track_player.hpp"

namespace muster::cli {
namespace {

namespace records = frontline::records;
using records::in_world_units;
using records::name_of;

Json id_or_null(records::Id id) {
  return id == 0 ? Json() : Json(id);
}

double from_tenths(std::int32_t tenths) {
  return tenths / 10.0;
}

class Tables {
 public:
  // The track is at tick 0.
  Tables(replay::Reader& reader, replay::TrackPlayer& track, Tick last_tick, TableWriter& out)
      : reader_(&reader), track_(&track), last_tick_(last_tick), out_(&out) {}

  Result<> orders() {
    out_->begin_table("orders", {"seat", "name", "sequence", "voided", "command", "units", "queued", "target",
                                 "x", "z", "type", "detail"});
    while (reader_->tick() < last_tick_ && out_->good()) {
      const auto frame = reader_->next_frame();
      if (!frame) return pass_on(frame);
      if (*frame == nullptr) break;
      for (const v1::Order& order : (*frame)->orders()) add_order(order);
    }
    return {};
  }

  Result<> events() {
    out_->begin_table("events", {"kind", "seat", "type", "unit", "round", "x", "z", "y", "killer"});
    return for_each_update([&] {
      for (const records::Event& event : records::events_of(track_->view())) {
        if (event.tick <= last_tick_) add_event(event);
      }
    });
  }

  Result<> statistics() {
    out_->begin_table("statistics",
                      {"seat", "name", "team", "status", "units_built", "units_alive", "kills",
                       "value_destroyed", "metal", "metal_income", "metal_demand", "metal_storage", "energy",
                       "energy_income", "energy_demand", "energy_storage"});
    add_seats();
    return for_each_update([&] {
      if (track_->tick() <= last_tick_) add_seats();
    });
  }

  Result<> units() {
    out_->begin_table("units", {"unit", "seat", "name", "type", "x", "z", "altitude", "heading", "health",
                                "built", "posture", "task"});
    return track_->seek(last_tick_).map([&] {
      for (const records::Unit& unit : view().units) add_unit(unit);
    });
  }

  Result<> log() {
    out_->begin_table("log", {"seat", "name", "kind", "text"});
    return replay::read_seat_logs(*reader_, last_tick_, [&](const v1::SeatLogLine& line) {
      add_row(line.tick(),
              Json::array({line.seat(), name_cell(line.seat()), replay::kind_of(line), line.text()}));
    });
  }

 private:
  const records::ViewState& view() const { return records::state_of(track_->view()); }

  Result<> for_each_update(const std::function<void()>& visit) {
    while (track_->tick() < last_tick_ && out_->good()) {
      const auto update = track_->step();
      if (!update) return pass_on(update);
      if (*update == nullptr) break;
      visit();
    }
    return {};
  }

  void add_row(Tick tick, const Json& cells) {
    out_->add_row(tick, time_of(tick, reader_->header().launch()), cells);
  }

  // Null for neutral units.
  Json seat_cell(records::Index seat) const {
    return seat < view().legend.teams.size() ? Json(seat) : Json();
  }

  Json name_cell(std::uint32_t seat) const { return name_of_seat(seat, reader_->header().launch()); }

  void add_order(const v1::Order& order) {
    const frontline::OrderSummary summary = frontline::summarise_order(order.payload(), view().legend)
                                                .value_or(frontline::OrderSummary{"unknown"});
    const auto& place = summary.place;
    add_row(reader_->tick(),
            Json::array({order.seat(), name_cell(order.seat()), id_or_null(order.sequence()), order.voided(),
                         summary.command, summary.units, summary.queued, value_or_null(summary.target),
                         place ? Json(in_world_units(place->x)) : Json(),
                         place ? Json(in_world_units(place->z)) : Json(), text_or_null(summary.type),
                         text_or_null(summary.detail)}));
  }

  Json type_cell(const records::Event& event) const {
    const records::Legend& legend = view().legend;
    if (event.is_of_round() && event.type < legend.weapons.size()) return legend.weapons[event.type].name;
    if (event.has_unit_type() && event.type < legend.unit_types.size())
      return legend.unit_types[event.type].name;
    return {};
  }

  void add_event(const records::Event& event) {
    add_row(event.tick,
            Json::array({name_of(event.kind), seat_cell(event.seat), type_cell(event), id_or_null(event.unit),
                         id_or_null(event.round), in_world_units(event.place.ground.x),
                         in_world_units(event.place.ground.z), in_world_units(event.place.y),
                         event.killer == 0 ? Json() : seat_cell(event.killer - 1)}));
  }

  void add_seats() {
    const std::vector<std::uint32_t>& teams = view().legend.teams;
    for (const records::SeatRow& row : view().seats) {
      if (row.seat() >= teams.size()) continue;
      Json cells = Json::array({row.seat(), name_cell(row.seat()), teams[row.seat()], name_of(row.status),
                                row.units_built, row.units_alive, row.kills, row.value_destroyed});
      for (const records::Supply& supply : {row.metal, row.energy})
        cells.insert(cells.end(),
                     {supply.stock, from_tenths(supply.income), from_tenths(supply.demand), supply.storage});
      add_row(track_->tick(), cells);
    }
  }

  void add_unit(const records::Unit& unit) {
    const records::Duty* duty = records::find_row(view().duties, unit.id);
    add_row(track_->tick(),
            Json::array({unit.id, seat_cell(unit.seat), name_cell(unit.seat),
                         view().legend.unit_types[unit.type].name, in_world_units(unit.position.x),
                         in_world_units(unit.position.z), in_world_units(unit.altitude),
                         unit.heading * 360.0 / records::headings_per_turn, unit.health,
                         static_cast<double>(unit.built) / records::fully_built, name_of(unit.posture),
                         name_of(duty ? duty->task.verb : records::Verb::idle)}));
  }

  replay::Reader* reader_;
  replay::TrackPlayer* track_;
  Tick last_tick_;
  TableWriter* out_;
};

}  // namespace

Result<> write_table(ExportTable table, replay::Reader& reader, const protocol::Game& game, Tick last_tick,
                     TableWriter& out) {
  if (is_of_other_game(reader) || table == ExportTable::checksums)
    return write_plain_table(table, reader, last_tick, out);
  auto track = replay::TrackPlayer::open(reader, game);
  if (!track) return pass_on(track);
  Tables tables(reader, *track, last_tick, out);
  switch (table) {
    case ExportTable::orders: return tables.orders();
    case ExportTable::events: return tables.events();
    case ExportTable::statistics: return tables.statistics();
    case ExportTable::log: return tables.log();
    case ExportTable::checksums:
    case ExportTable::units: break;
  }
  return tables.units();
}

}  // namespace muster::cli
