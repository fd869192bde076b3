#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "replay/reader.hpp"
#include "tests/program/process.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

using Lines = std::vector<std::string>;

std::string output_of(Words arguments) {
  Process process(std::move(arguments));
  EXPECT_EQ(process.wait(), 0) << process.err();
  return process.out();
}

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::ptrdiff_t count_where(const Json& rows, const char* column, const Json& value) {
  return std::count_if(rows.begin(), rows.end(), [&](const Json& row) { return row.at(column) == value; });
}

class ReplayVerbs : public testing::Test {
 protected:
  Json record(const std::string& name, const Words& flags) const {
    return run_json(Words{"match", "--map", skirmish_map(), "--record", files.path(name)} + flags);
  }

  std::string copy_with_header(const std::function<void(v1::Launch&)>& change) const {
    const replay::Reader reader = must(replay::Reader::open(path));
    v1::ReplayHeader header = reader.header();
    change(*header.mutable_launch());
    return files.write("copy.mreplay", replay::replay_container.preamble() +
                                           must(replay::make_chunk(replay::ChunkKind::header, 0,
                                                                   header.SerializeAsString())) +
                                           files.read("match.mreplay").substr(reader.offset()));
  }

  std::string copy_of_other_rules() const {
    return copy_with_header([](v1::Launch& launch) { launch.set_rules_version(launch.rules_version() + 1); });
  }

  ScratchDirectory files;
  std::string path = files.path("match.mreplay");
  Json played = record("match.mreplay", {"--ticks", "700"});
};

TEST_F(ReplayVerbs, InfoDescribesTheFile) {
  const Json info = run_json({"replay", "info", path});
  EXPECT_EQ(info.at("ticks"), 700);
  EXPECT_EQ(info.at("bytes"), files.read("match.mreplay").size());
  EXPECT_EQ(info.at("checkpoints"), 2);
  EXPECT_THAT(info.at("match_id").get<std::string>(), testing::MatchesRegex("[0-9a-f]{32}"));
}

TEST_F(ReplayVerbs, SeekingGivesWhatTheMatchHadAtThatTick) {
  const Json then = record("shorter.mreplay", {"--ticks", "650"});
  const Json info = run_json({"replay", "info", path, "--at-tick", "650"});
  for (const char* key : {"ticks", "checksum", "seats", "rounds"}) EXPECT_EQ(info.at(key), then.at(key));
  EXPECT_EQ(info.at("seek_by"), "simulation");
  EXPECT_EQ(info.at("view_tick"), 645);
  EXPECT_TRUE(info.at("seek_ms").is_number());
  EXPECT_THAT(error_from({"replay", "info", path, "--at-tick", "701"}), HasSubstr("ends at tick 700"));
}

TEST_F(ReplayVerbs, VerifyTakesARange) {
  const Json verified = run_json({"replay", "verify", path, "--from-tick", "610", "--to-tick", "700"});
  EXPECT_EQ(verified.at("from_tick"), 600);
  EXPECT_EQ(verified.at("checksum"), played.at("checksum"));
  EXPECT_THAT(error_from({"replay", "verify", path, "--from-tick", "2", "--to-tick", "1"}, 2),
              HasSubstr("after"));
}

TEST_F(ReplayVerbs, UnderOtherRulesAReplaySeeksAndExportsButDoesNotVerify) {
  const std::string other = copy_of_other_rules();
  EXPECT_THAT(error_from({"replay", "verify", other}),
              AllOf(HasSubstr("rules version"), HasSubstr("is whole")));

  const Json simulated = run_json({"replay", "info", path, "--at-tick", "645"});
  const Json followed = run_json({"replay", "info", other, "--at-tick", "645"});
  EXPECT_EQ(followed.at("seek_by"), "track");
  for (const char* key : {"checksum", "view_checksum", "seats", "rounds"})
    EXPECT_EQ(followed.at(key), simulated.at(key));
  for (const char* table : {"orders", "events", "statistics", "units"}) {
    const Words flags{"--table", table, "--format", "csv"};
    EXPECT_EQ(output_of(Words{"replay", "export", other} + flags),
              output_of(Words{"replay", "export", path} + flags));
  }
}

TEST_F(ReplayVerbs, TheExportAccountsForTheWholeMatch) {
  const Json exported = Json::parse(output_of({"replay", "export", path}));
  EXPECT_EQ(exported.at("match").at("checksum"), played.at("checksum"));
  EXPECT_EQ(exported.at("orders").size(), run_json({"replay", "info", path}).at("orders"));
  EXPECT_EQ(count_where(exported.at("orders"), "command", "unknown"), 0);

  const Json& rounds = played.at("rounds");
  ASSERT_GT(rounds.at("detonated"), 0);
  EXPECT_EQ(count_where(exported.at("events"), "kind", "launch"), rounds.at("launched"));
  EXPECT_EQ(count_where(exported.at("events"), "kind", "detonation"), rounds.at("detonated"));

  const Json& last = exported.at("statistics").back();
  EXPECT_EQ(last.at("tick"), 700);
  EXPECT_EQ(last.at("time_s"), 23.33);
  for (const char* key : {"units_built", "units_alive", "kills"})
    EXPECT_EQ(last.at(key), played.at("seats")[1].at(key));
  const Json units = Json::parse(output_of({"replay", "export", path, "--table", "units"})).at("units");
  EXPECT_EQ(count_where(units, "seat", 1), last.at("units_alive"));
}

