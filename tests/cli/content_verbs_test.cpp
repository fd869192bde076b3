#include <gmock/gmock.h>

#include "cli/content/options.hpp"
#include "cli/match/options.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::cli {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(ContentCheck, PassesTheBuiltInContent) {
  const Report report = run(ContentCheckOptions{}).value();
  EXPECT_FALSE(report.failure);
  EXPECT_EQ(Json::parse(report.as_json())["faults"], Json::array());
}

TEST(ContentCheck, ListsTheFaultsOfAFolderWhoseRulesetsExtendEachOther) {
  const test::ScratchDirectory folder;
  folder.write("base.yaml", "format: 1\nextends: standard\nleash: -1\n");
  folder.write("mod.yaml", "format: 1\nextends: base\n");
  folder.write("plain.yaml",
               "format: 1\nsectors: { east: 1, south: 1 }\nstarts: [{ x: 9, z: 9 }]\narmy: [{ unit: tnak }]");
  const Report report = run(ContentCheckOptions{.paths = {folder.path(), folder.path("zero.yaml")}}).value();
  ASSERT_TRUE(report.failure);
  EXPECT_THAT(report.failure->message, StartsWith("found 3 faults:\n"));
  const Json faults = Json::parse(report.as_json())["faults"];
  EXPECT_EQ(faults[0]["file"], folder.path("base.yaml"));
  EXPECT_EQ(faults[0]["line"], 3);
  EXPECT_EQ(faults[1]["key"], "army[0].unit");
  EXPECT_EQ(faults[2]["file"], folder.path("zero.yaml"));
}

TEST(MapVerbs, ReplaceOnlyFilesOfTheirOwnKind) {
  const test::ScratchDirectory folder;
  const std::string map = folder.path("new.yaml");
  const std::string picture = folder.path("new.png");
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(run(MapGenerateOptions{{.seats = 3}, map}).value().facts["starts"], 3);
    EXPECT_EQ(run(MapPreviewOptions{.map = map, .output = picture, .size = 64}).value().facts["width"], 64);
  }
  EXPECT_THAT(run(MapPreviewOptions{.map = map, .output = map, .size = 64}).error().message,
              HasSubstr("is not a PNG picture"));
  EXPECT_THAT(run(MapGenerateOptions{{}, picture}).error().message, HasSubstr("is not a generated map"));
  EXPECT_THAT(folder.read("new.yaml"), StartsWith("# Made by"));
  EXPECT_THAT(folder.read("new.png"), StartsWith("\x89PNG"));
}

TEST(MatchPictures, ShowTheFirstTickEachIntervalAndTheLast) {
  const test::ScratchDirectory folder;
  MatchOptions options;
  options.ticks = 25;
  options.pictures = {folder.path("new"), 10, 64};
  EXPECT_EQ(run(options).value().facts["pictures"], 4);
  for (const char* name : {"new/tick-0000000.png", "new/tick-0000020.png", "new/tick-0000025.png"}) {
    EXPECT_THAT(folder.read(name), StartsWith("\x89PNG")) << name;
  }
}

}  // namespace
}  // namespace muster::cli
