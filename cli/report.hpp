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
  // For programs only: what people are told in the verb's own text, or in the failure's words.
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

// Null for an empty text.
Json text_or_null(const std::string& text);

template <class T>
Json value_or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A fault in a content file, a brain or a config.
Json fault_json(const auto& fault, const char* file_key = "file") {
  return {{file_key, fault.file},
          {"line", fault.line == 0 ? Json() : Json(fault.line)},
          {"key", text_or_null(fault.key)},
          {"message", fault.message}};
}

double rounded(double value, int decimals);

// Only the client knows of a brain that was stopped on it.
void note_stop(v1::Standing& standing, const client::PeerReport& client);

}  // namespace muster::cli
