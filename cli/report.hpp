#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "client-lib/peer.hpp"
#include "protocol/histogram.hpp"
#include "protocol/result.hpp"
#include "server/context.hpp"

namespace muster::cli {

using Json = nlohmann::ordered_json;

// What a verb found: one set of facts, printed as a table for people or as JSON for programs.
struct Report {
  Json facts = Json::object();
  // For programs only: what people are told in the failure's words.
  Json details = Json::object();
  // A verb may fail and still have facts to show.
  std::optional<Error> failure{};

  void add_position(Tick tick, Checksum checksum);
  void add_checksum(const char* key, std::optional<Checksum> checksum);
  void add_ending(const std::optional<v1::Ending>& ending);
  void add_match(const v1::MatchSettings& settings, const v1::Standing& standing);
  void add_clients(std::span<const client::PeerReport> clients);
  void add_ticking(const server::Statistics& statistics);
  void add_times(const char* key, const Histogram& times);

  std::string as_table() const;
  std::string as_json() const;
};

// Settings leave the server's own game unnamed.
std::string game_id(std::string_view in_settings);

// Only the client knows of a brain that was stopped on it.
void note_stop(v1::Standing& standing, const client::PeerReport& client);

}  // namespace muster::cli