TEST_F(ReplayVerbs, AnExportAtATickIsThatOfAMatchThatEndedThere) {
  record("shorter.mreplay", {"--ticks", "615"});
  for (const char* table : {"orders", "events", "statistics", "units"}) {
    const Words flags{"--table", table, "--format", "csv"};
    EXPECT_EQ(output_of(Words{"replay", "export", path, "--at-tick", "615"} + flags),
              output_of(Words{"replay", "export", files.path("shorter.mreplay")} + flags));
  }
}

TEST_F(ReplayVerbs, CsvFollowsTheExtensionIsQuotedAndRunsNoFormula) {
  const std::string named = copy_with_header([](v1::Launch& launch) {
    launch.mutable_settings()->mutable_seats(0)->set_name(" =SUM(1,\"2\")");
    launch.mutable_settings()->mutable_seats(1)->set_name("@two\nlines");
  });
  const Json result =
      run_json({"replay", "export", named, "--table", "statistics", "--output", files.path("s.CSV")});
  const Lines lines = lines_of(files.read("s.CSV"));
  ASSERT_EQ(lines.size() - 1, result.at("rows").at("statistics"));
  EXPECT_THAT(lines[0], StartsWith("tick,time_s,seat,name,team,"));
  EXPECT_THAT(lines[1], StartsWith(R"x(0,0.0,0,"' =SUM(1,""2"")",0,)x"));
  EXPECT_THAT(lines[2], StartsWith("0,0.0,1,'@two lines,1,"));
  EXPECT_THAT(error_from({"replay", "export", path, "--format", "csv"}, 2), HasSubstr("add --table"));
}

TEST_F(ReplayVerbs, AnExportReplacesAnExportAndNothingElse) {
  const Bytes before = files.read("match.mreplay");
  EXPECT_THAT(error_from({"replay", "export", path, "--output", path}), HasSubstr("is not a JSON export"));
  EXPECT_EQ(files.read("match.mreplay"), before);
  for (const char* table : {"events", "units"})
    run_json({"replay", "export", path, "--table", table, "--output", files.path("out.json")});
  const Json exported = Json::parse(files.read("out.json"));
  EXPECT_TRUE(exported.contains("units") && !exported.contains("events"));
}

TEST_F(ReplayVerbs, ACutOrDamagedReplayExportsWhatIsSound) {
  Bytes bytes = files.read("match.mreplay");
  const std::string cut = files.write("cut", bytes.substr(0, bytes.size() - 1));
  const Json of_cut = run_json({"replay", "export", cut});
  EXPECT_EQ(of_cut.at("ticks"), 690);
  EXPECT_EQ(of_cut.at("complete"), false);
  EXPECT_TRUE(run_json({"replay", "info", cut}).at("seats")[0].at("kills").is_number());

  bytes.back() ^= 1;
  EXPECT_THAT(
      error_from({"replay", "export", files.write("damaged", bytes), "--output", files.path("out.json")}),
      HasSubstr("after tick 690"));
  EXPECT_EQ(Json::parse(files.read("out.json")).at("statistics").back().at("tick"), 690);
}

TEST_F(ReplayVerbs, DiffTellsTheSameMatchFromAnother) {
  record("again.mreplay", {"--ticks", "700"});
  const Json same = run_json({"replay", "diff", path, files.path("again.mreplay")});
  EXPECT_EQ(same.at("same"), true);
  EXPECT_TRUE(same.at("first_desync_tick").is_null());

  record("reseeded.mreplay", {"--ticks", "700", "--seed", "2"});
  const Json other = run_json({"replay", "diff", path, files.path("reseeded.mreplay")}, 1);
  EXPECT_THAT(other.at("setup").get<Lines>(), Contains("seed: 1 here, 2 there"));
  EXPECT_EQ(other.at("first_desync_tick"), 0);
  EXPECT_THAT(other.at("differences").get<Lines>(), Contains(HasSubstr(" here, ")));
  EXPECT_THAT(error_from({"replay", "diff", path}), HasSubstr("name a second one"));
}

// The fixtures stand for every file that people have kept. Never write one anew to make a test pass.
TEST(ReplayFixtures, AFrontlineReplayOfFormatOneStillExports) {
  const Json exported = Json::parse(output_of({"replay", "export", fixture("frontline-1.mreplay")}));
  EXPECT_EQ(exported.at("match").at("ticks"), 1324);
  EXPECT_EQ(exported.at("match").at("winner"), 0);
  EXPECT_EQ(exported.at("orders").size(), 43);
  EXPECT_EQ(exported.at("orders")[0].at("command"), "join_squad");
  EXPECT_EQ(count_where(exported.at("events"), "kind", "detonation"), 199);
  EXPECT_EQ(count_where(exported.at("events"), "kind", "death"), 6);
  const Words units{"replay",   "export", fixture("frontline-1.mreplay"), "--table", "units",
                    "--format", "csv"};
  EXPECT_THAT(lines_of(output_of(units + Words{"--at-tick", "620"})),
              Contains(StartsWith("615,20.5,131077,1,builtin,tank,1101.625,1073.5,")));
}

TEST(ReplayFixtures, ADesyncReportOfFormatOneStillPrints) {
  const Json report = run_json({"replay", "diff", fixture("format-1.mdesync")});
  EXPECT_EQ(report.at("first_desync_tick"), 60);
  EXPECT_THAT(output_of({"replay", "diff", fixture("format-1.mdesync")}),
              AllOf(HasSubstr("checker"), HasSubstr("units[handle 131072].health: 1000 here, 999 there")));
}

}  // namespace
}  // namespace muster::test
