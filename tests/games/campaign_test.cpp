// A campaign's file and graph, and the stored career.
#include "games/frontline/campaign/campaign.hpp"

#include <functional>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/campaign/career.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "protocol/v1/lobby.pb.h"
#include "tests/games/drill_campaign.hpp"

namespace muster::frontline::campaign {
namespace {

using protocol::Place;
using test::error_of;
using test::must;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

CareerRig moved_to(ContentLibrary library, const CareerRig& from) {
  CareerRig rig(std::move(library));
  rig.career = from.career;
  return rig;
}

std::string campaign_faults(const ContentLibrary& library) {
  Faults faults;
  check_campaign(must(library.find(ContentKind::campaign, "drill")),
                 std::bind_front(&ContentLibrary::find, &library), faults);
  return error_of(faults.verdict());
}

TEST(CampaignGraph, AGradeAboveTheKindsThresholdTakesBranchOne) {
  EXPECT_THAT(drill().follow({2, 2, 1}), ElementsAre("one", "two", "raid", "home"));
  EXPECT_THAT(drill().follow({3, 1, 1}), ElementsAre("one", "raid", "raid", "home"));
  // A success all the same, but a raid's threshold is 1.
  EXPECT_THAT(drill().follow({3, 2}), ElementsAre("one", "raid", "rout"));
  EXPECT_THAT(drill().follow({0, 0, 2, 0}), ElementsAre("one", "two", "raid", "one", "near"));
}

TEST(CampaignGraph, TheBranchThatEndsANodePicksTheFirstMissionOfTheNext) {
  const Edits either_way{{"next: [far, rout]", "next: far"}};
  EXPECT_THAT(drill(either_way).follow({0, 3, 0}), ElementsAre("one", "two", "one", "home"));
}

TEST(CampaignGraph, ABattleSetGivesNodesOtherLengths) {
  EXPECT_THAT(drill({}, "BRIEF").follow({0}), ElementsAre("two", "home"));
  EXPECT_EQ(drill({}, "brief").details().nodes_size(), 3);
  EXPECT_THAT(error_of(drill().begin("drill", "long")), HasSubstr("choose from: usual, brief"));
  const auto catalog = drill().game->catalog();
  EXPECT_EQ(catalog.campaigns(0).name(), "drill");
  EXPECT_THAT(catalog.campaigns(0).battle_sets(), ElementsAre("usual", "brief"));
}

TEST(CampaignGraph, AnEndingIsToldOnlyWhenItIsReachedAndThenNothingChanges) {
  CareerRig rig = drill({}, "brief");
  EXPECT_THAT(rig.encoded_details(), Not(HasSubstr("They got home.")));
  rig.follow({0});
  EXPECT_THAT(must(map_text(rig.encoded_details())),
              AllOf(HasSubstr("Victory: Home"), HasSubstr("They got home.")));
  EXPECT_EQ(rig.progress().fate(), muster::v1::CareerProgress::FATE_VICTORY);
  EXPECT_THAT(error_of(rig.prepare()), HasSubstr("has ended in victory"));
  EXPECT_THAT(error_of(rig.conclude(rig.result())), HasSubstr("has ended in victory"));
  EXPECT_THAT(error_of(rig.type("share 2")), HasSubstr("has ended in victory"));
}

TEST(CampaignGraph, ALaunchTakesTheNodeTheCountersAndWhoeverPlaysTonight) {
  CareerRig rig = drill();
  v1::MissionResult result = with_hurt(rig.result(), 1, 40, 20);
  result.set_counters(10, -7);
  must(rig.conclude(result));
  must(rig.conclude(with_hurt(rig.result(), 1, 40, 20)));

  const muster::v1::Launch launch = must(rig.prepare({Place{2}, Place{0}}));
  EXPECT_EQ(launch.SerializeAsString(), must(rig.prepare({Place{2}, Place{0}})).SerializeAsString());
  EXPECT_NE(launch.settings().seed(), must(drill().prepare()).settings().seed());
  const auto file = std::ranges::find(launch.content(), "sortie", &muster::v1::ContentFile::path);
  const auto sortie = protocol::parse<v1::Sortie>(file->data()).value();
  EXPECT_EQ(sortie.counters(10), -7);
  EXPECT_EQ(sortie.node(), 1);
  EXPECT_EQ(sortie.terrain(), "ice");
  EXPECT_EQ(sortie.difficulty(), "hard");
  EXPECT_EQ(sortie.roster(0).seat(), 1);
  EXPECT_FALSE(sortie.roster(1).has_seat());
  EXPECT_EQ(sortie.roster(1).damage(), 60);
  EXPECT_EQ(sortie.roster(1).wounds(), 50);
  EXPECT_TRUE(sortie.roster(2).has_seat());
  EXPECT_THAT(must(briefing_text(launch.briefing())), HasSubstr("Ben, wingmate: Lancer"));

  EXPECT_THAT(error_of(rig.prepare({Place{3}})), HasSubstr("places for 3 players only"));
  EXPECT_THAT(error_of(rig.prepare({Place{1}, Place{1}})), HasSubstr("two seats are for Ben's place"));
}

TEST(StoredCareer, TakesTheServersCorrectionsWhileItsPlaceIsThere) {
  CareerRig rig = drill();
  rig.follow({0});
  EXPECT_EQ(moved_to(drill_library({{"[two, raid]", "[raid, two]"}}), rig).details().mission(), "raid");
  // Its step is gone, so it goes on in the file that it carries.
  CareerRig stranded = moved_to(drill_library({{"steps: [one, [two, raid]]", "steps: [one]"}}), rig);
  EXPECT_THAT(stranded.follow({0}), ElementsAre("two", "far"));
  EXPECT_TRUE(moved_to(drill_library({{"format: 1", "format: [1"}}), rig).prepare());
}

TEST(StoredCareer, OpensOnAServerThatLacksItsContentAndSaysWhatIsMissing) {
  const CareerRig bare = moved_to({}, drill());
  EXPECT_EQ(bare.progress().campaign_title(), "Drill");
  EXPECT_THAT(bare.details().trouble(), HasSubstr("needs the ruleset 'drill'"));
  EXPECT_EQ(bare.hangar().crews_size(), 3);

  ContentLibrary library;
  library.add(ContentKind::rules, "drill", {"rules.yaml", std::string(drill_rules)});
  EXPECT_THAT(error_of(moved_to(std::move(library), drill()).prepare()),
              HasSubstr("needs the mission 'one'"));
}

TEST(StoredCareer, RebuildsMachinesThatTheRulesNoLongerAllow) {
  CareerRig rig = drill();
  alter(rig, [](v1::CareerState& state) {
    state.mutable_hangar()->mutable_crews(0)->mutable_loadout()->set_weapons(1, "railgun");
    state.mutable_hangar()->mutable_crews(1)->mutable_loadout()->set_chassis("colossus");
  });
  const v1::Hangar hangar = rig.hangar();
  EXPECT_EQ(hangar.crews(0).loadout().weapons(1), "missile_rack");
  EXPECT_EQ(stock_of(hangar, "railgun"), 1);
  EXPECT_EQ(hangar.crews(1).loadout().chassis(), "courser");
  EXPECT_EQ(hangar.spares(0).name(), "colossus");
  EXPECT_TRUE(rig.prepare());
}

TEST(StoredCareer, IsRefusedWithTheCauseIfItIsDamaged) {
  const auto refusal = [](const std::function<void(v1::CareerState&)>& damage) {
    CareerRig rig = drill();
    alter(rig, damage);
    return error_of(rig.game->campaigns()->progress(rig.career));
  };
  using State = v1::CareerState;
  EXPECT_THAT(refusal([](State& state) { state.set_format(2); }), HasSubstr("use a later release"));
  EXPECT_THAT(refusal([](State& state) { state.Clear(); }), HasSubstr("not a career"));
  EXPECT_THAT(refusal([](State& state) { state.set_step(2); }), HasSubstr("has no step 2 of 'near'"));
  EXPECT_THAT(refusal([](State& state) { state.set_branch(2); }), HasSubstr("no branch 2"));
  EXPECT_THAT(refusal([](State& state) { state.add_counters(0); }), HasSubstr("counters are not valid"));
  EXPECT_THAT(refusal([](State& state) { state.mutable_hangar()->mutable_crews(0)->set_name("\x1b[2J"); }),
              HasSubstr("a crew or its machine"));
  EXPECT_THAT(refusal([](State& state) { state.mutable_hangar()->mutable_crews(0)->set_condition(101); }),
              HasSubstr("a crew or its machine"));
  EXPECT_THAT(refusal([](State& state) { state.mutable_campaign_file()->resize(max_career_bytes); }),
              HasSubstr("the limit is 262144"));
}

RC_GTEST_PROP(StoredCareer, ThatOpensAfterAnyByteIsChangedCanBeShownAndConcluded, ()) {
  static const CareerRig played = [] {
    CareerRig rig = drill();
    must(rig.conclude(with_hurt(rig.result(), 1, 50, 0)));
    return rig;
  }();
  CareerRig rig = played;
  const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, rig.career.size()));
  rig.career[at] = *rc::gen::resize(100, rc::gen::arbitrary<char>());
  if (!rig.game->campaigns()->progress(rig.career)) return;
  const Bytes details = rig.encoded_details();
  const std::string text =
      must(map_text(details)) + must(hangar_text(details)) + must(debriefing_text(details));
  RC_ASSERT(
      std::ranges::none_of(text, [](char c) { return c != '\n' && static_cast<unsigned char>(c) < ' '; }));
  if (rig.conclude(played.result())) RC_ASSERT(rig.game->campaigns()->progress(rig.career).has_value());
}

