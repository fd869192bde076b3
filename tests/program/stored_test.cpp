// What users have stored must open in every later release. Never rewrite these samples.
#include <csignal>
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include "tests/program/process.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

// A server that was stopped during two duels: ann's against a brain, and bob's against the built-in player.
class StoredDirectory : public testing::Test {
 protected:
  StoredDirectory() {
    std::filesystem::copy(fixture("data-directory-2"), files.path(),
                          std::filesystem::copy_options::recursive);
  }

  // Returns its address, at which ann expects the stored server's key.
  std::string serve(const std::string& data_dir) {
    server.emplace(Words{"serve", "--json", "--no-page", "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                         files.path(data_dir)});
    server->wait_for("Start a match");
    const std::string ready = server->out();
    const std::string port = std::to_string(std::stoi(ready.substr(ready.find(':') + 1)));
    std::filesystem::create_directories(files.path("ann/servers"));
    std::filesystem::copy(fixture("server-1.pin"), files.path("ann/servers/127.0.0.1_" + port + ".pin"));
    return "127.0.0.1:" + port;
  }

  ScratchDirectory files;
  std::optional<Process> server;
};

TEST_F(StoredDirectory, ItsMatchesResumeAndAPlayerHasHerSeatAgain) {
  Process ann({"join", serve("server"), "--room", "ann", "--name", "ann", "--data-dir", files.path("ann")});
  server->wait_for("event=match_resumed room=ann tick=174");
  server->wait_for("event=match_resumed room=two tick=174");
  server->wait_for("room=ann name=ann seat=0");
  server->signal(SIGTERM);
  server->result();
  EXPECT_THAT(server->err(), testing::Not(testing::ContainsRegex("level=(warning|error)")));
}

TEST_F(StoredDirectory, ItsPinRefusesAnotherServer) {
  EXPECT_THAT(error_from({"join", serve("another"), "--data-dir", files.path("ann")}),
              testing::HasSubstr("06fcd20a7d311af6"));
}

TEST(StoredContent, OfEachKindIsSound) {
  const Json counts = run_json({"content", "check", fixture("data-directory-2/server/content")});
  for (const char* kind : {"maps", "rulesets", "missions", "campaigns"})
    EXPECT_EQ(counts.at(kind), 1) << kind;
}

TEST(StoredReplays, AMissionsTellsItsResultAndVerifies) {
  const Json info = run_json({"replay", "info", fixture("mission-1.mreplay")});
  EXPECT_EQ(info.at("outcome"), "success");
  EXPECT_EQ(info.at("salvage").at("credits"), 75);
  EXPECT_EQ(run_json({"replay", "verify", fixture("mission-1.mreplay")}).at("checksum"), "52257634ddc8dd79");
}

TEST(StoredReplays, AnExportStillHasAllThatItHad) {
  Process exporting({"replay", "export", fixture("frontline-1.mreplay"), "--at-tick", "150"});
  ASSERT_EQ(exporting.wait(), 0) << exporting.err();
  const Json today = Json::parse(exporting.out());
  for (const Json& change : Json::diff(Json::parse(std::ifstream(fixture("export-1.json"))), today))
    EXPECT_EQ(change.at("op"), "add") << change;
}

TEST(StoredReplays, AModulesVerifies) {
  const std::string module = MUSTER_BUILD "/lib/turf.so";
  EXPECT_EQ(run_json({"replay", "verify", fixture("module-1.mreplay"), "--module", module}).at("checksum"),
            "cddb24e00769be15");
}

TEST(StoredReplays, ARelayedOneIsConsistentAndItsDesyncReportPrints) {
  const Json verified = run_json({"replay", "verify", fixture("relayed-1.mreplay")});
  EXPECT_EQ(verified.at("agreed_checksums"), 160);
  EXPECT_EQ(verified.at("checksum"), "1be9443c594077c5");
  EXPECT_THAT(run_json({"replay", "diff", fixture("relayed-1.mdesync")}).dump(),
              testing::HasSubstr("'rover 2 x 1278' here, 'rover 2 x 1283' there"));
}

}  // namespace
}  // namespace muster::test
