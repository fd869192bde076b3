#include "tests/games/followed.hpp"

#include "games/frontline/game.hpp"
#include "games/frontline/records/recorder.hpp"
#include "games/frontline/simulation.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {

using test::must;

Followed::Followed(const sim::World& world, protocol::Viewpoint viewpoint, Tick interval, BytesView key)
    : world_(world), interval_(interval), recorder_(make_recorder(world, viewpoint, key)) {
  must(view_->load(recorder_->keyframe()));
}

bool Followed::follow() {
  recorder_->observe();
  if (world_.state().globals.tick % interval_ != 0) return false;
  update();
  return true;
}

void Followed::update() {
  records_ = recorder_->take_records();
  must(view_->apply(records_));
  if (view_->checksum() != recorder_->checksum())
    throw std::runtime_error(fmt::format("the view is wrong at tick {}", state().tick));
}

Duel::Duel(const std::vector<std::string>& players, std::uint64_t seed) {
  muster::v1::MatchSettings settings;
  settings.set_seed(seed);
  for (const std::string& player : players) settings.add_seats()->set_player(player);
  const Frontline game;
  launch = must(game.prepare(settings));
  simulation = must(game.launch(launch));
  for (std::uint32_t seat = 0; seat < players.size(); ++seat) {
    computers.push_back(players[seat] == protocol::human_player
                            ? nullptr
                            : must(simulation->make_computer(Seat{seat}, players[seat])));
  }
}

std::vector<std::string> Duel::step(const std::vector<Bytes>& payloads) {
  std::vector<std::vector<Bytes>> thoughts(computers.size());
  std::vector<protocol::OrderView> orders;
  orders.reserve(payloads.size());
  for (const Bytes& payload : payloads) orders.push_back({Seat{0}, payload});
  for (std::uint32_t seat = 0; seat < computers.size(); ++seat) {
    if (computers[seat]) thoughts[seat] = computers[seat]->think();
    for (const Bytes& payload : thoughts[seat]) orders.push_back({Seat{seat}, payload});
  }
  std::vector<std::string> reasons;
  for (const protocol::DeclinedOrder& declined : simulation->step(orders)) reasons.push_back(declined.reason);
  return reasons;
}

void Duel::run_to(Tick tick) {
  while (simulation->tick() < tick) step();
}

const sim::World& Duel::world() const {
  return world_of(*simulation);
}

}  // namespace muster::frontline::records
