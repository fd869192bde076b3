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
#include "server/data_directory.hpp"
#include "server/server.hpp"
#include "tests/support/capturing_log.hpp"
#include "tests/support/instant_disk.hpp"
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
  server::ServerOptions server{};
  // With it a stop suspends matches, as in `muster serve`. Without, it ends them.
  bool resumes = false;
  // In place of one that works at once.
  replay::Disk* disk = nullptr;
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
  muster_feed feed = MUSTER_FEED_LOCKSTEP;
  // Keeps its key in a data directory of its name, so that it is the same player when it joins again.
  bool keeps_key = false;
  // In place of the server's.
  const protocol::Game* game = nullptr;
  std::optional<Faults> faults{};
  bool stays_after_end = false;
  // Has the last word on the configuration.
  std::function<void(muster_config&)> adjust{};
};

struct SeatNews {
  Tick tick = 0;
  std::uint32_t seat = 0;
  std::int32_t presence = 0;

  bool operator==(const SeatNews&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const SeatNews& news) {
    return out << "seat " << news.seat << " is " << news.presence << " at " << news.tick;
  }
};

// The real client library under a real Peer, and what it has seen.
struct TestClient {
  const client::PeerReport& report() const { return peer->report(); }

  std::optional<client::Peer> peer;
  muster_client* handle = nullptr;
  Station station;
  LinkId link{};  // Its newest.
  // A frozen client is not polled, like a stopped process.
  bool frozen = false;
  // What its machine takes over each frame.
  Duration time_per_frame{};
  Instant busy_until{};
  // Sees each event before the peer acts on it.
  std::function<void(const muster_event&)> on_event;

  std::vector<Bytes> launches;
  std::vector<Tick> snapshots;
  std::vector<std::int32_t> snapshot_causes;
  std::vector<SeatNews> seat_news;
  std::vector<muster_seat_link> seat_links;
  std::vector<std::string> chat;
  std::string note;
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

  // Of its player or computer: not the stand-in's, nor those that were voided.
  std::vector<Bytes> payloads_of(std::uint32_t seat) const;
  std::vector<SeatNews> seat_news() const;
};

// The real server and real clients in one thread, on a virtual clock and a faulty network in memory. The
// seed decides the whole run, and every failure names it.
class Harness final : private server::Workers {
 public:
  static constexpr Duration step = std::chrono::milliseconds(1);

  explicit Harness(const HarnessOptions& options = {});

  // Stands, unless the plan is given whole.
  void open_room(const std::string& name, v1::MatchSettings settings, std::optional<Tick> tick_limit = {});
  void open_room(const server::RoomPlan& plan);
  TestClient& join(const JoinPlan& plan);
  // Runs until it has its first snapshot.
  TestClient& join_and_load(const JoinPlan& plan);
  // Runs until it is closed.
  TestClient& join_and_finish(const JoinPlan& plan);
  // Runs until its handshake is done.
  RawLink& connect_raw();

  // As kill -9 does.
  void kill(TestClient& client);
  void kill_server();
  // What a power cut may do after that: the replay loses some of what follows its last checkpoint.
  void lose_unsynced_bytes(const std::string& room, std::uint64_t draw) const;
  // Resumes what the data directory holds, perhaps in another release of the game.
  void restart_server(const protocol::Game* game = nullptr);

  void run_for(Duration time);
  // Throws if the limit is reached, which ends the test.
  void run_until(const std::function<bool()>& done, Duration limit = std::chrono::minutes(10));
  void run_until_clients_finish();

  std::string replay_path(const std::string& room) const;
  // Reads and verifies the room's replay.
  RecordedMatch replay_of(const std::string& room) const;
  // The client saw the match to its end, and on the replay's checksum.
  void expect_finished_in_step(const TestClient& client, const std::string& room) const;

  Instant now() const { return network_.now(); }
  MemoryNetwork& network() { return network_; }
  bool server_runs() const { return server_.has_value(); }
  server::Server& server() { return server_.value(); }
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
  void start_server(const protocol::Game& game);

  std::uint64_t seed_;
  testing::ScopedTrace trace_;
  ScratchDirectory files_;
  ToyGame toy_;
  const protocol::Game& game_;
  CapturingLog log_;
  MemoryNetwork network_;
  protocol::Identity identity_ = protocol::Identity::generate();
  HarnessOptions options_;
  InstantDisk instant_disk_;
  std::optional<server::DataDirectory> directory_;
  std::unique_ptr<server::Archive> forgetful_;
  std::unique_ptr<protocol::enet::Host> port_;
  std::optional<server::Server> server_;
  std::multimap<Instant, Job> jobs_;
  std::list<TestClient> clients_;
  std::list<RawLink> raw_links_;
};

}  // namespace muster::test
