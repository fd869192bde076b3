#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <muster.h>

#include "tests/support/harness.hpp"

namespace muster::test {

// A game as C would have it: one struct, saved by copying its bytes. Every byte of every order counts.
struct Rovers {
  std::uint64_t mix = 0;
  std::uint32_t tick = 0;
  std::uint32_t length = 0;  // It is decided on this tick.
  std::array<std::uint32_t, 4> x{};
  // Outside the checksum, as padding and pointers are.
  std::uint64_t junk = 0;

  void step(std::span<const protocol::OrderView> orders);
  std::uint64_t checksum() const;
  std::string dump() const;
};

struct RoverPlan {
  std::string name{};
  std::string room = "field";
  bool watches = false;
  // With seats, it makes the room.
  std::size_t seats = 0;
  std::uint32_t length = 600;
  std::uint32_t tick_us = 16'667;
  std::uint32_t watcher_delay_s = 0;
  bool input_every_tick = true;
  bool snapshots = true;
  std::size_t input_bytes = 1;

  std::string game = "rovers";
  std::uint32_t version = 1;
  std::string content_hash = "abc";
  std::string seat_data{};
  // In place of the server.
  std::string replay{};
  bool keeps_junk = false;
};

// A patched game's main loop round the real client library.
class RoverCopy {
 public:
  RoverCopy(Harness& harness, RoverPlan wanted);

  void turn();
  bool finished() const { return ended || closed; }

  RoverPlan plan;
  client::ClientHandle client;
  Station station;
  LinkId link{};
  Rovers game;

  bool frozen = false;
  bool reports = true;
  bool saves_rubbish = false;
  std::optional<std::int32_t> claims_winner;

  std::uint64_t seed = 0;
  std::vector<std::string> seats_with_data;
  std::string launched_content_hash;
  std::size_t launches = 0;
  std::vector<Tick> loads;
  std::size_t failed_loads = 0;
  std::size_t desyncs = 0;
  std::size_t disagreements = 0;
  std::optional<std::uint64_t> checksum_when_decided;
  std::vector<std::string> refusals;
  std::vector<std::string> listed_rooms;
  std::optional<muster_end_reason> ended;
  std::optional<muster_closed> closed;
  std::string close_text;

 private:
  void handle(const muster_event& event);
  void launch(const muster_launch& given);
  void load(const muster_snapshot& snapshot);
  void run(const muster_frame& frame);
  void report_result();
  void give_state(BytesView state) const;

  std::mt19937_64 random_;
};

class RelayRig {
 public:
  explicit RelayRig(HarnessOptions options = {});

  // It keeps its key under its name.
  RoverCopy& join(const RoverPlan& plan);
  // Players named p0, p1 and so on, in their seats' order. Runs until the clock does.
  std::vector<RoverCopy*> start(RoverPlan plan);
  RoverCopy& join_and_finish(const RoverPlan& plan);
  void kill(RoverCopy& copy);

  void run_for(Duration time);
  void run_until(const std::function<bool()>& done, Duration limit = std::chrono::minutes(5));
  void finish();

  // By simulating the replay's frames, without the client library.
  std::uint64_t true_checksum() const;
  // Every copy that still runs, the replay's ending, and playback have that checksum.
  void expect_convergence();
  std::size_t logged(const std::string& event) const { return harness.log().lines(event).size(); }

  Harness harness;
  std::list<RoverCopy> copies;
};

}  // namespace muster::test
