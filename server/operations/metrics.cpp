#include "server/operations/metrics.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <limits>
#include <map>

#include <prometheus/text_serializer.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protocol/text.hpp"
#include "server/server.hpp"

namespace muster::operations {
namespace {

using prometheus::MetricType;

// Counting the replays takes a call for each file.
constexpr Duration replay_count_interval = std::chrono::seconds(60);
// Strangers name the games, and each name is a series.
constexpr std::size_t max_games_named = 20;

class Families {
 public:
  // The samples that follow are its own.
  Families& begin(MetricType type, std::string name, std::string help) {
    all_.push_back({std::move(name), std::move(help), type, {}});
    return *this;
  }

  Families& sample(auto value, std::vector<prometheus::ClientMetric::Label> labels = {}) {
    prometheus::ClientMetric& metric = all_.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    return *this;
  }

  void counter(std::string name, std::string help, auto value) {
    begin(MetricType::Counter, std::move(name), std::move(help)).sample(value);
  }

  void gauge(std::string name, std::string help, auto value) {
    begin(MetricType::Gauge, std::move(name), std::move(help)).sample(value);
  }

  void histogram(std::string name, std::string help, const Histogram& times,
                 std::initializer_list<int> bounds_us) {
    begin(MetricType::Histogram, std::move(name), std::move(help));
    prometheus::ClientMetric::Histogram& out = all_.back().metric.emplace_back().histogram;
    out.sample_count = times.count();
    out.sample_sum = in_seconds(times.sum());
    for (const int bound : bounds_us)
      out.bucket.push_back({times.count_up_to(Duration(bound)), in_seconds(Duration(bound))});
    out.bucket.push_back({times.count(), std::numeric_limits<double>::infinity()});
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(all_); }

