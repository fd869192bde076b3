// `muster serve` and its clients, as separate processes on loopback.
#include <csignal>
#include <filesystem>
#include <list>

#include <gmock/gmock.h>

#include "replay/reader.hpp"
#include "tests/program/process.hpp"
#include "tests/support/enet_bytes.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"
#include "tests/support/udp_socket.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

namespace fs = std::filesystem;

class Serve : public testing::Test {
 protected:
  void start(const Words& flags = {}, const std::string& data_dir = "server") {
    fs::create_directories(files.path(data_dir + "/content/maps"));
    fs::copy(skirmish_map(), files.path(data_dir + "/content/maps"), fs::copy_options::skip_existing);
    server.emplace(Words{"serve", "--json", "--bind", "127.0.0.1", "--port", std::to_string(port),
                         "--data-dir", files.path(data_dir)} +
                   flags);
    server->wait_for("Start a match");
    const std::string ready = server->out();
    port = static_cast<std::uint16_t>(std::stoi(ready.substr(ready.find(':') + 1)));
    key = ready.substr(ready.find('\n') - 64, 64);
  }

  Json stop() {
    server->signal(SIGTERM);
    return server->result();
  }

  std::string address() const { return "127.0.0.1:" + std::to_string(port); }

  Process& join(const std::string& name, const Words& flags) {
    return clients.emplace_back(
        Words{"join", address(), "--json", "--name", name, "--data-dir", files.path(name)} + flags);
  }

  // Two players, of whom the first has made the room.
  std::pair<Process&, Process&> start_duel(const Words& flags, const Words& both = {}) {
    Process& ann = join("ann", Words{"--create", "--seat", "human", "--seat", "human"} + flags + both);
    ann.wait_for("Waiting for 1 more player");
    return {ann, join("bob", both)};
  }

  std::string first_replay() const {
    std::vector<fs::path> replays(fs::directory_iterator(files.path("server/replays")), {});
    std::ranges::sort(replays);
    return replays.empty() ? "" : replays.front();
  }

  void wait_for_recorded_ticks(int ticks) const {
    const auto recorded = [&] {
      Process info({"replay", "info", first_replay(), "--json"});
      return info.wait() == 0 && info.result().at("ticks") >= ticks;
    };
    wait_until(recorded, [&] { return "the replay to grow, after:\n" + server->err(); });
  }

  ScratchDirectory files;
  std::uint16_t port = 0;
  std::string key;
  std::optional<Process> server;
  std::list<Process> clients;
};

TEST_F(Serve, TwoComputersOnClientsFinishOnTheChecksumThatVerifyComputes) {
  start({"--speed", "8"});
  const auto [ann, bob] = start_duel({"--map", "skirmish"}, {"--ai", "builtin"});
  const std::array results{ann.result(), bob.result()};
  EXPECT_EQ(stop().at("desyncs"), 0);

  const Json verified = run_json({"replay", "verify", first_replay()});
  EXPECT_EQ(verified.at("complete"), true);
  for (const Json& result : results) {
    for (const char* name : {"ticks", "checksum", "winner"}) EXPECT_EQ(result.at(name), verified.at(name));
    EXPECT_EQ(result.at("ending"), "decided");
    EXPECT_GT(result.at("orders_applied"), 0);
  }
  // A client that stalls near the end sends more, too late.
  EXPECT_EQ(run_json({"replay", "info", first_replay()}).at("orders"),
            results[0].at("orders_applied").get<int>() + results[1].at("orders_applied").get<int>());
}

TEST_F(Serve, AMapThatOnlyTheServerHasIsFetchedOnce) {
  const auto files_fetched = [&](const char* room) {
    start();
    EXPECT_EQ(
        join("ann", {"--create", "--room", room, "--map", "skirmish", "--ticks", "5"}).result().at("desyncs"),
        0);
    return stop().at("content_files_sent");
  };
  EXPECT_EQ(files_fetched("first"), 2) << "the map and the rules";
  EXPECT_EQ(files_fetched("second"), 0);
}

