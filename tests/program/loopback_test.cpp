// `muster loopback`: a server and its clients in one process, over UDP with faults.
#include <filesystem>

#include <gmock/gmock.h>

#include "tests/brain-seats/scripted.hpp"
#include "tests/program/process.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

Words bad_line() {
  return {"loopback", "--map",   skirmish_map(), "--speed",  "5", "--loss",
          "20",       "--delay", "100",          "--jitter", "30"};
}

TEST(Loopback, ComputerSeatsOnABadLineEndWhereAHeadlessMatchDoes) {
  const Json result = run_json(bad_line() + Words{"--ticks", "450", "--watchers", "3"});
  EXPECT_EQ(result.at("desyncs"), 0);
  EXPECT_EQ(result.at("clients"), 4);
  EXPECT_GT(result.at("round_checks"), 0);
  EXPECT_EQ(result.at("round_mismatches"), 0);
  EXPECT_TRUE(result.at("view_checksum").is_string());
  EXPECT_GT(result.at("datagrams_dropped"), 0);
  EXPECT_EQ(result.at("checksum"),
            run_json({"match", "--map", skirmish_map(), "--ticks", "450"}).at("checksum"));
}

TEST(Loopback, PeersOrdersOnABadLineApplyExactlyOnce) {
  const ScratchDirectory files;
  const std::string replay = files.path("match.mreplay");
  // It falls quiet 4 s before the end, for which the server does not wait on a client that has stalled.
  const std::string peer = "peer:brain:" + write_package(files, "fidget", scripted_files("fidget", R"(
    return { onTick = function(tick) if tick <= 300 and tick % 5 == 0 then me:units()[1]:stop() end end })"));
  const Json result = run_json(bad_line() + Words{"--ticks", "900", "--seat", peer, "--seat", peer,
                                                  "--watchers", "2", "--record", replay});
  EXPECT_EQ(result.at("desyncs"), 0);
  EXPECT_GT(result.at("orders_sent"), 0);
  EXPECT_EQ(result.at("orders_applied"), result.at("orders_sent"));
  EXPECT_GE(result.at("order_delay_ms").at("p50"), 140) << "the delay should act both ways";
  EXPECT_EQ(run_json({"replay", "info", replay}).at("orders"), result.at("orders_sent"));
  EXPECT_EQ(run_json({"replay", "verify", replay}).at("checksum"), result.at("checksum"));
}

TEST(Loopback, CorruptionIsDetectedOnItsTickAndRepaired) {
  const ScratchDirectory files;
  const Json result =
      run_json(bad_line() + Words{"--ticks", "900", "--seat", "peer:builtin", "--seat", "builtin",
                                  "--corrupt-at", "77", "--desync-dir", files.path()});
  Process diff({"replay", "diff", std::filesystem::directory_iterator(files.path())->path()});
  diff.wait();
  EXPECT_THAT(diff.out(), testing::AllOf(HasSubstr("77"), HasSubstr("].health: ")));
  EXPECT_EQ(result.at("first_desync_tick"), 77);
  EXPECT_EQ(result.at("desyncs"), 1);
  EXPECT_EQ(result.at("repairs"), 1);
}

TEST(Loopback, PeersPlayUnderEnforcedFogAndAWatcherGetsTheTail) {
  const Json result = run_json({"loopback", "--enforce-fog", "--seat", "peer:builtin", "--seat",
                                "peer:builtin", "--watchers", "2", "--ticks", "2700", "--speed", "20"});
  EXPECT_GT(result.at("orders_applied"), 0);
  for (const Json& seat : result.at("seats")) EXPECT_GT(seat.at("units_built"), 1);
}

TEST(Loopback, MoreClientsThanAreLetInOnTrustAllFinish) {
  const Json result = run_json({"loopback", "--map", skirmish_map(), "--ticks", "30", "--watchers", "48"});
  EXPECT_EQ(result.at("clients"), 49);
  EXPECT_EQ(result.at("ticks"), 30);
}

TEST(Loopback, ADeadLineFailsInsteadOfHanging) {
  EXPECT_THAT(run_json({"loopback", "--loss", "100"}, 1).at("error").get<std::string>(),
              HasSubstr("no answer from"));
}

}  // namespace
}  // namespace muster::test
