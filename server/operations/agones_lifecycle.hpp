#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/result.hpp"
#include "protocol/time.hpp"
#include "server/log.hpp"

namespace muster::operations {

// What Agones needs to know of a server.
struct Occupancy {
  std::size_t rooms = 0;
  std::size_t max_rooms = 0;
  bool draining = false;
  bool drained = false;
};

// A request to the REST interface of Agones's sidecar.
struct SdkCall {
  enum class Kind { health, look, capacity, count, ready, allocate, shutdown };

  Kind kind;
  std::string_view method;
  std::string path;
  std::string body{};
  // What a counter is set to.
  std::size_t amount = 0;
};

// Decides what to tell Agones next. It owns no socket, and has one call out at a time.
class AgonesLifecycle {
 public:
  static constexpr Duration health_interval = std::chrono::seconds(2);
  static constexpr Duration retry_interval = std::chrono::seconds(1);
  // An allocation adds to the count, for a room that its players may never make.
  static constexpr Duration recount_interval = std::chrono::seconds(60);
  // Agones never scales an Allocated server down, so one that has been empty for this long is Ready again.
  static constexpr Duration empty_time = std::chrono::seconds(60);
  static constexpr const char* drain_label = "muster/drain";

  AgonesLifecycle(std::string counter, server::Log& log) : counter_(std::move(counter)), log_(log) {}

  // None if there is nothing to say now.
  std::optional<SdkCall> next_call(Instant now, const Occupancy& occupancy);
  // With the body of a 200.
  void on_answer(Instant now, const SdkCall& call, const Result<std::string>& answer);

  // True once, when the GameServer has gained the label.
  bool take_drain_request();
  bool shut_down() const { return state_ == State::shut_down; }

 private:
  enum class State { unknown, starting, ready, allocated, shut_down };

  std::optional<SdkCall> state_call(Instant now, const Occupancy& occupancy);
  std::optional<SdkCall> counter_call(Instant now, const Occupancy& occupancy);
  void on_failure(Instant now, const SdkCall& call, const Error& error);
  void read_game_server(Instant now, const std::string& body);
  void enter(Instant now, State state, std::string_view name);

  std::string counter_;
  server::Log& log_;
  State state_ = State::unknown;
  // The sidecar applies a change a little later, and until then shows the old state.
  Instant trust_looks_from_{};
  Instant next_health_{};
  Instant next_look_{};
  Instant next_state_call_{};
  Instant next_counter_call_{};
  Instant next_recount_{};
  Instant empty_since_ = never;
  std::optional<std::size_t> capacity_told_;
  std::optional<std::size_t> count_told_;
  bool labelled_ = false;
  bool drain_requested_ = false;
  // A bit for each kind of call, so that a failure is logged once.
  unsigned failing_ = 0;
};

}  // namespace muster::operations
