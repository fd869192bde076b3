#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "client-lib/peer.hpp"
#include "server/server.hpp"
#include "tests/support/capturing_log.hpp"
#include "tests/support/memory_network.hpp"
#include "tests/support/raw_link.hpp"
#include "tests/support/scratch_directory.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::test {

struct HarnessOptions {
  std::uint64_t seed = 1;
  Faults faults{};
  ToyRules toy{};
  // In place of the toy.
  const protocol::Game* game = nullptr;
  std::size_t max_rooms = 256;
};

struct JoinPlan {
  std::string name;
  std::string room{};
  muster_role role = MUSTER_ROLE_ANY;
  // The players of a room to be made first.
  std::vector<const char*> create{};
  std::optional<std::string> computer{};
  std::optional<Tick> follow_ticks{};
  std::optional<Tick> corrupt_at{};
  // Has the last word on the configuration.
  std::function<void(muster_config&)> adjust{};
};

// The real client library under a real Peer, and what it has seen.
struct TestClient {
  const client::PeerReport& report() const { return peer->report(); }

  std::optional<client::Peer> peer;
  muster_client* handle = nullptr;
  LinkId link{};
  // A frozen client is not polled, like a stopped process.
  bool frozen = false;

  std::vector<Bytes> launches;
  std::vector<Tick> snapshots;
  std::vector<Instant> frame_times;
  std::vector<std::pair<OrderSequence, std::string>> refusals;
  int close_reason = 0;
  int server_reason = 0;
  std::string close_text;
};

struct RecordedMatch {
  v1::Launch launch;
  std::vector<v1::Frame> frames;
  // As simulating the replay again computes it.
  Checksum checksum{};

  std::vector<Bytes> payloads_of(std::uint32_t seat) const;
};

// The real server and real clients in one thread, on a virtual clock and a faulty network in memory. The
// seed decides the whole run, and every failure names it.
class Harness final : private server::Workers {
 public:
  static constexpr Duration step = std::chrono::milliseconds(1);

  explicit Harness(const HarnessOptions& options = {});

  // Stands, unless the plan is given whole.
  void open_room(const std::string& name, v1::MatchSettings settings, std::optional<Tick> tick_limit = {});
  void open_room(server::RoomPlan plan);
  TestClient& join(const JoinPlan& plan);
  // Runs until it has its first snapshot.
  TestClient& join_and_load(const JoinPlan& plan);
  // Runs until it is closed.
  TestClient& join_and_finish(const JoinPlan& plan);
  // Runs until its handshake is done.
  RawLink& connect_raw();

  void run_for(Duration time);
  // Throws if the limit is reached, which ends the test.
  void run_until(const std::function<bool()>& done, Duration limit = std::chrono::minutes(10));
  void run_until_clients_finish();

  // Reads and verifies the room's replay.
  RecordedMatch replay_of(const std::string& room) const;
  // The client saw the match to its end, and on the replay's checksum.
  void expect_finished_in_step(const TestClient& client, const std::string& room) const;

  Instant now() const { return network_.now(); }
  MemoryNetwork& network() { return network_; }
  server::Server& server() { return server_; }
  const protocol::Identity& server_identity() const { return identity_; }
  const CapturingLog& log() const { return log_; }
  const ScratchDirectory& files() const { return files_; }

  // How long a worker takes over each job from now on.
  Duration job_time = step;

 private:
  struct Job {
    std::function<void()> work;
    std::function<void(Instant)> done;
  };

  void run(std::function<void()> job, std::function<void(Instant)> done) override;
  void run_one_step();
  server::Context context(const HarnessOptions& options);

  std::uint64_t seed_;
  testing::ScopedTrace trace_;
  ScratchDirectory files_;
  ToyGame toy_;
  const protocol::Game& game_;
  CapturingLog log_;
  MemoryNetwork network_;
  std::unique_ptr<protocol::enet::Host> port_ = network_.listen();
  protocol::Identity identity_ = protocol::Identity::generate();
  server::Server server_;
  std::multimap<Instant, Job> jobs_;
  std::list<TestClient> clients_;
  std::list<RawLink> raw_links_;
};

}  // namespace muster::test
