#include "cli/serve/station.hpp"

#include <algorithm>
#include <csignal>

#include <fmt/format.h>

#include "server/operations/heap.hpp"
#include "server/server.hpp"
#include "server/service/probes.hpp"

namespace muster::cli::hosting {
namespace {

constexpr Duration pruning_interval = std::chrono::hours(1);
constexpr Duration heap_trimming_interval = std::chrono::seconds(10);
constexpr std::size_t max_waiting_errands = 16;

}  // namespace

Station::Station(Equipment equipment, const Provisions& provisions)
    : equipment_(equipment),
      settings_(std::make_shared<ChosenSettings>(provisions.settings)),
      certificate_expiry_(provisions.certificate_expiry),
      systemd_(equipment.environment),
      monitor_(service_, settings_->config.data_dir, [this] { return readings(); }),
      hangups_(service_.io(), SIGHUP),
      errands_(service_.io(), max_waiting_errands) {
  const Config& config = settings_->config;
  if (config.demo) demo_.emplace(service_, equipment.archive, log_);
  if (config.agones) {
    agones_.emplace(service_.io(), provisions.agones_port,
                    operations::AgonesLifecycle(config.agones_counter, log_), [this] { return occupancy(); });
  }
}

void Station::start() {
  service_.stop_on_signals();
  service_.on_stop([this] { systemd_.stopping(); });
  reload_on_hangup();
  resume_matches();
  if (demo_) demo_->open();
  service_.change_server().set_standing_rooms(read_clock(), settings_->config.rooms);
  service_.repeat(pruning_interval, [this] { equipment_.archive.prune(); });
  service_.repeat(heap_trimming_interval, [this] { trim_heap(); });
  service_.repeat(std::chrono::seconds(1), [this] { each_second(); });
  if (const auto interval = systemd_.feeding_interval())
    service_.repeat(*interval, [this] { systemd_.feed_watchdog(); });
  systemd_.ready();
}

void Station::resume_matches() {
  for (server::Unfinished& match : equipment_.archive.find_unfinished()) {
    const std::string room = match.remains.header.room();
    const auto resumed = demo_ && Demo::is_one(match.remains.header)
                             ? demo_->resume(std::move(match))
                             : service_.resume_room({room}, std::move(match));
    if (!resumed) log_.error("match_not_resumed", {{"room", room}, {"reason", resumed.error().message}});
  }
}

// NOLINTNEXTLINE(misc-no-recursion): the io_context calls back.
void Station::reload_on_hangup() {
  hangups_.async_wait([this](boost::system::error_code cancelled, int /*signal*/) {
    if (cancelled) return;
    reload([](const Result<Reloaded>&) {});
    reload_on_hangup();
  });
}

void Station::reload(const std::function<void(Result<Reloaded>)>& then) {
  if (service_.server().stopping()) {
    then(fail("the server is stopping"));
    return;
  }
  systemd_.reloading();
  const auto gather = [this, running = settings_]() -> Result<Provisions> {
    try {
      return Provisions::gather(equipment_.sources, equipment_.environment, running.get());
    } catch (const std::exception& error) {
      return fail("{}", error.what());
    }
  };
  in_background(gather, [this, then](Result<Provisions> provisions) {
    const Result<Reloaded> outcome = provisions ? apply(std::move(*provisions)) : pass_on(provisions);
    last_reload_succeeded_ = outcome.has_value();
    if (outcome) {
      log_.write(outcome->need_restart.empty() ? server::LogLevel::info : server::LogLevel::warning,
                 "reloaded",
                 {{"changed", fmt::to_string(fmt::join(outcome->changed, ","))},
                  {"need_restart", fmt::to_string(fmt::join(outcome->need_restart, ","))}});
    } else {
      std::string reason = outcome.error().message;
      std::ranges::replace(reason, '\n', ' ');
      log_.error("reload_failed", {{"reason", reason}});
    }
    if (!service_.server().stopping()) systemd_.ready();
    then(outcome);
  });
}

Result<Reloaded> Station::apply(Provisions provisions) {
  if (service_.server().stopping()) return fail("the server is stopping");
  if (!provisions.flawless()) return fail("nothing was changed, because of:\n{}", provisions.complaints());
  const Config& config = provisions.settings.config;
  // First, since it alone can still fail.
  if (const auto taken = service_.reconfigure_page(config.http_options()); !taken) return pass_on(taken);
  certificate_expiry_ = provisions.certificate_expiry;
  equipment_.game.reload(std::move(provisions.library), std::move(provisions.brains));
  service_.refresh_content();
  service_.change_server().reconfigure(read_clock(), config.server_options());
  service_.change_server().set_standing_rooms(read_clock(), config.rooms);
  equipment_.log.set_level(config.log_level);
  equipment_.archive.set_retention(config.retention());
  equipment_.archive.prune();

  Reloaded outcome{provisions.settings.keys_that_differ_from(*settings_), std::move(provisions.need_restart)};
  settings_ = std::make_shared<ChosenSettings>(std::move(provisions.settings));
  return outcome;
}

Result<> Station::drain(bool then_exit) {
  if (service_.server().stopping()) return fail("the server is stopping");
  exit_when_drained_ = exit_when_drained_ || then_exit;
  if (!service_.server().draining()) service_.change_server().set_draining(read_clock(), true);
  return {};
}

Result<> Station::cancel_drain() {
  if (service_.server().stopping() || (agones_ && agones_->lifecycle().shut_down()))
    return fail("it is too late: the server is stopping");
  if (!service_.server().draining()) return fail("the server is not draining");
  exit_when_drained_ = false;
  service_.change_server().set_draining(read_clock(), false);
  if (demo_) demo_->open();
  return {};
}

void Station::each_second() {
  const server::Server& server = service_.server();
  service_.change_server().note_traffic(read_clock(),
                                        service_.traffic().bytes_sent + service_.page_traffic().bytes_sent);
  systemd_.show(fmt::format("{}; rooms: {}, clients: {}", state_of(server), server.room_count(),
                            server.client_count()));
  if (server.stopping()) return;
  if (agones_) {
    if (agones_->lifecycle().take_drain_request()) drain(false);
    agones_->poll();
  }
  if (!std::exchange(drained_, server.drained()) && drained_) log_.info("drained", {});
  // Agones would restart a server that left without telling it.
  if (drained_ && exit_when_drained_ && (!agones_ || agones_->lifecycle().shut_down())) service_.stop();
}

void Station::trim_heap() {
  if (std::exchange(trimming_heap_, true)) return;
  const auto trim = []() -> Result<> {
    operations::release_free_memory();
    return {};
  };
  in_background(trim, [this](const Result<>&) { trimming_heap_ = false; });
}

operations::Occupancy Station::occupancy() const {
  const server::Server& server = service_.server();
  const std::vector<v1::RoomSummary> rooms = server.summaries(read_clock());
  // A standing room that nobody plays in is no reason to keep a server.
  const auto in_use = static_cast<std::size_t>(std::ranges::count_if(
      rooms, [](const v1::RoomSummary& room) { return !room.standing() || room.players() > 0; }));
  const std::size_t most = settings_->config.max_rooms;
  return {in_use, most - std::min(most, rooms.size() - in_use), server.draining(), server.drained()};
}

operations::Readings Station::readings() const {
  auto now = operations::Readings::of(service_);
  now.max_rooms = settings_->config.max_rooms;
  now.disk_errors = equipment_.archive.disk_errors();
  const lobby::StoreHealth database = equipment_.store.health();
  now.database_failing = database.failing;
  now.database_dropped_writes = database.dropped_writes;
  now.last_reload_succeeded = last_reload_succeeded_;
  now.certificate_expiry = certificate_expiry_;
  return now;
}

}  // namespace muster::cli::hosting
