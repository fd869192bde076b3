#include <algorithm>
#include <memory>
#include <utility>

#include "bench/march_scene.hpp"
#include "cli/bench/options.hpp"
#include "cli/bench/stopwatch.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/simulation.hpp"
#include "server/match.hpp"
#include "server/studio.hpp"

namespace muster::cli {
namespace {

// Under a checkpoint's interval and a divisor of it, so that some joiners come on a checkpoint's tick.
constexpr Tick ticks_between_joiners = 5 * sim::ticks_per_second;

// A server's disk has a thread of its own, so the writing is no part of a tick.
class DiscardingSink final : public replay::Sink {
 public:
  Result<> append(Bytes bytes) override {
    appended_ += bytes.size();
    return {};
  }
  Result<> sync() override { return {}; }
  std::uint64_t durable_bytes() const override { return appended_; }

 private:
  std::uint64_t appended_ = 0;
};

// Three in four join in lockstep, and the fourth on the records of everything.
server::Demand demand_at(Tick tick) {
  server::Demand demand;
  if (tick % ticks_between_joiners != 0) return demand;
  const bool on_records = tick / ticks_between_joiners % 4 == 2;
  demand.snapshots.insert(on_records ? server::Subscription{false, protocol::Viewpoint{}}
                                     : server::Subscription{});
  return demand;
}

}  // namespace

Result<Report> run(const BenchMarchOptions& options) {
  const frontline::Frontline game(bench::march_content(options.units));
  const auto launch = game.prepare(bench::march_settings(options.seed));
  if (!launch) return pass_on(launch);
  const auto started = server::Match::start(game, *launch, options.seconds * Tick{sim::ticks_per_second});
  if (!started) return pass_on(started);
  server::Match& match = **started;
  const v1::ReplayHeader header = match.header(*launch);
  match.record_to(std::make_unique<DiscardingSink>(), &header);
  match.checkpoint();
  server::Studio studio(match.state(), {});
  const sim::World& world = frontline::world_of(match.simulation());
  std::vector<v1::Order> orders = bench::marching_orders(world);
  const sim::Length whole_way = bench::distance_left(world);

  Stopwatch stopwatch;
  server::SealedFrame last;
  Duration with_order{};
  Duration with_joiner{};
  while (!last.frame.has_ending()) {
    const server::Demand demand = demand_at(last.tick + 1);
    const Duration taken = stopwatch.time_tick([&] {
      last = match.step({.orders = std::exchange(orders, {})});
      studio.after_tick(demand);
      if (auto checkpoint = match.record(last.frame)) server::Checkpoint::of(std::move(*checkpoint));
    });
    if (!last.declined.empty()) return fail("the order was refused: {}", last.declined.front().reason);
    if (last.tick == 1) with_order = taken;
    if (!demand.snapshots.empty()) with_joiner = std::max(with_joiner, taken);
  }

  Report report;
  report.add_position(last.tick, Checksum{last.frame.checksum()});
  report.facts["distance"] = {{"begun", whole_way.whole_units()},
                              {"left", bench::distance_left(world).whole_units()}};
  stopwatch.add_to(report);
  report.facts["order_tick_ms"] = in_milliseconds(with_order);
  report.facts["joiner_tick_ms"] = in_milliseconds(with_joiner);
  return report;
}

}  // namespace muster::cli
