// The benchmarks of a whole server. docs/capacity.md gives their method.
#include <cmath>
#include <functional>
#include <list>
#include <optional>
#include <thread>

#include "cli/bench/crowd.hpp"
#include "cli/bench/duellist.hpp"
#include "cli/bench/server_process.hpp"
#include "cli/bench/suspended_duels.hpp"
#include "cli/bench_options.hpp"
#include "cli/match_flags.hpp"
#include "cli/terminal.hpp"
#include "sim/scale.hpp"

namespace muster::cli {
namespace {

// From the last snapshot to the first sample.
constexpr Duration bench_settling_time = std::chrono::milliseconds(500);
constexpr Duration max_bench_gathering_time = std::chrono::minutes(3);

// A server, the clients that load it, and waits that end when any of them fails.
class HostingRig {
 public:
  HostingRig(const ServerProcess& server, const protocol::Game& game) : server_(server), game_(game) {}

  Result<> seat_duellists(const std::string& room) {
    for (const Seat seat : {Seat{0}, Seat{1}}) {
      const Duellist& duellist = duellists_.emplace_back(server_.address(), room, seat, game_);
      if (auto joined = await("the players", [&] { return duellist.tally().joined; }); !joined) return joined;
    }
    return await("the players", [&] { return duellists_.back().tally().playing; });
  }

  Result<> gather_watchers(const std::vector<std::string>& rooms, muster_feed feed) {
    crowd_.emplace(server_.address(), rooms, feed, game_);
    return await("the watchers", [&] { return crowd_->tally().following == rooms.size(); });
  }

  Result<> pass_time(std::string_view what, Duration length) {
    const Instant end = read_clock() + length;
    return await(what, [end] { return read_clock() >= end; }, never);
  }

  Result<Json> measure(std::uint32_t seconds) {
    const auto first =
        pass_time("the load to settle", bench_settling_time).and_then([&] { return server_.sample(); });
    if (!first) return pass_on(first);
    const Crowd::Tally crowd_before = crowd_ ? crowd_->tally() : Crowd::Tally{};
    for (Duellist& duellist : duellists_) duellist.forget_delays();
    const auto last = pass_time("the measurement", std::chrono::seconds(seconds)).and_then([&] {
      return server_.sample();
    });
    if (!last) return pass_on(last);

    Report report{.facts = usage_between(*first, *last)};
    report.facts["matches"] = std::llround(last->running_matches);
    if (crowd_) add_crowd(report, crowd_before, last->at - first->at);
    if (!duellists_.empty()) add_order_delay(report);
    return report.facts;
  }

 private:
  Result<> await(std::string_view what, const std::function<bool()>& done,
                 Instant deadline = read_clock() + max_bench_gathering_time) {
    for (; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      if (interrupted()) return fail("interrupted");
      if (const auto alive = server_.sample_process(); !alive) return pass_on(alive);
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

  const ServerProcess& server_;
  const protocol::Game& game_;
  std::list<Duellist> duellists_;
  std::optional<Crowd> crowd_;
  ProgressLine progress_;
};

}  // namespace

Result<Report> run(const BenchMatchesOptions& options) {
  catch_interrupts();
  const auto local = prepare_local_match({});
  if (!local) return pass_on(local);
  const BenchDirectory directory;
  constexpr Tick ticks_per_second = sim::ticks_per_second;
  // The matches run while their watchers come in.
  const std::uint32_t seconds_to_gather = 10 + options.matches / 20;
  const auto rooms = suspend_duels(directory.path(), *local->game,
                                   {.count = options.matches,
                                    .ticks_played = options.minutes * 60 * ticks_per_second,
                                    .ticks_left = (seconds_to_gather + options.seconds) * ticks_per_second});
  if (!rooms) return pass_on(rooms);
  const auto server = ServerProcess::start(directory.path());
  if (!server) return pass_on(server);

  HostingRig rig(**server, *local->game);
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
  catch_interrupts();
  const auto local = prepare_local_match({});
  if (!local) return pass_on(local);
  const BenchDirectory directory;
  const auto server = ServerProcess::start(directory.path());
  if (!server) return pass_on(server);

  HostingRig rig(**server, *local->game);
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
  catch_interrupts();
  const auto local = prepare_local_match({});
  if (!local) return pass_on(local);
  const BenchDirectory directory;
  const auto server = ServerProcess::start(directory.path());
  if (!server) return pass_on(server);

  HostingRig rig(**server, *local->game);
  const auto sample = [&] { return (*server)->sample_process(); };
  const auto first = rig.pass_time("the server to settle", bench_settling_time).and_then(sample);
  if (!first) return pass_on(first);
  const auto last = rig.pass_time("the measurement", std::chrono::seconds(options.seconds)).and_then(sample);
  if (!last) return pass_on(last);
  return Report{.facts = usage_between(*first, *last)};
}

}  // namespace muster::cli