class Restart : public Serve, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Signals, Restart, testing::Values(SIGKILL, SIGTERM));

TEST_P(Restart, PlayersAndWatchersComeBackUnaidedAndTheOneReplayVerifies) {
  start({"--speed", "2"});
  Process& ann = join("ann", {"--create", "--seat", "human", "--seat", "human", "--seat", "builtin", "--map",
                              "crossroads", "--ai", "builtin", "--ticks", "1200"});
  ann.wait_for("Waiting for 1 more player");
  Process& bob = join("bob", {"--ai", "builtin", "--feed", "records", "--ticks", "1200"});
  Process& cat = join("cat", {"--watch", "--check-rounds", "--ticks", "1200"});
  for (Process* client : {&ann, &bob, &cat}) client->wait_for("In step");
  wait_for_recorded_ticks(200);
  server->signal(GetParam());
  server->wait();
  start({"--speed", "20"});

  for (Process* client : {&ann, &bob, &cat}) {
    const Json result = client->result();
    EXPECT_THAT(client->err(), HasSubstr("The server was restarted"));
    EXPECT_GE(result.at("reconnects"), 1);
    EXPECT_EQ(result.at("desyncs"), 0);
    EXPECT_EQ(result.at("orders_applied"), result.at("orders_sent"));
  }
  EXPECT_EQ(stop().at("matches_resumed"), 1);
  EXPECT_EQ(std::ranges::distance(fs::directory_iterator(files.path("server/replays"))), 1);
  EXPECT_GE(run_json({"replay", "verify", first_replay()}).at("ticks"), 1200);
  const Json last = ann.result();
  EXPECT_EQ(
      run_json({"replay", "verify", first_replay(), "--to-tick", last.at("ticks").dump()}).at("checksum"),
      last.at("checksum"));

  replay::Reader reader = must(replay::Reader::open(first_replay()));
  std::array<int, 3> orders{};
  Tick computers_last = 0;
  while (const v1::Frame* frame = must(reader.next_frame())) {
    for (const v1::Order& order : frame->orders()) {
      if (order.sequence() > 0) ++orders.at(order.seat());
      if (order.seat() == 2) computers_last = reader.tick();
    }
  }
  EXPECT_EQ(orders[0], last.at("orders_sent"));
  EXPECT_EQ(orders[1], bob.result().at("orders_sent"));
  EXPECT_GT(computers_last, 1000);
}

TEST_F(Serve, ASecondServerOnTheSameDataDirectoryIsRefused) {
  start();
  const Json second =
      run_json({"serve", "--bind", "127.0.0.1", "--port", "0", "--data-dir", files.path("server")}, 1);
  EXPECT_THAT(second.at("error").get<std::string>(), HasSubstr("another server is using"));
}

TEST_F(Serve, OldReplaysAreRemovedButNotThatOfAMatchToResume) {
  start({"--demo"});
  wait_for_recorded_ticks(15);
  stop();
  const std::string unfinished = first_replay();
  const std::string finished = files.path("server/replays/old.mreplay");
  fs::copy(unfinished, finished);
  for (const std::string& path : {unfinished, finished})
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::days(8));
  start({"--demo", "--keep-replays-days", "7"});
  server->wait_for("event=match_resumed room=demo");
  stop();
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(files.path("server/replays")), {}),
              testing::ElementsAre(unfinished));
}

TEST_F(Serve, AKilledServerLeavesAReplayThatVerifiesAsFarAsItGoes) {
  start({"--demo"});
  wait_for_recorded_ticks(15);
  server->signal(SIGKILL);
  server->wait();
  const Json verified = run_json({"replay", "verify", first_replay()});
  EXPECT_EQ(verified.at("complete"), false);
  EXPECT_GE(verified.at("ticks"), 15);
}

