// The benchmarks of a whole server. docs/capacity.md gives their method.
#include <cmath>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "cli/bench/crowd.hpp"
#include "cli/bench/duellist.hpp"
#include "cli/bench/options.hpp"
#include "cli/bench/server_process.hpp"
#include "cli/bench/suspended_duels.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "sim/scale.hpp"

namespace muster::cli {
namespace {

// From the last snapshot to the first sample.
constexpr Duration bench_settling_time = std::chrono::milliseconds(500);
constexpr Duration max_bench_gathering_time = std::chrono::minutes(3);

// A server, the clients that load it, and waits that end when any of them fails.
class HostingRig {
 public:
  HostingRig() { catch_interrupts(); }

  // For the server to resume, so it comes before start_server(). Returns the names of their rooms.
  Result<std::vector<std::string>> prepare_duels(DuelsWanted wanted) const {
    return suspend_duels(directory_.path(), game_, wanted);
  }

  Result<> start_server() {
    return ServerProcess::start(directory_.path()).map([this](std::unique_ptr<ServerProcess> started) {
      server_ = std::move(started);
    });
  }

  Result<> seat_duellists(const std::string& room) {
    for (const Seat seat : {Seat{0}, Seat{1}}) {
      const Duellist& duellist = duellists_.emplace_back(server_->address(), room, seat, game_);
      if (auto joined = await("the players", [&] { return duellist.tally().joined; }); !joined) return joined;
    }
    return await("the players", [&] { return duellists_.back().tally().playing; });
  }

  Result<> gather_watchers(const std::vector<std::string>& rooms, muster_feed feed) {
    crowd_.emplace(server_->address(), rooms, feed, game_);
    return await("the watchers", [&] { return crowd_->tally().following == rooms.size(); });
  }

  Result<Json> measure(std::uint32_t seconds) {
    const auto sample = [this] { return server_->sample(); };
    const auto first = pass_time("the load to settle", bench_settling_time).and_then(sample);
    if (!first) return pass_on(first);
    const Crowd::Tally crowd_before = crowd_ ? crowd_->tally() : Crowd::Tally{};
    for (Duellist& duellist : duellists_) duellist.forget_delays();
    const auto last = pass_time("the measurement", std::chrono::seconds(seconds)).and_then(sample);
    if (!last) return pass_on(last);

    Report report{.facts = usage_between(*first, *last)};
    report.facts["matches"] = std::llround(last->running_matches);
    if (crowd_) add_crowd(report, crowd_before, last->at - first->at);
    if (!duellists_.empty()) add_order_delay(report);
    return report.facts;
  }

  // Asks the server nothing, since that would wake it.
  Result<Json> measure_idle(std::uint32_t seconds) {
    const auto sample = [this] { return server_->sample_process(); };
    const auto first = pass_time("the server to settle", bench_settling_time).and_then(sample);
    if (!first) return pass_on(first);
    const auto last = pass_time("the measurement", std::chrono::seconds(seconds)).and_then(sample);
    if (!last) return pass_on(last);
    return usage_between(*first, *last);
  }

 private:
  Result<> pass_time(std::string_view what, Duration length) {
    const Instant end = read_clock() + length;
    return await(what, [end] { return read_clock() >= end; }, never);
  }

  Result<> await(std::string_view what, const std::function<bool()>& done,
                 Instant deadline = read_clock() + max_bench_gathering_time) {
    for (; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      if (interrupted()) return fail("interrupted");
      if (const auto alive = server_->sample_process(); !alive) return pass_on(alive);
      if (const auto failure = load_failure()) return tl::unexpected(*failure);
      if (read_clock() > deadline) return fail("gave up waiting for {}", what);
      if (progress_.due()) progress_.show_text(fmt::format("waiting for {}", what));
    }
    return {};
  }

  std::optional<Error> load_failure() const {
    for (const Duellist& duellist : duellists_) {
      if (auto failure = duellist.tally().failure) return failure;
    }
    return crowd_ ? crowd_->tally().failure : std::nullopt;
  }

  void add_crowd(Report& report, const Crowd::Tally& before, Duration length) const {
    const Crowd::Tally after = crowd_->tally();
    const auto ticks_each =
        static_cast<double>(after.ticks - before.ticks) / static_cast<double>(after.following);
    report.facts["watchers"] = after.following;
    report.facts["watcher_ticks_per_s"] = rounded(ticks_each / in_seconds(length), 1);
    report.facts["watchers_interrupted"] = after.interruptions - before.interruptions;
  }

  void add_order_delay(Report& report) const {
    Histogram delays;
    for (const Duellist& duellist : duellists_) delays.merge(duellist.tally().order_delay);
    report.facts["orders_timed"] = delays.count();
    report.add_times("order_delay_ms", delays);
  }

  frontline::Frontline game_;
  BenchDirectory directory_;
  std::unique_ptr<ServerProcess> server_;
  std::list<Duellist> duellists_;
  std::optional<Crowd> crowd_;
  ProgressLine progress_;
};

}  // namespace

Result<Report> run(const BenchMatchesOptions& options) {
  HostingRig rig;
  constexpr Tick ticks_per_second = sim::ticks_per_second;
  // The matches run while their watchers come in.
  const std::uint32_t seconds_to_gather = 10 + options.matches / 20;
  const auto rooms =
      rig.prepare_duels({.count = options.matches,
                         .ticks_played = options.minutes * 60 * ticks_per_second,
                         .ticks_left = (seconds_to_gather + options.seconds) * ticks_per_second});
  if (!rooms) return pass_on(rooms);
  if (const auto started = rig.start_server(); !started) return pass_on(started);
  const auto facts =
      rig.gather_watchers(*rooms, options.feed).and_then([&] { return rig.measure(options.seconds); });
  if (!facts) return pass_on(facts);
  Report report{.facts = *facts};
  const auto figure = [&](const char* key) { return facts->at(key).get<double>(); };
  report.facts["late_percent"] = rounded(100 * figure("late_ticks") / figure("ticks"), 3);
  report.facts["memory_mb_per_match"] = rounded(figure("server_peak_memory_mb") / options.matches, 2);
  return report;
}

Result<Report> run(const BenchWatchersOptions& options) {
  HostingRig rig;
  if (const auto started = rig.start_server(); !started) return pass_on(started);
  const std::vector<std::string> rooms(options.watchers, "final");
  const auto measure = [&] { return rig.measure(options.seconds); };
  const auto alone = rig.seat_duellists(rooms.front()).and_then(measure);
  if (!alone) return pass_on(alone);
  const auto watched = rig.gather_watchers(rooms, options.feed).and_then(measure);
  if (!watched) return pass_on(watched);

  Report report{.facts = *watched};
  report.facts["unwatched_server_cores"] = alone->at("server_cores");
  const Json& delay_before = report.facts["unwatched_order_delay_ms"] = alone->at("order_delay_ms");
  const Json before = delay_before.at("p99");
  const Json after = watched->at("order_delay_ms").at("p99");
  report.facts["order_delay_p99_rise_ms"] =
      before.is_null() || after.is_null() ? Json()
                                          : Json(rounded(after.get<double>() - before.get<double>(), 3));
  return report;
}

Result<Report> run(const BenchIdleOptions& options) {
  HostingRig rig;
  if (const auto started = rig.start_server(); !started) return pass_on(started);
  return rig.measure_idle(options.seconds).map([](Json facts) { return Report{.facts = std::move(facts)}; });
}

}  // namespace muster::cli
