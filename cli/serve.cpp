#include <filesystem>

#include "cli/recording.hpp"
#include "cli/terminal.hpp"
#include "cli/verbs.hpp"
#include "games/frontline/game.hpp"
#include "protocol/files.hpp"
#include "server/console_log.hpp"
#include "server/service.hpp"

namespace muster::cli {
namespace {

namespace enet = protocol::enet;

// Each match has the seed after the last one's.
Result<> open_demo(server::Service& service, server::Log& log, std::uint64_t seed) {
  server::RoomPlan plan{.name = "demo", .settings = {}, .standing = true};
  plan.settings.set_seed(seed);
  plan.on_ended = [&service, &log, seed](Instant, const server::SealedFrame& last) {
    if (last.frame.ending().reason() == v1::Ending::REASON_STOPPED) return;
    if (const auto opened = open_demo(service, log, seed + 1); !opened) {
      log.warning("demo_ended", {{"reason", opened.error().message}});
    }
  };
  return service.open_room(std::move(plan));
}

void announce(const ServeOptions& options, enet::Address address, const protocol::Fingerprint& key) {
  const std::string reachable_at =
      address.host == 0 ? fmt::format("127.0.0.1:{}", address.port) : to_text(address);
  const std::string join = fmt::format("{} join {}", options.program, reachable_at);
  std::string text = fmt::format("Muster is ready on {}, key fingerprint {}\n", to_text(address), key.hex());
  if (options.demo) text += fmt::format("Watch the demo:  {} --room demo --watch\n", join);
  text += fmt::format("Start a match:   {} --create --room mine --ai builtin\n", join);
  print(text);
}

Report summary(const server::Service& service) {
  const server::Statistics& statistics = service.statistics();
  Report report;
  report.facts = {{"matches", statistics.matches},
                  {"ticks", statistics.ticks},
                  {"desyncs", statistics.desyncs},
                  {"repairs", statistics.repairs},
                  {"content_files_sent", statistics.content_files_sent},
                  {"orders_refused", statistics.orders_refused},
                  {"datagrams_refused", service.traffic().datagrams_refused},
                  {"packets_forged", statistics.packets_forged},
                  {"packets_replayed", statistics.packets_replayed}};
  report.add_ticking(statistics);
  return report;
}

}  // namespace

Result<Report> run(const ServeOptions& options) {
  const std::filesystem::path data_dir = options.data_dir;
  const auto address = enet::resolve({options.bind, options.port});
  if (!address) return pass_on(address);
  if (const auto made = make_directories(data_dir / "replays"); !made) return pass_on(made);
  const auto identity = protocol::Identity::load_or_create(data_dir / "server-key.pem");
  if (!identity) return pass_on(identity);
  frontline::ContentLibrary library;
  if (const auto added = library.add_directory(data_dir / "content"); !added) return pass_on(added);
  const frontline::Frontline game(std::move(library));

  const auto log = server::make_console_log(options.log_level);
  replay::BackgroundWriter disk;
  const server::ServerOptions settings{.speed = options.speed,
                                       .recorder = record_to_directory(data_dir / "replays", disk, *log)};
  const auto listening = server::Service::listen({*address}, settings, *identity, game, *log);
  if (!listening) return fail("{}; choose another --port or --bind", listening.error().message);
  server::Service& service = **listening;
  service.stop_on_signals();
  log->info("listening", {{"address", to_text(service.address())},
                          {"key", identity->fingerprint().hex()},
                          {"data_dir", options.data_dir}});
  if (options.demo) {
    if (const auto opened = open_demo(service, *log, 1); !opened) return pass_on(opened);
  }
  announce(options, service.address(), identity->fingerprint());
  service.run();
  return summary(service);
}

}  // namespace muster::cli