 private:
  std::vector<prometheus::MetricFamily> all_;
};

void add_games(Families& out, const Readings& now) {
  std::map<std::string, std::size_t> counts{{now.info.game(), 0}};
  for (const v1::RoomSummary& room : now.rooms) {
    const std::string& game = room.game().empty() ? now.info.game() : room.game();
    ++counts[counts.contains(game) || counts.size() < max_games_named ? game : "(others)"];
  }
  out.begin(MetricType::Gauge, "muster_game_rooms", "Rooms, by game.");
  for (const auto& [game, count] : counts) out.sample(count, {{"game", game}});
  out.counter("muster_relay_disputes_total", "Times that a relayed match's checksums had no majority.",
              now.statistics.disputes);
  out.counter("muster_relay_saves_total", "Saves taken from relayed matches' players.",
              now.statistics.saves_kept);
  out.counter("muster_relay_saves_dropped_total", "Saves that players could not load.",
              now.statistics.saves_dropped);
}

void add_lobby(Families& out, const Readings& now) {
  out.begin(MetricType::Gauge, "muster_build_info", "The release and its game.")
      .sample(1, {{"version", now.info.release()},
                  {"game", now.info.game()},
                  {"rules_version", std::to_string(now.info.rules_version())}});
  out.begin(MetricType::Gauge, "muster_rooms", "Rooms, by phase.");
  for (int number = v1::Phase_MIN; number <= v1::Phase_MAX; ++number) {
    const auto phase = static_cast<v1::Phase>(number);
    out.sample(std::ranges::count(now.rooms, phase, &v1::RoomSummary::phase), {{"phase", phase_name(phase)}});
  }
  out.gauge("muster_rooms_max", "The setting max_rooms.", now.max_rooms);
  out.begin(MetricType::Gauge, "muster_clients", "Clients, native or in a browser.")
      .sample(now.clients.players, {{"role", "player"}})
      .sample(now.clients.watchers, {{"role", "watcher"}})
      .sample(now.clients.lobby, {{"role", "lobby"}});
  out.gauge("muster_draining", "1 while no new match may begin.", now.draining);
  out.counter("muster_rooms_refused_total", "Requests for a room that were refused.",
              now.statistics.rooms_refused);
  out.counter("muster_watchers_shed_total", "Watchers dropped for the bandwidth cap.",
              now.statistics.watchers_shed);
}

void add_matches(Families& out, const server::Statistics& counts) {
  out.counter("muster_matches_total", "Matches launched.", counts.matches);
  out.counter("muster_matches_resumed_total", "Matches taken up after a restart.", counts.matches_resumed);
  out.counter("muster_ticks_total", "Ticks of all matches.", counts.ticks);
  out.counter("muster_late_ticks_total", "Ticks not done when the next was due.", counts.late_ticks);
  out.histogram("muster_tick_duration_seconds", "The work of one tick of one match.", counts.tick_time,
                {50, 100, 250, 500, 1'000, 2'500, 5'000, 10'000, 20'000, 33'000, 50'000, 100'000, 250'000});
  out.counter("muster_brain_seconds_total", "Time that computer players spent thinking.",
              in_seconds(counts.thinking_time));
  out.counter("muster_brains_stopped_total", "Brains stopped for a fault or a budget.",
              counts.brains_stopped);
  out.counter("muster_desyncs_total", "Clients found out of step.", counts.desyncs);
  out.counter("muster_repairs_total", "Clients put back in step.", counts.repairs);
  out.counter("muster_orders_refused_total", "Orders that the game refused.", counts.orders_refused);
}

void add_network(Families& out, const Readings& now) {
  out.histogram("muster_round_trip_seconds", "Each player's round trip, once a second.",
                now.statistics.round_trip,
                {5'000, 10'000, 25'000, 50'000, 75'000, 100'000, 150'000, 250'000, 500'000, 1'000'000});
  out.counter("muster_reconnects_total", "Clients that came back to their match.", now.statistics.reconnects);
  out.begin(MetricType::Counter, "muster_sent_bytes_total", "Bytes sent on the game's ports.")
      .sample(now.udp.bytes_sent, {{"transport", "udp"}})
      .sample(now.tcp.bytes_sent, {{"transport", "tcp"}});
  out.begin(MetricType::Counter, "muster_received_bytes_total", "Bytes received on the game's ports.")
      .sample(now.udp.bytes_received, {{"transport", "udp"}})
      .sample(now.tcp.bytes_received, {{"transport", "tcp"}});
  out.counter("muster_datagrams_refused_total",
              "Datagrams that were malformed, forged, replayed or too many.",
              now.udp.datagrams_refused + now.statistics.packets_forged + now.statistics.packets_replayed);
}

void add_process(Families& out) {
  timespec used{};
  ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  out.counter("process_cpu_seconds_total", "User and system CPU time.",
              static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9);
  if (long pages = 0, resident = 0; std::ifstream("/proc/self/statm") >> pages >> resident)
    out.gauge("process_resident_memory_bytes", "Resident memory.", resident * ::sysconf(_SC_PAGESIZE));
  std::error_code hidden;
  const std::filesystem::directory_iterator open("/proc/self/fd", hidden);
  if (!hidden) out.gauge("process_open_fds", "Open file descriptors.", std::distance(open, {}));
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0)
    out.gauge("process_max_fds", "The limit on open file descriptors.", files.rlim_cur);
}

Headcount headcount_of(const server::Server& server) {
  Headcount count;
  for (const server::Visitor& visitor : server.visitors()) {
    if (visitor.room.empty()) {
      ++count.lobby;
    } else {
      ++(visitor.seat ? count.players : count.watchers);
    }
  }
  return count;
}

}  // namespace

std::string phase_name(v1::Phase phase) {
  return lower_case(v1::Phase_Name(phase).substr(std::string_view("PHASE_").size()));
}

Readings Readings::of(const server::Service& service) {
  const server::Server& server = service.server();
  const Instant now = read_clock();
  return {server.info(now),    server.summaries(now), headcount_of(server),  server.draining(),
          server.statistics(), service.traffic(),     service.page_traffic()};
}

std::string MetricsWriter::write(const Readings& readings) {
  Families out;
  add_lobby(out, readings);
  add_games(out, readings);
  add_matches(out, readings.statistics);
  add_network(out, readings);

  std::error_code unknown;
  if (const auto space = std::filesystem::space(data_dir_, unknown); !unknown) {
    out.gauge("muster_disk_free_bytes", "Free space for the data directory.", space.available);
    out.gauge("muster_disk_size_bytes", "The size of the data directory's file system.", space.capacity);
  }
  out.gauge("muster_replay_bytes", "The size of all replays, at most a minute ago.", replay_bytes());
  out.counter("muster_disk_errors_total", "Times that a replay or sidecar could not be written.",
              readings.disk_errors);
  out.gauge("muster_database_failing", "1 while the database cannot be written.", readings.database_failing);
  out.counter("muster_database_dropped_writes_total", "Writes for which the database's queue had no room.",
              readings.database_dropped_writes);
  out.gauge("muster_config_last_reload_successful", "0 if the last reload was refused.",
            readings.last_reload_succeeded);
  if (readings.certificate_expiry) {
    out.gauge("muster_certificate_expiry_timestamp_seconds", "When the page's certificate expires.",
              readings.certificate_expiry->time_since_epoch().count());
  }
  add_process(out);
  out.gauge("process_start_time_seconds", "When the server started.",
            std::chrono::system_clock::to_time_t(started_at_));
  return out.text();
}

std::uint64_t MetricsWriter::replay_bytes() {
  if (read_clock() < replays_stale_at_) return replay_bytes_;
  replays_stale_at_ = read_clock() + replay_count_interval;
  replay_bytes_ = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator file(data_dir_ / "replays", error), end; !error && file != end;
       file.increment(error)) {
    std::error_code gone;
    if (const std::uint64_t bytes = file->file_size(gone); !gone) replay_bytes_ += bytes;
  }
  return replay_bytes_;
}

}  // namespace muster::operations