TEST_F(Serve, TheDemoCanBeWatchedAsTheReadyLinesSay) {
  start({"--demo", "--speed", "2"});
  EXPECT_THAT(server->out(), HasSubstr("join " + address() + " --room demo --watch"));
  wait_for_recorded_ticks(15);
  Process example({address(), "demo"}, MUSTER_EXAMPLE_WATCH);
  const Json watched =
      join("cat", {"--room", "demo", "--watch", "--ticks", "30", "--server-key", key}).result();
  EXPECT_EQ(example.wait(), 0);
  EXPECT_THAT(example.out(), HasSubstr("90 frames, then: left the server"));
  stop();

  EXPECT_GE(watched.at("first_tick"), 15);
  EXPECT_GE(watched.at("ticks"), watched.at("first_tick").get<int>() + 30);
  EXPECT_EQ(
      run_json({"replay", "verify", first_replay(), "--to-tick", watched.at("ticks").dump()}).at("checksum"),
      watched.at("checksum"));
}

TEST_F(Serve, TheMatchGoesOnPastAStoppedPlayerWhoThenCatchesUp) {
  start({"--speed", "4"});
  const auto [ann, bob] = start_duel({}, {"--ticks", "300"});
  wait_for_recorded_ticks(15);
  bob.signal(SIGSTOP);
  EXPECT_GE(ann.result().at("ticks"), 300);
  bob.signal(SIGCONT);
  EXPECT_EQ(bob.result().at("desyncs"), 0);
  EXPECT_EQ(stop().at("desyncs"), 0);
}

TEST_F(Serve, AnInterruptedClientLeavesTidily) {
  start({"--demo"});
  Process& watcher = join("cat", {});
  watcher.wait_for("In step");
  watcher.signal(SIGINT);
  EXPECT_EQ(watcher.result().at("seat"), nullptr);
  server->wait_for("reason=left");
}

TEST_F(Serve, GarbageAndFragmentsAreCountedAndTheMatchGoesOn) {
  start({"--demo"});
  Process& watcher = join("cat", {"--ticks", "60"});
  watcher.wait_for("In step");
  const UdpSocket stranger(port);
  for (std::uint16_t count = 0; count < 200; ++count) {
    stranger.send(noise(count * 11U + 1, count));
    stranger.send(enet_bytes::header(count % 4) + enet_bytes::fragment());
  }
  EXPECT_EQ(watcher.result().at("desyncs"), 0);
  EXPECT_FALSE(stranger.receive());
  // The kernel may have dropped some itself.
  EXPECT_GE(stop().at("datagrams_refused"), 50);
}

TEST_F(Serve, TheKeySurvivesARestartAndAnotherKeyIsRefused) {
  const auto visit = [&](int status) { return join("cat", {"--ticks", "1"}).result(status); };
  start({"--demo"});
  visit(0);
  stop();
  start({"--demo"});
  visit(0);
  stop();
  start({"--demo"}, "impostor");
  EXPECT_THAT(visit(1).at("error").get<std::string>(),
              testing::AllOf(HasSubstr("has changed"), HasSubstr(key)));
}

TEST_F(Serve, RefusalsReachTheUser) {
  start();
  Process& lost = join("ann", {"--room", "nowhere"});
  lost.result(1);
  EXPECT_THAT(lost.err(), HasSubstr("muster: the server has no rooms"));

  // A client names content; it cannot make the server read a path.
  const Json pathed = join("ann", {"--create", "--map", "../content/maps/skirmish"}).result(1);
  EXPECT_THAT(pathed.at("error").get<std::string>(), HasSubstr("there is no map"));

  const Json second = run_json(
      {"serve", "--bind", "127.0.0.1", "--port", std::to_string(port), "--data-dir", files.path("second")},
      1);
  EXPECT_THAT(second.at("error").get<std::string>(), HasSubstr("choose another --port"));
}

}  // namespace
}  // namespace muster::test
