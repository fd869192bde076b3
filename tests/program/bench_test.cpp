#include <csignal>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "tests/program/process.hpp"

namespace muster::test {
namespace {

TEST(MarchBench, TheArmyGetsOnAndAJoinerIsTimed) {
  const Json report = run_json({"bench", "march", "--units", "30", "--seconds", "6"});
  EXPECT_EQ(report.at("ticks"), 180);
  EXPECT_LT(report.at("distance").at("left"), report.at("distance").at("begun").get<int>() - 100);
  EXPECT_GT(report.at("joiner_tick_ms"), 0);
}

// The measurements last longer than a busy machine stalls.
TEST(HostingBench, ResumesDuelsAndGivesEachAWatcher) {
  const Json report = run_json({"bench", "matches", "--matches", "3", "--minutes", "0", "--seconds", "4"});
  EXPECT_EQ(report.at("matches"), 3);
  EXPECT_EQ(report.at("watchers"), 3);
  EXPECT_GT(report.at("ticks"), 0);
  EXPECT_GT(report.at("server_cores"), 0);
  EXPECT_GT(report.at("memory_mb_per_match"), 0);
}

TEST(HostingBench, TimesThePlayersOrdersWithAndWithoutACrowd) {
  const Json report = run_json({"bench", "watchers", "--watchers", "20", "--seconds", "4"});
  EXPECT_EQ(report.at("matches"), 1);
  EXPECT_EQ(report.at("watchers"), 20);
  EXPECT_GT(report.at("watcher_ticks_per_s"), 0);
  EXPECT_GT(report.at("orders_timed"), 0);
  EXPECT_TRUE(report.at("order_delay_p99_rise_ms").is_number());
}

TEST(HostingBench, MeasuresAnIdleServer) {
  const Json report = run_json({"bench", "idle", "--seconds", "1"});
  EXPECT_GT(report.at("server_memory_mb"), 1);
  EXPECT_TRUE(report.at("server_cores").is_number());
}

TEST(HostingBench, LeavesNothingBehindWhenInterrupted) {
  const ScratchDirectory scratch;
  Process bench({"TMPDIR=" + scratch.path(), MUSTER_PROGRAM, "bench", "idle", "--seconds", "300", "--json"},
                "/usr/bin/env");
  const auto has_a_server = [&] {
    const std::filesystem::directory_iterator directory(scratch.path());
    return directory != end(directory) && std::filesystem::exists(directory->path() / "server.log");
  };
  wait_until(has_a_server, [] { return "its server"; });
  bench.signal(SIGINT);
  EXPECT_EQ(bench.result(1).at("error"), "interrupted");
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace muster::test