TEST(CampaignFile, FaultsNameTheirLineAndKey) {
  EXPECT_EQ(campaign_faults(drill_library()), "(no error)");
  const std::vector<std::pair<Edits, std::string>> cases{
      {{{"[two, raid]", "[too, raid]"}},
       "drill.yaml:9: nodes.near.steps[1][0]: there is no mission named 'too'"},
      {{{"steps: [two]", "steps: [gone]"}},
       "battle_sets.brief.nodes.near.steps[0]: there is no mission named"},
      {{{"[far, rout]", "[fra, rout]"}}, "nodes.near.next[0]: 'fra' is not defined"},
      {{{"[far, rout]", "[home, rout]"}},
       "drill.yaml:10: nodes.far: in the battle set 'usual', no path leads here"},
      {{{"without: [far], ", ""}}, "nodes.far: in the battle set 'brief', no path leads here"},
      {{{", next: [home, rout] }", " }"}},
       "in the battle set 'brief', it leads to 'far', which that set is without"},
      {{{"[home, near]", "far"}},
       "nodes.far: in the battle set 'usual', no path leads from here to an ending"},
      {{{"fate: victory", "fate: defeat"}}, "no path leads to a victory"},
      {{{"endings:", "endings:\n  lost: { title: Lost, at: [1, 1], fate: defeat }"}},
       "endings.lost: no path leads"},
      {{{"raid: 1", "raid: 5"}}, "thresholds.raid: expected a number from 0 to 4"},
      {{{"raid: 1", "riad: 1"}}, "thresholds.riad: is no kind of mission"},
      {{{"chassis: courser", "chassis: coarser"}},
       "recruits.chassis: 'coarser' is not defined; did you mean 'courser'?"},
      {{{"credits: 0", "armoury: { canon: 1 }"}}, "hangar.armoury.canon: 'canon' is not defined"},
      {{{"rules: drill", "rules: missions"}}, "'one' has the rules 'drill', and the campaign 'missions'"},
  };
  for (const auto& [edits, fault] : cases)
    EXPECT_THAT(campaign_faults(drill_library(edits)), HasSubstr(fault));
}

