// What Prometheus, a log collector, systemd and Agones see of a server.
#include <array>
#include <sstream>

#include <sys/un.h>

#include "server/operations/agones_lifecycle.hpp"
#include "tests/operations/agones_stand_in.hpp"
#include "tests/operations/operated_server.hpp"
#include "tests/support/capturing_log.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

using Supervised = OperatedServer;

TEST_F(Supervised, MetricsFollowAMatchAndAreNotOnThePublicPort) {
  start();
  EXPECT_EQ(metric("muster_ticks_total"), 0);
  EXPECT_EQ(metric(R"(muster_sent_bytes_total{transport="tcp"})"), 0);
  EXPECT_EQ(WebClient(port).get("/metrics").status, 404);
  EXPECT_EQ(WebClient(metrics_port).get("/").status, 404);
  EXPECT_EQ(WebClient(metrics_port).get("/readyz").body, "serving\n");

  play("ann");
  await("a round trip", [&] { return metric("muster_round_trip_seconds_count") > 0; });
  EXPECT_EQ(metric(R"(muster_rooms{phase="running"})"), 1);
  EXPECT_EQ(metric(R"(muster_clients{role="player"})"), 1);
  for (const char* name :
       {"muster_ticks_total", "muster_tick_duration_seconds_sum", "muster_brain_seconds_total",
        R"(muster_tick_duration_seconds_bucket{le="0.25"})", R"(muster_sent_bytes_total{transport="udp"})",
        R"(muster_sent_bytes_total{transport="tcp"})", "muster_disk_free_bytes", "process_cpu_seconds_total",
        "process_resident_memory_bytes"}) {
    EXPECT_GT(metric(name), 0) << name;
  }
  EXPECT_THAT(admin({"metrics"}).at("text").get<std::string>(), HasSubstr("\nmuster_matches_total 1\n"));
}

TEST_F(Supervised, TheBandwidthCapShedsAWatcherAndNoPlayer) {
  start();
  play("ann");
  Process& bob = join("bob", {"--watch", "--reconnect-for", "0"});
  bob.wait_for("In step");
  configure("max_bandwidth_mbit: 0.001\n");
  admin({"reload"});
  bob.wait_for("bandwidth");
  EXPECT_EQ(metric("muster_watchers_shed_total"), 1);
  EXPECT_EQ(metric(R"(muster_clients{role="player"})"), 1);
}

TEST_F(Supervised, EveryLineOfAJsonLogIsAnObject) {
  const std::string name = R"(a"\},{é)";
  start("log_format: json\n");
  play(name);
  stop();
  std::map<std::string, Json> events;
  std::istringstream lines(server->err());
  for (std::string line; std::getline(lines, line);)
    events[Json::parse(line).at("event")] = Json::parse(line);
  EXPECT_EQ(events.at("joined").at("name"), name);
  EXPECT_EQ(events.at("stopping").at("rooms"), 1);
  EXPECT_EQ(events.at("stopping").at("level"), "info");
}

TEST_F(Supervised, SystemdHearsOfEachStage) {
  const operations::Descriptor manager(::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  files.path("notify").copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(::bind(manager.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  const auto hear = [&](const std::string& wanted) {
    await(wanted, [&] {
      std::array<char, 200> message{};
      return ::recv(manager.get(), message.data(), message.size() - 1, 0) > 0 &&
             std::string_view(message.data()).starts_with(wanted);
    });
  };
  // Its queue holds ten messages, so this test must not leave it for ten feedings.
  configure("");
  launch({}, {"NOTIFY_SOCKET=" + files.path("notify"), "WATCHDOG_USEC=3000000"});
  hear("READY=1");
  EXPECT_EQ(admin({"status"}).at("state"), "serving");
  hear("WATCHDOG=1");
  server->signal(SIGHUP);
  hear("RELOADING=1\nMONOTONIC_USEC=");
  hear("READY=1");
  server->signal(SIGTERM);
  hear("STOPPING=1");
  server->result();
}

TEST_F(Supervised, AgonesSeesTheWholeLifecycleThoughItsSidecarIsLate) {
  Sidecar sidecar;
  start("max_rooms: 5\n", {}, {"MUSTER_AGONES=true", fmt::format("AGONES_SDK_HTTP_PORT={}", sidecar.port())});
  server->wait_for("agones_call_failed");
  sidecar.start();
  await("Ready", [&] { return sidecar.look().state == "Ready"; });
  EXPECT_EQ(sidecar.look().capacity, 5);

  play("ann");
  await("Allocated", [&] { return sidecar.look().state == "Allocated"; });
  EXPECT_EQ(sidecar.look().count, 1);

  sidecar.label("muster/drain", "true");
  await("no capacity to spare", [&] { return sidecar.look().capacity == 1; });
  EXPECT_EQ(admin({"status"}).at("state"), "draining");
  admin({"close", "ann"});
  server->wait_for("state=Shutdown");
  EXPECT_THAT(admin_error({"drain", "--cancel"}), HasSubstr("too late"));
  EXPECT_THAT(sidecar.look().asked_states, ElementsAre("Ready", "Allocated", "Shutdown"));
  await("a second health ping", [&] { return sidecar.look().health_pings >= 2; });
  stop();
}

class Agones : public testing::Test {
 protected:
  void pass(std::chrono::seconds time) {
    for (const Instant end = now + time; now < end; now += 1s) {
      while (const auto call = lifecycle.next_call(now, occupancy)) {
        const auto answer = game_server.answer(call->method, call->path, call->body);
        lifecycle.on_answer(now, *call,
                            answer.status == 200 && !down ? Result<std::string>(answer.body) : fail("no"));
      }
    }
  }

  CapturingLog log;
  operations::AgonesLifecycle lifecycle{"rooms", log};
  operations::Occupancy occupancy{.max_rooms = 8};
  GameServer game_server;
  bool down = false;
  Instant now = Instant{} + 1h;
};

TEST_F(Agones, AnAllocationThatNobodyUsesIsGivenBack) {
  pass(100s);
  game_server.state = "Allocated";
  game_server.count = 1;
  pass(50s);
  EXPECT_EQ(game_server.state, "Allocated");
  EXPECT_EQ(game_server.count, 1);
  pass(20s);
  EXPECT_EQ(game_server.state, "Ready");
  EXPECT_EQ(game_server.count, 0);
  EXPECT_EQ(game_server.health_pings, 85);
}

TEST_F(Agones, ARestartedServerWithMatchesStaysAllocated) {
  game_server.state = "Allocated";
  occupancy.rooms = 9;
  pass(200s);
  EXPECT_THAT(game_server.asked_states, testing::IsEmpty());
  EXPECT_EQ(game_server.count, 9);
}

TEST_F(Agones, AFleetWithoutTheCounterStillWorksAndIsToldOnce) {
  game_server.has_counter = false;
  occupancy.rooms = 1;
  pass(60s);
  EXPECT_THAT(game_server.asked_states, ElementsAre("Ready", "Allocated"));
  EXPECT_THAT(log.lines("agones_call_failed"), ElementsAre(HasSubstr("counters/rooms")));
}

TEST_F(Agones, AShutdownIsRepeatedUntilItIsAcknowledged) {
  pass(1s);
  down = true;
  occupancy.draining = occupancy.drained = true;
  pass(5s);
  EXPECT_FALSE(lifecycle.shut_down());
  down = false;
  pass(1s);
  EXPECT_TRUE(lifecycle.shut_down());
}

}  // namespace
}  // namespace muster::test
