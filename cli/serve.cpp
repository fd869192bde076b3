#include <algorithm>
#include <filesystem>

#include "cli/frontline_guide.hpp"
#include "cli/serve_options.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "protocol/files.hpp"
#include "replay/background_writer.hpp"
#include "server/data_directory.hpp"
#include "server/service/console_log.hpp"
#include "server/service/service.hpp"

namespace muster::cli {
namespace {

namespace enet = protocol::enet;

constexpr std::string_view demo_room = "demo";
constexpr std::size_t demo_replays_kept = 10;
constexpr Duration pruning_interval = std::chrono::hours(1);

struct Host {
  server::Service& service;
  server::DataDirectory& archive;
  server::Log& log;
};

// NOLINTBEGIN(misc-no-recursion): a match that opens the next when it ends is not a recursive call.
server::RoomPlan demo_plan(Host host, std::uint64_t seed);

// A client's room may have the name, and the matches that are being resumed matter more.
void open_demo(Host host, std::uint64_t seed) {
  if (const auto opened = host.service.open_room(demo_plan(host, seed)); !opened)
    host.log.warning("demo_ended", {{"reason", opened.error().message}});
}

// Each match has the seed after the last one's.
server::RoomPlan demo_plan(Host host, std::uint64_t seed) {
  server::RoomPlan plan{.name = std::string(demo_room), .standing = true};
  plan.settings.set_map("clash");
  plan.settings.set_seed(seed);
  plan.on_ended = [host, seed](Instant, const server::SealedFrame*) {
    host.archive.keep_latest(demo_room, demo_replays_kept);
    open_demo(host, seed + 1);
  };
  return plan;
}
// NOLINTEND(misc-no-recursion)

// Returns whether the demo is among them.
bool resume_matches(Host host, bool demo_wanted) {
  bool demo_resumed = false;
  for (server::Unfinished& match : host.archive.find_unfinished()) {
    const v1::ReplayHeader& header = match.remains.header;
    const auto& seats = header.launch().settings().seats();
    const bool is_demo = demo_wanted && header.room() == demo_room &&
                         std::ranges::count(seats, protocol::human_player, &v1::SeatSettings::player) == 0;
    const server::RoomPlan plan =
        is_demo ? demo_plan(host, header.launch().settings().seed()) : server::RoomPlan{header.room()};
    const auto resumed = host.service.resume_room(plan, std::move(match));
    if (!resumed)
      host.log.error("match_not_resumed", {{"room", plan.name}, {"reason", resumed.error().message}});
    demo_resumed = demo_resumed || (is_demo && resumed);
  }
  return demo_resumed;
}

replay::Retention retention_of(const ServeOptions& options) {
  replay::Retention retention;
  if (options.keep_replays_days > 0) retention.max_age = std::chrono::days(options.keep_replays_days);
  if (options.keep_replays_mb > 0) retention.max_bytes = std::uint64_t{options.keep_replays_mb} * 1'000'000;
  return retention;
}

server::ServerOptions server_options_of(const ServeOptions& options, server::Archive& archive) {
  server::ServerOptions settings{.speed = options.speed,
                                 .watcher_delay_s = options.watcher_delay_s,
                                 .stand_in_after = std::chrono::seconds(options.stand_in_after_s),
                                 .archive = &archive};
  if (options.stand_in_after_s == 0) settings.stand_in_after.reset();
  for (const std::string& key : options.casters)
    settings.casters.push_back(protocol::Fingerprint::parse(key).value());
  return settings;
}

// Two servers on one directory would both resume its matches, and write to the same replays.
Result<File> claim(const std::filesystem::path& data_dir) {
  if (const auto made = make_directories(data_dir / "replays"); !made) return pass_on(made);
  auto lock = try_lock_file(data_dir / "server.lock");
  if (lock && !*lock)
    return fail("another server is using {}; stop it, or choose another --data-dir", data_dir.string());
  return lock;
}

void announce(const ServeOptions& options, enet::Address address, const protocol::Fingerprint& key,
              const std::string& page_url) {
  const std::string reachable_at =
      address.host == 0 ? fmt::format("127.0.0.1:{}", address.port) : to_text(address);
  const std::string join = fmt::format("{} join {}", options.program, reachable_at);
  std::string text = fmt::format("Muster is ready on {}, key fingerprint {}\n", to_text(address), key.hex());
  if (!page_url.empty())
    text += fmt::format("In a browser:    {}{}\n", page_url, options.demo ? "#/watch/demo" : "");
  if (options.demo) text += fmt::format("Watch the demo:  {} --room demo --watch\n", join);
  text += fmt::format("Start a match:   {} --create --room mine --ai builtin\n", join);
  print(text);
}

Report summary(const server::Service& service) {
  const server::Statistics& statistics = service.statistics();
  Report report;
  report.facts = {{"matches", statistics.matches},
                  {"matches_resumed", statistics.matches_resumed},
                  {"ticks", statistics.ticks},
                  {"desyncs", statistics.desyncs},
                  {"repairs", statistics.repairs},
                  {"reconnects", statistics.reconnects},
                  {"content_files_sent", statistics.content_files_sent},
                  {"orders_refused", statistics.orders_refused},
                  {"datagrams_refused", service.traffic().datagrams_refused},
                  {"packets_forged", statistics.packets_forged},
                  {"packets_replayed", statistics.packets_replayed}};
  report.add_ticking(statistics);
  return report;
}

struct HostedGame {
  frontline::Frontline rules;
  FrontlineGuide guide;
};

struct Ports {
  std::unique_ptr<server::Service> service;
  std::string page_url{};
};

Result<Ports> open_ports(const ServeOptions& options, enet::Address address,
                         const protocol::Identity& identity, const HostedGame& game, server::Archive& archive,
                         server::Log& log) {
  auto listening =
      server::Service::listen({address}, server_options_of(options, archive), identity, game.rules, log);
  if (!listening) return fail("{}; choose another --port or --bind", listening.error().message);
  Ports ports{std::move(*listening)};
  if (options.no_page) return ports;
  const auto url =
      ports.service->serve_page({.bind = options.bind,
                                 .port = ports.service->address().port,
                                 .certificate = options.certificate,
                                 .key = options.certificate_key,
                                 .allowed_origins = options.origins,
                                 .page_dir = options.page_dir},
                                {.replays = std::filesystem::path(options.data_dir) / "replays"}, game.guide);
  if (!url) return pass_on(url);
  ports.page_url = *url;
  return ports;
}

Result<Report> serve(const ServeOptions& options, const protocol::Identity& identity, const HostedGame& game,
                     server::DataDirectory& archive, server::Log& log) {
  const auto address = enet::resolve({options.bind, options.port});
  if (!address) return pass_on(address);
  auto ports = open_ports(options, *address, identity, game, archive, log);
  // A UDP port that is free need not be free for TCP.
  for (int retry = 0; retry < 8 && !ports && options.port == 0; ++retry)
    ports = open_ports(options, *address, identity, game, archive, log);
  if (!ports) return pass_on(ports);
  server::Service& service = *ports->service;
  service.stop_on_signals();
  log.info("listening", {{"address", to_text(service.address())},
                         {"key", identity.fingerprint().hex()},
                         {"data_dir", options.data_dir}});
  const Host host{service, archive, log};
  if (!resume_matches(host, options.demo) && options.demo) open_demo(host, 1);
  service.repeat(pruning_interval, [&archive] { archive.prune(); });
  announce(options, service.address(), identity.fingerprint(), ports->page_url);
  service.run();
  return summary(service);
}

}  // namespace

Result<Report> run(const ServeOptions& options) {
  const std::filesystem::path data_dir = options.data_dir;
  const auto lock = claim(data_dir);
  if (!lock) return pass_on(lock);
  const auto identity = protocol::Identity::load_or_create(data_dir / "server-key.pem");
  if (!identity) return pass_on(identity);
  frontline::ContentLibrary library;
  if (const auto added = library.add_directory(data_dir / "content"); !added) return pass_on(added);
  const HostedGame game{frontline::Frontline(library), FrontlineGuide(library)};

  const auto log = server::make_console_log(options.log_level);
  std::optional<replay::BackgroundWriter> disk(std::in_place);
  server::DataDirectory archive(data_dir, retention_of(options), *disk, *log);
  auto report = serve(options, *identity, game, archive, *log);
  disk.reset();  // Waits for the last write.
  return report;
}

}  // namespace muster::cli
