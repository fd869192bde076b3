#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <muster.hpp>

#include "tests/support/harness.hpp"

namespace muster::test {

// A game in which every byte of every input counts.
struct Tally {
  std::uint64_t tick = 0;
  std::uint64_t sum = 0;
};

// What the copies of the game agree on.
struct TallyTerms {
  std::uint32_t tick_us = 16'000;
  Tick length = 100'000;
  std::size_t players = 1;
  bool input_every_tick = true;
  const char* game = "tally";
  std::uint32_t rules_version = 1;
  std::string content_hash = "abc";
};

// The main loop of docs/client-loop.md, on the C++ wrapper. It plays a server's match or a replay alike.
class GameLoop {
 public:
  GameLoop(Client opened, Tick length) : client(std::move(opened)), length_(length) {}

  void turn();

  Client client;
  Tally game;
  bool paces = true;
  bool frozen = false;
  std::optional<Tick> goes_wrong_at;
  std::optional<Tick> cannot_load;

  std::vector<std::uint64_t> sums;  // By tick.
  std::uint32_t frames_in_turn = 0;
  muster_pace pace{};
  std::vector<std::string> story;  // Of launches, snapshots, desyncs and chat.
  std::optional<muster_ended> ended;
  std::string outcome;
  std::optional<muster_close_reason> closed;
  std::string close_text;

 private:
  void handle(const muster_event& event);
  void load(const muster_snapshot& snapshot);
  void run(const muster_frame& frame);

  Tick length_;
};

// A relaying server and its game's copies, on the harness's clock.
class LoopRig {
 public:
  static constexpr Duration turn_time = std::chrono::milliseconds(8);

  explicit LoopRig(TallyTerms agreed = {});

  GameLoop& join(muster_role role = MUSTER_ROLE_PLAYER);
  // Fills the seats, and runs until the clock does. Returns the first player.
  GameLoop& start();
  // Throws ClientError if the file does not open.
  GameLoop& play_back(const std::string& path);

  void run_for(Duration time);
  void run_until(const std::function<bool()>& done);
  std::string replay_path() const { return harness.replay_path("field"); }

  TallyTerms terms;
  Harness harness;
  std::list<GameLoop> loops;

 private:
  GameLoop& open(muster_config config);
};

}  // namespace muster::test
