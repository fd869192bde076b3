// `muster mission` and `muster campaign`, as an author uses them.
#include <filesystem>

#include <gmock/gmock.h>

#include "cli/campaign/options.hpp"
#include "cli/content/options.hpp"
#include "cli/mission/options.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::cli {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

class AuthorsFolder : public testing::Test {
 protected:
  AuthorsFolder() {
    for (const char* kind : {"missions", "campaigns"}) std::filesystem::create_directory(folder.path(kind));
    folder.write("missions/raid.yaml", R"(format: 1
title: Raid
time_limit: 60
counters: { depot_down: 10 }
ground: { sectors: { east: 3, south: 3 } }
start: { at: [200, 200] }
actors:
  depot: { unit: fuel_depot, at: [900, 200], wrecked: depot_down, on_destroyed: { set: { depot_down: 1 } } }
groups:
  guard: { at: [1400, 1400], waits: true, one_of: [{ units: { tank: 2 } }, { units: { strider: 1 } }] }
objectives: { burn: { text: Burn it, destroy: depot } }
)");
    write_campaign("[home, rout]");
  }

  void write_campaign(const std::string& next) const {
    folder.write("campaigns/war.yaml", R"(format: 1
title: War
crews: [{ name: Ada, chassis: lancer }]
recruits: { names: [Ben], chassis: lancer }
endings: { home: { title: Home, at: [9, 0], fate: victory }, rout: { title: Rout, at: [0, 9], fate: defeat } }
nodes: { front: { title: Front, at: [0, 0], steps: [raid, raid], next: )" +
                                           next + " } }\n");
  }

  MissionCompileOptions raid(std::uint64_t seed) const {
    MissionCompileOptions options;
    options.match.mission = folder.path("missions/raid.yaml");
    options.match.seed = seed;
    return options;
  }

  test::ScratchDirectory folder;
  CampaignChoice war{folder.path("campaigns/war.yaml")};
};

TEST_F(AuthorsFolder, TwoSeedsPutOtherForcesInTheSamePlace) {
  Json one = must(run(raid(1))).facts["groups"];
  Json other = must(run(raid(4))).facts["groups"];
  EXPECT_NE(one, other);
  for (Json* groups : {&one, &other}) {
    for (Json& group : *groups) group.erase("units");
  }
  EXPECT_EQ(one, other);
}

TEST_F(AuthorsFolder, APreviewShowsWhatACounterWrecked) {
  MissionPreviewOptions preview{raid(1)};
  preview.size = 256;
  preview.output = folder.path("whole.png");
  must(run(preview));
  preview.match.options.emplace_back("counter.depot_down", "1");
  preview.output = folder.path("wrecked.png");
  must(run(preview));
  EXPECT_THAT(folder.read("wrecked.png"), testing::StartsWith("\x89PNG"));
  EXPECT_NE(folder.read("whole.png"), folder.read("wrecked.png"));
}

TEST_F(AuthorsFolder, ACampaignIsPlayedToVictoryOrWithNoOrdersToDefeat) {
  const Json won = must(run(CampaignPlayOptions{.choice = war})).facts;
  EXPECT_EQ(won["fate"], "victory");
  EXPECT_LT(won["missions"][1]["ticks"], won["missions"][0]["ticks"]) << "the depot was a wreck by then";
  EXPECT_EQ(must(run(CampaignPlayOptions{.choice = war, .idle = {"Raid"}})).facts["fate"], "defeat");
  EXPECT_THAT(error_of(run(CampaignPlayOptions{.choice = war, .idle = {"riad"}})),
              HasSubstr("did you mean 'raid'?"));
}

TEST_F(AuthorsFolder, IsListedShownAndChecked) {
  EXPECT_EQ(must(run(CampaignListOptions{folder.path()})).details["campaigns"].back()["name"], "war");
  EXPECT_THAT(error_of(run(MissionListOptions{folder.path("missions")})), HasSubstr("has no folder"));
  EXPECT_EQ(must(run(CampaignShowOptions{war})).details["counters"][0]["read_by"][0], "raid");
  const Report sound = must(run(ContentCheckOptions{.paths = {folder.path()}}));
  EXPECT_FALSE(sound.failure);
  EXPECT_EQ(sound.facts["campaigns"], 1);
  EXPECT_THAT(error_of(run(CampaignCheckOptions{{raid(1).match.mission}})), HasSubstr("is not a campaign"));

  write_campaign("home");
  EXPECT_EQ(must(run(CampaignCheckOptions{war})).details["faults"][0]["key"], "endings.rout");
}

}  // namespace
}  // namespace muster::cli
