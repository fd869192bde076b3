// The verbs that look before joining: rooms, servers and key.
#include <future>
#include <memory>
#include <span>
#include <utility>

#include <muster_lobby.h>

#include "cli/lobby/browse_options.hpp"
#include "cli/lobby/lobby_text.hpp"
#include "cli/lobby/server_visit.hpp"

namespace muster::cli {
namespace {

Json facts_of(const muster_server_info& server) {
  return {{"name", server.name},
          {"release", server.release},
          {"game", server.game},
          {"rules_version", server.rules_version},
          {"protocol_version", server.protocol_version},
          {"has_password", server.has_password != 0},
          {"rooms", server.rooms},
          {"players", server.players},
          {"watchers", server.watchers},
          {"accepts_rooms", server.accepts_rooms != 0}};
}

Json facts_of(const muster_room_summary& room) {
  return {{"name", room.name},
          {"match_id", room.match_id},
          {"phase", phase_name(room.phase)},
          {"game", game_id(room.game)},
          {"map", room.map},
          {"mission", room.mission},
          {"has_career", room.has_career != 0},
          {"rules", room.rules},
          {"seats", room.seats},
          {"open_seats", room.open_seats},
          {"players", room.players},
          {"watchers", room.watchers},
          {"has_password", room.has_password != 0},
          {"standing", room.standing != 0}};
}

Json facts_of(const muster_content& content) {
  Json facts{{"name", content.name}, {"description", content.description}};
  if (content.seats > 0) facts["seats"] = content.seats;
  return facts;
}

Json facts_of(const muster_computer& computer) {
  return {{"player", computer.player}, {"name", computer.name},
          {"level", computer.level},   {"version", computer.version},
          {"digest", computer.digest}, {"full_awareness", computer.full_awareness != 0}};
}

Json facts_of(const muster_mission& mission) {
  return {{"name", mission.name},
          {"title", mission.title},
          {"description", mission.description},
          {"players", mission.players}};
}

Json facts_of(const muster_campaign& campaign) {
  return {{"name", campaign.name},
          {"title", campaign.title},
          {"description", campaign.description},
          {"players", campaign.players},
          {"battle_sets",
           std::vector<std::string>(campaign.battle_sets, campaign.battle_sets + campaign.battle_set_count)}};
}

template <class Item>
Json facts_of_each(const Item* const* items, std::size_t count) {
  Json all = Json::array();
  for (const Item* item : std::span(items, count)) all.push_back(facts_of(*item));
  return all;
}

Json facts_of(const muster_directory& directory) {
  return {{"server", facts_of(*directory.server)},
          {"may_create", directory.may_create != 0},
          {"rooms", facts_of_each(directory.rooms, directory.room_count)},
          {"maps", facts_of_each(directory.maps, directory.map_count)},
          {"rules", facts_of_each(directory.rules, directory.rules_count)},
          {"computers", facts_of_each(directory.computers, directory.computer_count)},
          {"missions", facts_of_each(directory.missions, directory.mission_count)},
          {"campaigns", facts_of_each(directory.campaigns, directory.campaign_count)}};
}

using SearchHandle = std::unique_ptr<muster_search, decltype(&muster_search_close)>;

// Null for the local network.
Result<SearchHandle> search_at(const char* server, const ServersOptions& options) {
  const muster_query query{sizeof(muster_query), server, options.port, options.broadcast ? 1 : 0,
                           options.wait_ms};
  muster_search* done = nullptr;
  const muster_status status = muster_search_run(&query, &done);
  SearchHandle search(done, &muster_search_close);
  if (status != MUSTER_OK) return fail("{}", muster_search_error(done));
  return search;
}

Json facts_of(const muster_found& found) {
  return {{"address", found.address},
          {"ping_ms", found.ping_ms},
          {"server", facts_of(*found.directory->server)},
          {"rooms", facts_of_each(found.directory->rooms, found.directory->room_count)}};
}

std::vector<std::string> row_of(const muster_found& found) {
  const muster_server_info& server = *found.directory->server;
  const std::string_view comma = server.has_password != 0 && server.accepts_rooms == 0 ? ", " : "";
  return {found.address,
          server.name,
          server.game,
          server.release,
          fmt::format("{} ms", found.ping_ms),
          std::to_string(server.rooms),
          std::to_string(server.players),
          std::to_string(server.watchers),
          fmt::format("{}{}{}", server.has_password != 0 ? "password" : "", comma,
                      server.accepts_rooms == 0 ? "no new rooms" : "")};
}

}  // namespace

Result<Report> run(const ServersOptions& options) {
  std::vector<std::future<Result<SearchHandle>>> searches;
  searches.reserve(options.hosts.size());
  for (const std::string& host : options.hosts)
    searches.push_back(std::async(std::launch::async, search_at, host.c_str(), options));
  if (searches.empty()) searches.push_back(std::async(std::launch::deferred, search_at, nullptr, options));

  Json servers = Json::array();
  std::vector<std::vector<std::string>> rows{
      {"ADDRESS", "NAME", "GAME", "RELEASE", "PING", "ROOMS", "PLAYERS", "WATCHERS"}};
  std::string failures;
  for (auto& running : searches) {
    const Result<SearchHandle> search = running.get();
    if (!search) failures += (failures.empty() ? "" : "\n") + search.error().message;
    for (std::size_t index = 0; search && muster_search_found(search->get(), index) != nullptr; ++index) {
      const muster_found& found = *muster_search_found(search->get(), index);
      servers.push_back(facts_of(found));
      rows.push_back(row_of(found));
    }
  }
  const std::string none = failures.empty() ? "No server answered.\n" : "";
  auto report =
      report_either(options.json, {{"servers", servers}}, servers.empty() ? none : in_columns(rows));
  if (report && !failures.empty()) report->failure = Error{failures};
  return report;
}

Result<Report> run(const RoomsOptions& options) {
  auto visit = ServerVisit::open(options);
  if (!visit) return pass_on(visit);
  return visit->ask(muster_client_list).and_then([&](const muster_answer* answer) {
    return report_either(options.json, facts_of(*answer->directory), directory_text(*answer->directory));
  });
}

Result<Report> run(const KeyOptions& options) {
  return player_key(options.data_dir).and_then([&](const std::string& key) {
    return report_either(options.json, {{"key", key}}, key + "\n");
  });
}

}  // namespace muster::cli