TEST(CampaignFile, MissionsMustAgreeOnCountersAndHaveRoomForTheCrews) {
  const auto with_second = [](std::string_view more) {
    ContentLibrary library = drill_library();
    library.add(ContentKind::mission, "two", {"two.yaml", drill_mission("Two", more)});
    return campaign_faults(library);
  };
  EXPECT_THAT(with_second("counters: { floods: 10 }"),
              HasSubstr("'two' calls counter 10 'floods', and 'one' calls counter 10 'fires'"));
  EXPECT_THAT(with_second("counters: { fires: 100 }"),
              HasSubstr("counters.fires: expected a number from 7 to 99"));
  EXPECT_THAT(with_second("players: 2"), HasSubstr("has places for 2, and the campaign has 3 crews"));
}

TEST(CampaignFile, ReadsAlikeAsPeopleSaveIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : edited(drill_campaign, {{"[two, raid]", "[Two, RAID]"}, {"nodes:", "\nNodes:"}}))
    saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
  const Campaign campaign = must(read_campaign({"saved.yaml", saved}));
  EXPECT_THAT(campaign.battle_sets[0].nodes[0].steps[1], ElementsAre("two", "raid"));
  EXPECT_THAT(campaign.endings[0].story, ElementsAre("They got home."));
}

}  // namespace
}  // namespace muster::frontline::campaign
