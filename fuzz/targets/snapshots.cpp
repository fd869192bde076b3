// A state from a server or a replay, and orders from anybody. Whatever loads is then played.
#include <algorithm>

#include "fuzz/quick_game.hpp"
#include "fuzz/scenes.hpp"
#include "fuzz/target.hpp"
#include "games/frontline/simulation.hpp"
#include "sim/state/field_bytes.hpp"
#include "sim/state/snapshot.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_snapshots {
namespace {

// A snapshot is mostly grids, so the input lists changes to a scene's, and each column gets an even share.
enum : std::uint32_t {
  scene_number = 1,
  poke = 2,  // Writes a value into a cell.
  resize =
      3,      // Gives a column's table `value` rows, by repeating the cell's. With a width, the column alone.
  order = 4,  // A v1::Order.
  ticks = 5,
  whole_snapshot = 6,
  computer_save = 7,
};
// Of a poke and a resize.
enum : std::uint32_t { column_number = 1, cell_number = 2, offset_in_cell = 3, width = 4, value = 5 };

constexpr std::size_t max_rows = 600;

struct RawColumn {
  std::string table;
  std::size_t cell_bytes;
  Bytes cells;

  std::size_t size() const { return cells.size() / cell_bytes; }
};

struct Stage {
  std::unique_ptr<protocol::Simulation> simulation;
  std::vector<RawColumn> columns;
};

std::vector<Stage> stages;

Stage stage_of(const sim::World& world) {
  Stage stage{frontline::make_simulation(world.scenario()), {}};
  sim::fields_in_use(world.state(), [&](std::string_view table, std::string_view, const auto& column) {
    const auto cells = sim::cells_of(column);
    stage.columns.push_back({std::string(table), sizeof cells[0], Bytes(sim::bytes_of(cells))});
  });
  return stage;
}

Bytes snapshot_of(const std::vector<RawColumn>& columns) {
  Bytes bytes;
  append_little_endian(bytes, sim::rules_version);
  for (const RawColumn& column : columns) {
    append_little_endian(bytes, static_cast<std::uint32_t>(column.size()));
    bytes += column.cells;
  }
  return bytes;
}

void poke_cell(RawColumn& column, const Fields& change) {
  if (column.cells.empty()) return;
  const std::size_t bytes = std::min(column.cell_bytes, std::size_t{4} >> (find(change, width).value % 3));
  const std::size_t place = (find(change, cell_number).value % column.size() * column.cell_bytes) +
                            (find(change, offset_in_cell).value % (column.cell_bytes / bytes) * bytes);
  Bytes written;
  append_little_endian(written, find(change, value).value);
  column.cells.replace(place, bytes, written, 0, bytes);
}

void resize_column(RawColumn& column, const Fields& change) {
  const Bytes cell =
      column.cells.empty()
          ? Bytes(column.cell_bytes, '\0')
          : column.cells.substr(find(change, cell_number).value % column.size() * column.cell_bytes,
                                column.cell_bytes);
  const std::size_t rows = find(change, value).value % max_rows;
  while (column.size() < rows) column.cells += cell;
  column.cells.resize(rows * column.cell_bytes);
}

Bytes changed_snapshot(std::vector<RawColumn> columns, const Fields& input) {
  for (const Field& action : input) {
    if (action.number == whole_snapshot) return action.bytes;
    const Fields change = split(action.bytes).value_or(Fields{});
    RawColumn& chosen = columns[find(change, column_number).value % columns.size()];
    if (action.number == poke) poke_cell(chosen, change);
    if (action.number != resize) continue;
    for (RawColumn& column : columns) {
      if (find(change, width).value == 0 ? column.table == chosen.table : &column == &chosen)
        resize_column(column, change);
    }
  }
  return snapshot_of(columns);
}

void give_orders(protocol::Simulation& simulation, const Fields& input) {
  std::vector<v1::Order> given;
  for (const Field& action : input) {
    if (action.number == order && !given.emplace_back().ParseFromString(action.bytes)) given.pop_back();
  }
  std::vector<protocol::OrderView> orders;
  for (const v1::Order& one : given) {
    orders.push_back({Seat{one.seat()}, one.payload()});
    simulation.horizon()(one.payload());
    // The server gives an order its seat, though a replay may say anything.
    if (one.seat() < 2) simulation.resolve_aliases(orders.back(), "secret");
  }
  if (!orders.empty()) simulation.step(orders);
}

void run_snapshots(const Fields& input) {
  const std::uint64_t choice = find(input, scene_number).value;
  const Stage& stage = stages[choice % stages.size()];
  protocol::Simulation& simulation = *stage.simulation;
  const Bytes snapshot = changed_snapshot(stage.columns, input);
  if (!simulation.load(snapshot)) {
    simulation.diff(snapshot);
    return;
  }
  if (const Field saved = find(input, computer_save); !saved.bytes.empty()) {
    const auto computer = test::must(simulation.make_computer(Seat{0}, "builtin"));
    if (computer->restore(saved.bytes)) computer->think();
  }
  give_orders(simulation, input);
  const bool of_team = choice / stages.size() % 2 == 1;
  play(simulation, 2 + static_cast<Tick>(find(input, ticks).value % 32),
       {of_team ? protocol::Viewpoint::Kind::team : protocol::Viewpoint::Kind::everything});
  if (snapshot == snapshot_of(stage.columns)) test::must(simulation.load(simulation.snapshot()));
}

Seeds snapshot_seeds() {
  Seeds seeds;
  const std::vector<Scene> scenes = make_scenes();
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    const Stage& stage = stages.emplace_back(stage_of(scenes[index].world));
    for (std::size_t column = 0; column < stage.columns.size(); ++column) {
      // Each column once, in the last scene that has cells in it; and the mission's in the mission.
      const bool suits = index + 1 == scenes.size() || (index == 1 && column >= stages[0].columns.size());
      if (!suits) continue;
      const Bytes change = field(column_number, column) + field(cell_number, 0U) + field(offset_in_cell, 0U);
      seeds.push_back(field(scene_number, index + (column % 2 * scenes.size())) +
                      field(stage.columns[column].cells.empty() ? resize : poke, change + field(value, 1U)));
    }
    Bytes seed = field(scene_number, index) + field(ticks, 14U);
    for (std::size_t count = 0; const auto& [seat, payload] : scenes[index].orders) {
      v1::Order given;
      given.set_seat(seat);
      given.set_payload(payload);
      seed += field(order, given);
      if (++count % 10 == 0) seeds.push_back(std::exchange(seed, field(scene_number, index)));
    }
    seeds.push_back(seed);
  }
  seeds.push_back(field(whole_snapshot, sim::write_snapshot(scenes[0].world.state())));
  seeds.push_back(
      field(computer_save, test::must(stages[0].simulation->make_computer(Seat{0}, "builtin"))->save()));
  return seeds;
}

}  // namespace

Target target() {
  return {snapshot_seeds, run_snapshots};
}

}  // namespace muster::fuzz::of_snapshots
