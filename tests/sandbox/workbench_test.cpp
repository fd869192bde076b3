#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "cli/brain/options.hpp"
#include "cli/match/headless.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The verb's JSON, with `error` if it failed.
template <class Options>
Json outcome_of(const Options& options) {
  const Result<Report> report = run(options);
  return report ? Json::parse(report->as_json()) : Json{{"error", report.error().message}};
}

class Workbench : public testing::Test {
 protected:
  void SetUp() override {
    made = outcome_of(BrainNewOptions{.directory = folder, .id = {}, .data_dir = data_dir});
    ASSERT_FALSE(made.contains("error")) << made;
  }

  void write(const std::string& name, const std::string& text) const {
    scratch.write("My Brain/" + name, text);
  }

  BrainDuel duel_of(Tick ticks) const {
    BrainDuel duel;
    duel.package = folder;
    duel.match.data_dir = data_dir;
    duel.ticks = ticks;
    return duel;
  }

  test::ScratchDirectory scratch;
  std::string folder = scratch.path("My Brain");
  std::string data_dir = scratch.path("data");
  Json made;
};

TEST_F(Workbench, ANewBrainIsCheckedPackedInstalledAndListed) {
  EXPECT_EQ(made["id"], "my-brain");
  EXPECT_THAT(scratch.read("My Brain/.luarc.json"), HasSubstr(".annotations"));
  EXPECT_FALSE(std::filesystem::is_empty(folder + "/.annotations"));

  const Json checked = outcome_of(BrainCheckOptions{duel_of(400)});
  ASSERT_FALSE(checked.contains("error")) << checked;
  EXPECT_EQ(checked["matches"].size(), 3U);
  EXPECT_GT(checked["matches"][2]["units_built"], 0);

  const std::string zip = scratch.path("mine.oabrain");
  EXPECT_EQ(outcome_of(BrainPackOptions{folder, zip, data_dir})["files"], 2);
  EXPECT_EQ(outcome_of(BrainInstallOptions{zip, data_dir})["replaced"], nullptr);
  EXPECT_EQ(outcome_of(BrainInstallOptions{folder, data_dir})["replaced"], "1.0");

  scratch.write("data/brains/broken.oabrain", "no zip");
  const Json listed = outcome_of(BrainListOptions{data_dir});
  EXPECT_EQ(listed["left_out"].size(), 1U);
  Json digests;
  for (const Json& brain : listed["brains"]) digests[brain["id"].get<std::string>()] = brain["digest"];
  EXPECT_EQ(digests["my-brain"], made["digest"]);
  EXPECT_TRUE(digests.contains("marshal"));
}

TEST_F(Workbench, NothingOfTheAuthorsIsOverwritten) {
  write("brain.lua", "return {} -- mine");
  EXPECT_THAT(outcome_of(BrainNewOptions{.directory = folder, .id = {}, .data_dir = data_dir}).dump(),
              HasSubstr("not an empty folder"));
  EXPECT_THAT(outcome_of(BrainPackOptions{folder, folder + "/brain.lua", data_dir}).dump(),
              HasSubstr("is not a zip"));
  EXPECT_EQ(scratch.read("My Brain/brain.lua"), "return {} -- mine");
}

TEST_F(Workbench, ABrokenPackageGetsAllItsFaultsAndIsNotInstalled) {
  write("brain.lua", "local hooks = {}\nfunction hooks.onTick(\nreturn hooks");
  write("oabrain.yaml", scratch.read("My Brain/oabrain.yaml") + "colour: red\n");
  const Json refused = outcome_of(BrainInstallOptions{folder, data_dir});
  EXPECT_THAT(refused.value("error", ""),
              AllOf(HasSubstr("oabrain.yaml:20: colour: "), HasSubstr("brain.lua:3: ")));
  EXPECT_EQ(refused["faults"].size(), 2U);
  EXPECT_FALSE(std::filesystem::exists(data_dir));
}

TEST_F(Workbench, CheckFailsWithTheTracebackOfAnErrorInPlay) {
  write("brain.lua",
        "local function plan(tick)\nassert(tick < 50, 'no plan') end\nreturn { onTick = "
        "function(tick)\nplan(tick) end }");
  const Json checked = outcome_of(BrainCheckOptions{duel_of(400)});
  EXPECT_THAT(checked.value("error", ""),
              AllOf(HasSubstr("brain.lua:2: no plan"), HasSubstr("brain.lua:4: ")));
  EXPECT_LT(checked["matches"][0]["ticks"], 60);
}

TEST_F(Workbench, CheckTriesASave) {
  write("brain.lua", "return { save = function() return undefined.field end }");
  EXPECT_THAT(outcome_of(BrainCheckOptions{duel_of(600)}).value("error", ""), HasSubstr("brain.lua:1: "));
  write("brain.lua", "return { save = function() return { print } end }");
  EXPECT_THAT(outcome_of(BrainCheckOptions{duel_of(600)}).value("error", ""), HasSubstr("left out"));
}

TEST_F(Workbench, TheProfileIsBySection) {
  write("brain.lua", "return { onTick = function() brain.section 'count' for i = 1, 1000 do end end }");
  const Json profile = outcome_of(BrainProfileOptions{duel_of(100)});
  ASSERT_FALSE(profile.contains("error")) << profile;
  Json instructions;
  for (const Json& section : profile["sections"])
    instructions[section["name"].get<std::string>()] = section["instructions"];
  EXPECT_NEAR(instructions.value("count", 0.0), 100'000, 3000);
}

struct DuelRecord {
  v1::Standing standing;
  std::string log;
};

DuelRecord play_out(const std::string& first, const std::string& second) {
  MatchFlags flags;
  flags.seats = {{.player = first}, {.player = second}};
  const LocalMatch local = prepare_local_match(flags).value();
  HeadlessMatch match = HeadlessMatch::start(local, {.ticks = 20'000}).value();
  DuelRecord record;
  while (!match.over() && match.step(false)) {
    for (const v1::SeatLogLine& line : match.last().log) record.log += line.text() + '\n';
  }
  EXPECT_EQ(match.last().frame.ending().reason(), v1::Ending::REASON_DECIDED);
  record.standing = match.last().frame.ending().standing();
  return record;
}

TEST(OurBrains, StarterBeatsTheEasyPlayer) {
  const DuelRecord duel = play_out("brain:starter", "builtin:easy");
  EXPECT_EQ(duel.standing.seats(0).stopped(), "");
  EXPECT_EQ(duel.standing.seats(1).units_alive(), 0U);
}

TEST(OurBrains, MarshalBeatsTheHardPlayerAndUsesItsAircraft) {
  const DuelRecord duel = play_out("builtin:hard", "brain:marshal");
  EXPECT_EQ(duel.standing.seats(1).stopped(), "");
  EXPECT_EQ(duel.standing.winner(), 1U);
  EXPECT_THAT(duel.log, AllOf(HasSubstr("air patrol of"), HasSubstr("air strike of")));
}

}  // namespace
}  // namespace muster::cli
