#include <atomic>
#include <thread>
#include <vector>

#include "cli/connect.hpp"
#include "cli/match/fault_proxy.hpp"
#include "cli/match/local_match.hpp"
#include "cli/match/options.hpp"
#include "cli/terminal.hpp"
#include "protocol/text.hpp"
#include "replay/background_writer.hpp"
#include "replay/file_sink.hpp"
#include "server/service/console_log.hpp"
#include "server/service/service.hpp"
#include "server/single_match_archive.hpp"

namespace muster::cli {
namespace {

namespace enet = protocol::enet;
using namespace std::chrono_literals;

struct ClientPlan {
  std::string name;
  muster_feed feed{};
  std::optional<std::uint32_t> seat{};
  std::optional<std::string> computer{};
  std::optional<Tick> corrupt_at{};
};

bool is_watcher(const ClientPlan& plan) {
  return !plan.seat;
}

// The players, then a watching peer that checks its rounds against the records, then the other watchers. The
// checker is not a player so that the players' traffic is a real player's. Behind a delay it would only
// prolong the run, and is left out unless nothing else would cross the network.
std::vector<ClientPlan> plan_clients(const LoopbackOptions& options, const LocalMatch& local) {
  std::vector<ClientPlan> clients;
  for (std::uint32_t seat = 0; seat < options.match.seats.size(); ++seat) {
    const SeatFlag& flag = options.match.seats[seat];
    if (flag.player == protocol::human_player)
      clients.push_back({fmt::format("peer-{}", seat), options.feed, seat, local.peers[seat]});
  }
  const bool delayed = options.match.enforce_fog || options.match.watcher_delay_s > 0;
  if (clients.empty() || !delayed) clients.push_back({"checker", MUSTER_FEED_LOCKSTEP_WITH_ROUNDS});
  for (std::uint32_t watcher = 0; watcher < options.watchers; ++watcher) {
    clients.push_back(
        {fmt::format("watcher-{}", watcher), watcher % 2 == 0 ? MUSTER_FEED_RECORDS : MUSTER_FEED_LOCKSTEP});
  }
  clients.front().corrupt_at = options.corrupt_at;
  return clients;
}

struct Shared {
  std::atomic<Tick> tick = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<bool> failed = false;
};

client::PeerReport follow(const ClientPlan& plan, const std::string& address, const protocol::Game& game,
                          Shared& shared) {
  muster_config config{};
  config.server = address.c_str();
  config.name = plan.name.c_str();
  config.role = plan.seat ? MUSTER_ROLE_GIVEN_SEAT : MUSTER_ROLE_WATCHER;
  config.seat = plan.seat.value_or(0);
  config.feed = plan.feed;
  auto client = connect(config, game);
  if (!client) return {.failure = client.error()};

  client::PeerOptions options{.computer = plan.computer, .corrupt_at = plan.corrupt_at};
  options.on_log = [&plan](const protocol::LogLine& line) {
    if (line.kind == protocol::LogLine::Kind::stop)
      tell(fmt::format("tick {} {}: {}", line.tick, plan.name, line.text));
  };
  client::Peer peer(std::move(*client), game, std::move(options));
  while (!peer.finished()) {
    // The others would wait for a failed one's seat for ever.
    if (shared.failed) peer.leave();
    peer.pump(100ms);
    shared.tick = peer.report().tick;
  }
  return peer.report();
}

// Each client has a thread, as it would have a process.
std::vector<client::PeerReport> run_clients(const std::vector<ClientPlan>& plans, const std::string& address,
                                            const protocol::Game& game, server::Service& service) {
  std::vector<client::PeerReport> reports(plans.size());
  Shared shared;
  std::vector<std::jthread> threads;
  threads.reserve(plans.size());
  for (std::size_t index = 0; index < plans.size(); ++index) {
    threads.emplace_back([&, index] {
      reports[index] = follow(plans[index], address, game, shared);
      if (reports[index].failure) shared.failed = true;
      ++shared.finished;
    });
  }
  ProgressLine progress;
  for (; shared.finished < plans.size(); std::this_thread::sleep_for(20ms)) {
    if (interrupted()) service.stop();
    if (progress.due()) progress.show(shared.tick);
  }
  threads.clear();
  return reports;
}

Result<> check_in_step(const std::vector<ClientPlan>& plans, const std::vector<client::PeerReport>& reports,
                       const server::SealedFrame& last) {
  if (interrupted()) return fail("interrupted");
  for (std::size_t index = 0; index < plans.size(); ++index) {
    if (reports[index].failure) return fail("{}: {}", plans[index].name, reports[index].failure->message);
  }
  for (std::size_t index = 0; index < plans.size(); ++index) {
    const client::PeerReport& client = reports[index];
    const std::string& name = plans[index].name;
    if (client.tick != last.tick)
      return fail("{} ended at tick {}, and the server at {}", name, client.tick, last.tick);
    if (!client.in_step || (client.checksum && client.checksum != Checksum{last.frame.checksum()}))
      return fail("{} ended out of step with the server, at tick {}", name, client.tick);
    if (client.round_mismatches > 0)
      return fail("{}'s rounds differ from the records {}", name, client.first_round_mismatch);
  }
  return {};
}

Result<Report> play(const LoopbackOptions& options, const LocalMatch& local, server::Archive& archive,
                    server::Log& log) {
  const auto loopback = enet::resolve({"127.0.0.1", 0});
  if (!loopback) return pass_on(loopback);
  const auto listening = server::Service::listen({*loopback}, {.speed = options.speed, .archive = &archive},
                                                 protocol::Identity::generate(), *local.game, log);
  if (!listening) return pass_on(listening);
  server::Service& service = **listening;
  const auto proxy = FaultProxy::start(service.address(), options.faults, options.match.seed);
  if (!proxy) return pass_on(proxy);

  const std::vector<ClientPlan> plans = plan_clients(options, local);
  server::SealedFrame last;
  const auto opened = service.open_room({
      .name = "loopback",
      .settings = local.launch.settings(),
      .tick_limit = options.ticks,
      .awaited_watchers = static_cast<std::size_t>(std::ranges::count_if(plans, is_watcher)),
      .standing = true,
      .on_ended = [&last](Instant, const server::SealedFrame* sealed) { last = *sealed; },
  });
  if (!opened) return pass_on(opened);

  std::thread network([&service] { service.run(); });
  const auto clients = run_clients(plans, to_text((*proxy)->address()), *local.game, service);
  service.stop();
  network.join();

  v1::MatchSettings settings = local.launch.settings();
  for (const ClientPlan& plan : plans) {
    if (plan.computer)
      settings.mutable_seats(static_cast<int>(*plan.seat))->set_player("peer:" + *plan.computer);
  }
  Report report;
  if (last.frame.has_ending()) {
    report.add_position(last.tick, Checksum{last.frame.checksum()});
    report.add_ending(last.frame.ending());
    v1::Standing standing = last.frame.ending().standing();
    for (const client::PeerReport& client : clients) note_stop(standing, client);
    report.add_match(settings, standing);
  }
  report.facts["clients"] = clients.size();
  report.add_clients(clients);
  if (const auto viewer = std::ranges::find(clients, MUSTER_FEED_RECORDS, &client::PeerReport::feed);
      viewer != clients.end())
    report.add_checksum("view_checksum", viewer->view_checksum);
  report.facts["datagrams_dropped"] = (*proxy)->datagrams_dropped();
  report.add_ticking(service.statistics());
  if (const auto in_step = check_in_step(plans, clients, last); !in_step) report.failure = in_step.error();
  return report;
}

}  // namespace

Result<Report> run(const LoopbackOptions& options) {
  catch_interrupts();
  const auto local = prepare_local_match(options.match);
  if (!local) return pass_on(local);

  auto file = options.record ? replay::create_file(*options.record) : nullptr;
  if (!file) return pass_on(file);
  const auto log = server::make_console_log(options.log_level);
  std::optional<replay::BackgroundWriter> disk(std::in_place);
  server::SingleMatchArchive archive(std::move(*file), options.desync_dir, *disk, *log);
  auto report = play(options, *local, archive, *log);
  disk.reset();  // Waits for the last write.
  if (!report) return report;
  if (!report->failure) report->failure = archive.failure();
  if (!archive.reports().empty()) {
    const auto& lines = archive.reports().front().differences();
    report->facts["differences"] = std::vector<std::string>(lines.begin(), lines.end());
  }
  return report;
}

}  // namespace muster::cli
