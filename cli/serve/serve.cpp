#include <filesystem>

#include <fmt/format.h>

#include "cli/page/frontline_guide.hpp"
#include "cli/serve/admin_desk.hpp"
#include "cli/serve/options.hpp"
#include "cli/serve/station.hpp"
#include "cli/terminal.hpp"
#include "protocol/files.hpp"
#include "replay/background_writer.hpp"
#include "server/operations/descriptor.hpp"

namespace muster::cli {
namespace hosting {
namespace {

namespace enet = protocol::enet;

Report verdict_on(const Provisions& provisions) {
  for (const std::string& doubt : provisions.settings.doubts) tell("muster: " + doubt);
  Report report;
  report.details["faults"] = Json::array();
  for (const Fault& fault : provisions.faults.all())
    report.details["faults"].push_back(fault_json(fault, "source"));
  if (!provisions.flawless()) {
    report.failure = Error{"the settings cannot be used:\n" + provisions.complaints()};
    return report;
  }
  // What is not at its default, and who says so.
  report.facts["valid"] = true;
  report.facts["standing_rooms"] = provisions.settings.config.rooms.size();
  for (const Setting& setting : settings()) {
    const Written& chosen = provisions.settings.values.at(setting.key);
    if (chosen.place.source.empty() || chosen.place.source == setting.key) continue;
    const Place& place = chosen.place;
    report.facts["settings"].push_back(
        {{"key", setting.key},
         {"value", setting.key == "password" ? "(hidden)" : fmt::to_string(fmt::join(chosen.words, ","))},
         {"from", place.line == 0 ? place.source : fmt::format("{}:{}", place.source, place.line)}});
  }
  return report;
}

// Two servers on one directory would both resume its matches, and write to the same replays.
Result<File> claim(const std::filesystem::path& data_dir) {
  if (const auto made = make_directories(data_dir / "replays"); !made) return pass_on(made);
  auto lock = try_lock_file(data_dir / lock_name);
  if (lock && !*lock)
    return fail("another server is using {}; stop it, or choose another --data-dir", data_dir.string());
  return lock;
}

Result<std::unique_ptr<lobby::Store>> open_store(const std::filesystem::path& data_dir, server::Log& log) {
  const auto on_trouble = [&log](const std::optional<Error>& cause) {
    cause ? log.error("database_failing", {{"reason", cause->message}}) : log.info("database_restored", {});
  };
  return lobby::Store::open(data_dir / database_name, {.on_trouble = on_trouble});
}

// All that the ports need.
struct Backing {
  const Config& config;
  const protocol::Identity& identity;
  const protocol::Game& game;
  const std::vector<std::shared_ptr<const protocol::Game>>& modules;
  const web::GameGuide& guide;
  server::Archive& archive;
  lobby::Registry& registry;
  server::Log& log;
};

struct Ports {
  std::unique_ptr<server::Service> service;
  std::string page_url{};
};

Result<Ports> try_ports(const Backing& backing, enet::Address address) {
  const Config& config = backing.config;
  server::ServerOptions options = config.server_options();
  options.archive = &backing.archive;
  options.modules = backing.modules;
  options.registry = &backing.registry;
  auto listening = server::Service::listen({.address = address,
                                            .max_links = config.max_clients,
                                            .max_links_per_address = config.max_clients_per_address,
                                            .handshakes_per_s = config.handshakes_per_s},
                                           std::move(options), backing.identity, backing.game, backing.log);
  if (!listening) return fail("{}; choose another --port or --bind", listening.error().message);
  Ports ports{std::move(*listening)};
  if (config.query) ports.service->answer_queries();
  if (!config.page) return ports;
  web::HttpOptions http = config.http_options();
  http.port = ports.service->address().port;
  const auto url = ports.service->serve_page(
      http, {.replays = std::filesystem::path(config.data_dir) / "replays"}, backing.guide);
  if (!url) return pass_on(url);
  ports.page_url = *url;
  return ports;
}

Result<Ports> open_ports(const Backing& backing) {
  const auto address = enet::resolve({backing.config.bind, backing.config.port});
  if (!address) return pass_on(address);
  auto ports = try_ports(backing, *address);
  // A UDP port that is free need not be free for TCP.
  for (int retry = 0; retry < 8 && !ports && backing.config.port == 0; ++retry)
    ports = try_ports(backing, *address);
  return ports;
}

// The start of the ready line is for programs too.
std::string greeting(const std::string& program, const Backing& backing, const Ports& ports,
                     const std::string& metrics_url) {
  const enet::Address address = ports.service->address();
  const std::string join =
      fmt::format("{} join {}", program,
                  address.host == 0 ? fmt::format("127.0.0.1:{}", address.port) : to_text(address));
  const bool demo = backing.config.demo;
  std::string text = fmt::format("Muster is ready on {}, key fingerprint {}\n", to_text(address),
                                 backing.identity.fingerprint().hex());
  if (!ports.page_url.empty())
    text += fmt::format("In a browser:    {}{}\n", ports.page_url, demo ? "#/watch/demo" : "");
  if (!metrics_url.empty()) text += fmt::format("Metrics:         {}\n", metrics_url);
  if (demo) text += fmt::format("Watch the demo:  {} --room demo --watch\n", join);
  return text + fmt::format("Start a match:   {} --create --room mine --ai builtin\n", join);
}

Report summary_of(const server::Service& service) {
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

Result<Report> keep_station(const std::string& program, const Equipment& equipment,
                            const Provisions& provisions, const Backing& backing, const Ports& ports) {
  const Config& config = backing.config;
  server::Service& service = equipment.service;
  Station station(equipment, provisions);
  const auto metrics_url =
      config.metrics_port ? station.monitor().listen(config.metrics_bind, *config.metrics_port) : "";
  if (!metrics_url)
    return fail("{}; choose another --metrics-port or --metrics-bind", metrics_url.error().message);

  const std::string address = to_text(service.address());
  const std::string key = backing.identity.fingerprint().hex();
  AdminDesk desk(station,
                 {{"address", address}, {"key", key}, {"pid", ::getpid()}, {"data_dir", config.data_dir}});
  const auto admin = operations::AdminSocket::listen(
      service.io(), config.data_dir,
      [&desk](const Json& request, const AdminDesk::Answer& answer) { desk.handle(request, answer); });
  // Some shared folders cannot hold a socket, which is no reason to host nothing.
  if (!admin) equipment.log.error("admin_unavailable", {{"reason", admin.error().message}});

  equipment.log.info("listening", {{"address", address}, {"key", key}, {"data_dir", config.data_dir}});
  station.start();
  print(greeting(program, backing, ports, *metrics_url));
  service.run();
  return summary_of(service);
}

Result<Report> host(const ServeOptions& options, const operations::Environment& environment,
                    const Provisions& provisions) {
  const Config& config = provisions.settings.config;
  const std::filesystem::path data_dir = config.data_dir;
  const auto lock = claim(data_dir);
  if (!lock) return pass_on(lock);
  const auto identity = protocol::Identity::load_or_create(data_dir / "server-key.pem");
  if (!identity) return pass_on(identity);
  // Each browser and each match takes one.
  operations::allow_many_descriptors();
  frontline::Frontline game(provisions.library, provisions.brains);
  const FrontlineGuide guide(game);

  const auto log = server::make_console_log(config.log_level, config.log_format);
  for (const std::string& doubt : provisions.settings.doubts)
    log->warning("variable_ignored", {{"reason", doubt}});
  for (const Error& error : provisions.unusable)
    log->warning("content_unusable", {{"reason", error.message}});
  for (const auto& module : provisions.modules)
    log->info("module_loaded",
              {{"game", std::string(module->id())}, {"rules_version", module->rules_version()}});

  // They end in the opposite order: the service, then the store, whose last writes release matches, then the
  // disk, which waits for its last write, and only then the archive.
  std::optional<server::DataDirectory> archive;
  replay::BackgroundWriter disk;
  archive.emplace(data_dir, config.retention(), disk, *log);
  const auto store = open_store(data_dir, *log);
  if (!store) return pass_on(store);
  const Backing backing{config, *identity, game, provisions.modules, guide, *archive, **store, *log};
  const auto ports = open_ports(backing);
  if (!ports) return pass_on(ports);
  return keep_station(options.program,
                      {options.sources, environment, game, *log, *archive, **store, *ports->service},
                      provisions, backing, *ports);
}

}  // namespace
}  // namespace hosting

Result<Report> run(const ServeOptions& options) {
  if (options.print_config) {
    if (!print(hosting::sample_config())) return fail("cannot write to standard output");
    return Report{};
  }
  const operations::Environment environment = operations::read_environment();
  const auto provisions = hosting::Provisions::gather(options.sources, environment);
  if (options.check || !provisions.faults.empty()) return hosting::verdict_on(provisions);
  return hosting::host(options, environment, provisions);
}

}  // namespace muster::cli
