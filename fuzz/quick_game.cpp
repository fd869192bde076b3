#include "fuzz/quick_game.hpp"

#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz {
namespace {

constexpr std::size_t max_remembered = 200;

constexpr const char* small_map = R"(format: 1
sectors: { east: 4, south: 4 }
landforms: [{ level: -30, at: [1700, 300], radius: 150, slope: 100 }]
metal: [[480, 704], [1520, 1296]]
starts: [{ x: 700, z: 700, facing: 45 }, { x: 1200, z: 1200, facing: 225 }, { x: 400, z: 1600, facing: 0 }]
army: [{ unit: commander }, { unit: tank, count: 3, columns: 3 }]
)";

frontline::ContentLibrary small_library() {
  frontline::ContentLibrary library;
  library.add(frontline::ContentKind::map, "duel", {"duel", small_map});
  return library;
}

template <class Value>
Value recall(std::map<Bytes, Value>& memory, const Bytes& key, const auto& make) {
  if (const auto known = memory.find(key); known != memory.end()) return known->second;
  if (memory.size() == max_remembered) memory.clear();
  return memory.emplace(key, make()).first->second;
}

}  // namespace

QuickGame::QuickGame() : game_(small_library(), brains_) {}

v1::Catalog QuickGame::catalog() const {
  const std::scoped_lock lock(mutex_);
  if (!catalog_) catalog_ = game_.catalog();
  return *catalog_;
}

Result<v1::Launch> QuickGame::prepare(const v1::MatchSettings& settings) const {
  v1::MatchSettings seedless = settings;
  seedless.clear_seed();
  const std::scoped_lock lock(mutex_);
  auto launch = recall(launches_, seedless.SerializeAsString(), [&] { return game_.prepare(seedless); });
  if (launch) launch->mutable_settings()->set_seed(settings.seed());
  return launch;
}

Result<sim::Scenario> QuickGame::scenario_of(v1::Launch launch) const {
  launch.clear_briefing();
  launch.clear_tick_us();
  launch.mutable_settings()->clear_seed();
  for (v1::SeatSettings& seat : *launch.mutable_settings()->mutable_seats()) seat.clear_name();
  const std::scoped_lock lock(mutex_);
  return recall(scenarios_, launch.SerializeAsString(), [&] { return frontline::scenario_of(launch); });
}

Result<std::unique_ptr<protocol::Simulation>> QuickGame::launch(const v1::Launch& launch) const {
  if (launch.game() != id() || launch.rules_version() != rules_version()) return game_.launch(launch);
  return scenario_of(launch).map([&](sim::Scenario scenario) {
    return frontline::make_simulation(std::move(scenario), launch.settings(), brains_);
  });
}

const QuickGame& quick_game() {
  static const QuickGame game;
  return game;
}

v1::Launch skirmish_launch() {
  return test::must(quick_game().prepare({}));
}

v1::Launch mission_launch(const std::string& name) {
  v1::MatchSettings settings;
  settings.set_mission(name);
  return test::must(quick_game().prepare(settings));
}

void play(protocol::Simulation& simulation, Tick ticks, protocol::Viewpoint viewpoint) {
  const auto recorder = simulation.record(viewpoint, "secret");
  std::vector<std::unique_ptr<protocol::ComputerPlayer>> computers;
  while (auto computer =
             simulation.make_computer(Seat{static_cast<std::uint32_t>(computers.size())}, "builtin"))
    computers.push_back(std::move(*computer));
  for (Tick tick = 0; tick < ticks; ++tick) {
    std::vector<std::vector<Bytes>> payloads(computers.size());
    std::vector<protocol::OrderView> orders;
    for (std::uint32_t seat = 0; seat < computers.size(); ++seat) {
      payloads[seat] = computers[seat]->think();
      for (const Bytes& payload : payloads[seat]) orders.push_back({Seat{seat}, payload});
    }
    simulation.step(orders);
    recorder->observe();
  }
  recorder->take_records();
  simulation.standing();
}

}  // namespace muster::fuzz
