#include "cli/serve/provisions.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "cli/serve/demo.hpp"
#include "games/frontline/campaign/campaigns.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "games/module/game.hpp"
#include "protocol/text.hpp"

namespace muster::cli::hosting {
namespace {

using frontline::ContentKind;

void blame(Provisions& found, const std::string& key, std::string message) {
  found.faults.add(found.settings.values.at(key).place.fault(std::move(message)));
}

void read_secrets(Provisions& found) {
  Config& config = found.settings.config;
  if (!config.password_file.empty()) {
    const auto password = read_password_file(config.password_file);
    if (!password) blame(found, "password_file", password.error().message);
    config.password = password.value_or("");
    found.settings.values.at("password").words = {config.password};
  }
  if (config.certificate.empty() != config.certificate_key.empty()) {
    const bool lacks_key = config.certificate_key.empty();
    blame(found, lacks_key ? "certificate" : "certificate_key",
          fmt::format("needs {} too", lacks_key ? "certificate_key" : "certificate"));
  } else if (config.page && !config.certificate.empty()) {
    if (const auto expiry = web::inspect_certificate(config.certificate, config.certificate_key)) {
      found.certificate_expiry = *expiry;
    } else {
      blame(found, "certificate", expiry.error().message);
    }
  }
}

void check_ports(Provisions& found, const operations::Environment& environment) {
  const Config& config = found.settings.config;
  if (config.bind.find(':') != std::string::npos)
    blame(found, "bind", "must be IPv4; with 0.0.0.0 the page listens on IPv6 too");
  if (config.page && config.port != 0 && config.metrics_port == config.port)
    blame(found, "metrics_port", "is the page's port; choose another");
  if (!config.agones) return;
  found.agones_port =
      parse_number<std::uint16_t>(operations::value_in(environment, "AGONES_SDK_HTTP_PORT")).value_or(0);
  if (found.agones_port == 0)
    blame(found, "agones",
          "needs the sidecar's port in AGONES_SDK_HTTP_PORT, which Agones sets in a GameServer");
}

// What is in the library and not in the catalog cannot be played, and preparing a match says why.
void check_content(Provisions& found, const protocol::Game& game) {
  const v1::Catalog catalog = game.catalog();
  const auto explain = [&](ContentKind kind, const auto& playable, const auto field) {
    for (const std::string& name : found.library.names(kind)) {
      if (std::ranges::any_of(playable, [&](const auto& entry) { return entry.name() == name; })) continue;
      v1::MatchSettings settings;
      *(settings.*field)() = name;
      if (const auto launch = game.prepare(settings); !launch) found.unusable.push_back(launch.error());
    }
  };
  explain(ContentKind::rules, catalog.rules(), &v1::MatchSettings::mutable_rules);
  explain(ContentKind::map, catalog.maps(), &v1::MatchSettings::mutable_map);
  explain(ContentKind::mission, catalog.missions(), &v1::MatchSettings::mutable_mission);
  v1::Catalog campaigns;
  for (const auto& [name, error] : frontline::campaign::list_campaigns(found.library, campaigns))
    found.unusable.push_back(error);
}

void check_rooms(Provisions& found, const protocol::Game& game) {
  const Config& config = found.settings.config;
  if (config.rooms.size() + (config.demo ? 1 : 0) > config.max_rooms)
    blame(found, "max_rooms", "is less than the number of standing rooms");
  for (std::size_t index = 0; index < config.rooms.size(); ++index) {
    const Place& place = found.settings.room_places[index];
    if (config.demo && lower_case(config.rooms[index].name) == Demo::room)
      found.faults.add(place.fault("has the demo's name; choose another"));
    if (const auto launch = game.prepare(config.rooms[index].settings); !launch)
      found.faults.add(place.fault(launch.error().message));
  }
}

void read_content(Provisions& found) {
  const std::filesystem::path data_dir = found.settings.config.data_dir;
  if (const auto added = found.library.add_directory(data_dir / "content"); !added)
    found.unusable.push_back(added.error());
  const auto brains = std::make_shared<frontline::BrainLibrary>();
  for (Error& left_out : brains->add_directory(data_dir / "brains"))
    found.unusable.push_back(std::move(left_out));
  found.brains = brains;
  const frontline::Frontline game(found.library, found.brains);
  if (std::error_code unknown; std::filesystem::exists(data_dir / "content", unknown))
    check_content(found, game);
  check_rooms(found, game);
}

// A server that started without one would relay its game, and end the matches that it should resume.
void load_modules(Provisions& found) {
  std::vector<std::string> ids{std::string(frontline::Frontline().id())};
  for (const std::string& file : found.settings.config.modules) {
    auto module = module::Module::open(file);
    if (!module) {
      blame(found, "modules", module.error().message);
    } else if (std::ranges::count(ids, (*module)->game()) > 0) {
      blame(found, "modules",
            fmt::format("{} is of the game '{}', which the server has already", printable(file),
                        (*module)->game()));
    } else {
      ids.emplace_back((*module)->game());
      found.modules.push_back(std::make_shared<module::ModuleGame>(std::move(*module)));
    }
  }
}

}  // namespace

Provisions Provisions::gather(const Sources& sources, const operations::Environment& environment,
                              const ChosenSettings* running) {
  Provisions found;
  found.settings = ChosenSettings::from(sources, environment, found.faults);
  if (running != nullptr) found.need_restart = found.settings.keep_fixed(*running);
  read_secrets(found);
  check_ports(found, environment);
  read_content(found);
  if (running == nullptr) load_modules(found);
  return found;
}

std::string Provisions::complaints() const {
  const auto verdict = faults.verdict();
  std::string lines = verdict ? "" : verdict.error().message;
  for (const Error& error : unusable) lines.append(lines.empty() ? "" : "\n").append(error.message);
  return lines;
}

}  // namespace muster::cli::hosting
