// The verbs that use no network, and what all verbs share.
#include <gmock/gmock.h>

#include "tests/program/process.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

TEST(Program, WrongUsageOfEveryVerbExitsWithTwoAndAnswersInJson) {
  for (const Words& verb : std::vector<Words>{{},
                                              {"serve"},
                                              {"join", "host"},
                                              {"match"},
                                              {"loopback"},
                                              {"replay", "info", "f"},
                                              {"replay", "verify", "f"}}) {
    EXPECT_NE(error_from(verb + Words{"--nonsense"}, 2), "");
  }
}

TEST(Program, ErrorsGoToStandardErrorAndHelpToStandardOutput) {
  Process failing({"match", "--map", "atlantis"});
  EXPECT_EQ(failing.wait(), 1);
  EXPECT_EQ(failing.out(), "");
  EXPECT_THAT(failing.err(), HasSubstr("muster: there is no map named 'atlantis'; choose from"));

  for (const char* flag : {"--help", "--version"}) {
    Process helpful({flag});
    EXPECT_EQ(helpful.wait(), 0);
    EXPECT_THAT(helpful.out(), HasSubstr("muster"));
    EXPECT_EQ(helpful.err(), "");
  }
}

TEST(Program, AMatchIsDecidedAndItsSeedDecidesIt) {
  const auto play = [](const char* seed) {
    return run_json({"match", "--map", skirmish_map(), "--ticks", "20000", "--seed", seed});
  };
  const Json result = play("1");
  EXPECT_EQ(result.at("ending"), "decided");
  EXPECT_GT(result.at("rounds").at("launched"), 0);
  EXPECT_EQ(result.at("seats").size(), 2);
  EXPECT_EQ(play("1").at("checksum"), result.at("checksum"));
  EXPECT_NE(play("2").at("checksum"), result.at("checksum"));
}

class RecordedMatch : public testing::Test {
 protected:
  ScratchDirectory files;
  std::string path = files.path("match.mreplay");
  Json played = run_json({"match", "--map", skirmish_map(), "--ticks", "100", "--record", path});
};

TEST_F(RecordedMatch, InfoAndVerifyAgreeWithIt) {
  for (const char* verb : {"info", "verify"}) {
    const Json result = run_json({"replay", verb, path});
    for (const char* name : {"ticks", "checksum", "winner", "seats"})
      EXPECT_EQ(result.at(name), played.at(name));
    EXPECT_EQ(result.at("complete"), true);
  }
  Process table({"replay", "verify", path});
  EXPECT_EQ(table.wait(), 0);
  EXPECT_THAT(table.out(), HasSubstr(played.at("checksum").get<std::string>()));
}

TEST_F(RecordedMatch, CutShortItVerifiesButIsNotComplete) {
  const Bytes whole = files.read("match.mreplay");
  const Json result = run_json({"replay", "verify", files.write("cut", whole.substr(0, whole.size() - 1))});
  EXPECT_EQ(result.at("ticks"), 90);
  EXPECT_EQ(result.at("complete"), false);
}

TEST_F(RecordedMatch, DamagedItFailsButVerifiesUpToTheDamage) {
  Bytes bytes = files.read("match.mreplay");
  bytes.back() ^= 1;
  const std::string damaged = files.write("damaged", bytes);
  for (const char* verb : {"info", "verify"})
    EXPECT_THAT(error_from({"replay", verb, damaged}, 1), HasSubstr("after tick 90"));
  EXPECT_EQ(run_json({"replay", "verify", damaged, "--to-tick", "90"}).at("verified"), true);
}

TEST(Program, AnotherGamesReplayIsDescribedButNotVerified) {
  EXPECT_EQ(run_json({"replay", "info", fixture("format-1.mreplay")}).at("game"), "toy");
  EXPECT_THAT(error_from({"replay", "verify", fixture("format-1.mreplay")}, 1), HasSubstr("'toy'"));
}

TEST(Program, RecordingNeverOverwritesAnotherKindOfFile) {
  const ScratchDirectory files;
  const std::string notes = files.write("notes.txt", "precious");
  for (const char* verb : {"match", "loopback"}) {
    EXPECT_THAT(error_from({verb, "--ticks", "1", "--record", notes}, 1), HasSubstr("is not a replay"));
  }
  EXPECT_EQ(files.read("notes.txt"), "precious");
}

}  // namespace
}  // namespace muster::test
