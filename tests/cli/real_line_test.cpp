// The faults that only real ENet over real sockets can show, on loopback.
#include <atomic>
#include <filesystem>
#include <thread>

#include <enet/enet.h>
#include <gmock/gmock.h>
#include <sys/time.h>

#include "cli/connect.hpp"
#include "cli/match/fault_proxy.hpp"
#include "server/data_directory.hpp"
#include "server/service/service.hpp"
#include "tests/support/capturing_log.hpp"
#include "tests/support/instant_disk.hpp"
#include "tests/support/scratch_directory.hpp"
#include "tests/support/toy_game.hpp"

namespace {

std::atomic<std::time_t> wall_clock_error = 0;

}  // namespace

// These take the place of the C library's, for ENet as for Muster.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int gettimeofday(timeval* out, void* /*zone*/) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *out = {now.tv_sec + wall_clock_error, now.tv_nsec / 1000};
  return 0;
}

extern "C" std::time_t time(std::time_t* out) noexcept {
  timeval now{};
  gettimeofday(&now, nullptr);
  if (out != nullptr) *out = now.tv_sec;
  return now.tv_sec;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace muster::cli {
namespace {

using namespace std::chrono_literals;
using test::must;

class RealLine : public testing::Test {
 protected:
  void start(LinkFaults faults, std::size_t snapshot_bytes = 0) {
    game.emplace(test::ToyRules{.snapshot_padding = snapshot_bytes});
    service = must(server::Service::listen({must(protocol::enet::resolve({"127.0.0.1", 0}))}, {},
                                           protocol::Identity::generate(), *game, log));
    must(service->open_room({.name = "arena", .settings = test::seats({"human", "toy"})}));
    proxy = must(FaultProxy::start(service->address(), faults, 1));
    const std::string address = to_text(proxy->address());
    muster_config config{};
    config.server = address.c_str();
    config.reconnect_s = reconnect_s;
    peer.emplace(must(connect(config, *game)), *game, client::PeerOptions{.computer = "toy"});
    network = std::thread([this] { service->run(); });
    follow(10);
  }

  void pump_until(const std::function<bool()>& done) {
    for (const Instant limit = read_clock() + 200s; !done(); peer->pump(20ms)) {
      if (peer->report().failure) throw std::runtime_error(peer->report().failure->message);
      if (read_clock() > limit) throw std::runtime_error("still waiting after 200 s");
    }
  }

  void follow(Tick ticks) {
    pump_until([this, last = peer->report().tick + ticks] { return peer->report().tick >= last; });
  }

  void TearDown() override {
    service->stop();
    pump_until([this] { return peer->finished(); });
    network.join();
    wall_clock_error = 0;
    EXPECT_TRUE(peer->report().in_step);
    EXPECT_EQ(peer->report().desyncs, 0);
  }

  std::int32_t reconnect_s = 0;
  std::optional<test::ToyGame> game;
  test::CapturingLog log;
  std::unique_ptr<server::Service> service;
  std::unique_ptr<FaultProxy> proxy;
  std::optional<client::Peer> peer;
  std::thread network;
};

// Frontline's snapshots in the whole-program tests are too small to fill ENet's window.
TEST_F(RealLine, ALargeSnapshotCrossesABadLine) {
  start({.loss_percent = 20, .delay_ms = 20, .jitter_ms = 10}, 512 * protocol::kib);
  EXPECT_GT(proxy->datagrams_dropped(), 50);
}

TEST_F(RealLine, AVpnHasNothingToDropOfASnapshotOrAnOrderForFiveHundredUnits) {
  start({.max_payload = 1232}, 256 * protocol::kib);
  must(peer->submit("0" + Bytes(500 * sizeof(std::uint32_t), 'u')));
  pump_until([this, sent = peer->report().orders_sent] { return peer->report().orders_applied >= sent; });
  EXPECT_EQ(proxy->datagrams_dropped(), 0);
}

TEST_F(RealLine, TheSeatSurvivesThreeNewSourcePorts) {
  start({});
  for (std::uint64_t change = 1; change <= 3; ++change) {
    proxy->change_ports();
    pump_until([&] { return peer->report().reconnects >= change; });
    follow(10);
  }
  EXPECT_EQ(peer->report().seat, Seat{0});
}

TEST_F(RealLine, TheWallClockJumpsAnHourEitherWay) {
  // A lost link then fails the test, and a server that stalls for a moment does not.
  reconnect_s = MUSTER_NONE;
  start({.loss_percent = 10, .delay_ms = 30});
  const Instant begun = read_clock();
  const Tick first = peer->report().tick;
  for (const std::time_t error : {3600, -3600}) {
    const enet_uint32 before = enet_time_get();
    wall_clock_error = error;
    EXPECT_LT(enet_time_get() - before, 1'800'000U);
    follow(30);
  }
  // However slow the machine, ticks cannot outrun the real time, give or take those on their way.
  EXPECT_LT(peer->report().tick - first, in_seconds(read_clock() - begun) * 30 + 60);
}

TEST(WallClock, ARoomsNextMatchAtTheSameTimeOfDayOverwritesNoReplay) {
  const test::ScratchDirectory files;
  test::InstantDisk disk;
  test::CapturingLog log;
  server::DataDirectory directory(files.path(), {}, disk, log);
  const std::time_t first = std::time(nullptr);
  for (const char* id : {"0123456789abcdef", "fedcba9876543210"}) {
    wall_clock_error += first - std::time(nullptr);
    v1::ReplayHeader header;
    header.set_room("arena");
    header.set_match_id(id);
    must(directory.begin_replay(header).sink->append(id));
  }
  wall_clock_error = 0;
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(files.path("replays"))), 2);
}

}  // namespace
}  // namespace muster::cli
