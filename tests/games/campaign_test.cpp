#include "games/frontline/campaign/campaign.hpp"

#include <functional>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/campaign/career.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/v1/lobby.pb.h"
#include "tests/games/career_rig.hpp"

namespace muster::frontline::campaign {
namespace {

using protocol::Place;
using test::error_of;
using test::must;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A Lancer with its stock weapons costs 1,500, so a point of repair is 3 credits on the return and 6 in the
// hangar.
constexpr std::string_view drill_rules = R"(format: 1
extends: missions
missions:
  chassis:
    lancer: { price: 1000, build_time: 1 }
    courser: { price: 600, build_time: 2 }
    ballista: { technology: 1 }
  weapons:
    cannon: { price: 200, technology: 0 }
    missile_rack: { price: 200 }
    flak: { price: 100 }
    mortar: { price: 100, technology: 0 }
    howitzer: { price: 400, technology: 1 }
)";

constexpr std::string_view drill_campaign = R"(format: 1
title: Drill
rules: drill
thresholds: { raid: 1 }
crews: [{ name: Ada, chassis: lancer }, { name: Ben, chassis: lancer }, { name: Cy, chassis: lancer }]
recruits: { names: [Cy, Di], chassis: courser }
hangar: { credits: 0, patched: 10 }
nodes:
  near: { title: Near, at: [0, 0], steps: [one, [two, raid]], next: [far, rout] }
  far: { title: Far, at: [50, 0], terrain: ice, difficulty: hard, technology: 1, steps: [[raid, one]], next: [home, near] }
endings:
  home: { title: Home, at: [99, 0], fate: victory, story: They got home. }
  rout: { title: Rout, at: [0, 99], fate: defeat }
battle_sets:
  usual: {}
  brief: { without: [far], nodes: { near: { steps: [two], next: [home, rout] } } }
)";

using Edits = std::vector<std::pair<std::string_view, std::string_view>>;

std::string edited(std::string_view original, const Edits& edits) {
  std::string text(original);
  for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
  return text;
}

std::string drill_mission(std::string_view title, std::string_view more) {
  return fmt::format(R"(format: 1
title: {}
rules: drill
ground: {{ sectors: {{ east: 2, south: 2 }} }}
start: {{ at: [200, 200] }}
actors: {{ depot: {{ unit: fuel_depot, at: [800, 800] }} }}
objectives: {{ burn: {{ text: Burn it, destroy: depot }} }}
{}
)",
                     title, more);
}

ContentLibrary drill_library(const Edits& edits = {}) {
  ContentLibrary library;
  library.add(ContentKind::rules, "drill", {"rules.yaml", std::string(drill_rules)});
  library.add(ContentKind::mission, "one", {"one.yaml", drill_mission("One", "counters: { fires: 10 }")});
  library.add(ContentKind::mission, "two", {"two.yaml", drill_mission("Two", "")});
  library.add(ContentKind::mission, "raid", {"raid.yaml", drill_mission("Raid", "kind: raid")});
  library.add(ContentKind::campaign, "drill", {"drill.yaml", edited(drill_campaign, edits)});
  return library;
}

CareerRig drill(const Edits& edits = {}, const std::string& battle_set = "") {
  // Most tests share one server, which reads each file once.
  static const CareerRig plain(drill_library());
  CareerRig rig = edits.empty() ? plain : CareerRig(drill_library(edits));
  must(rig.begin("drill", battle_set));
  return rig;
}

void alter(CareerRig& rig, const std::function<void(v1::CareerState&)>& change) {
  auto state = protocol::parse<v1::CareerState>(rig.career).value();
  change(state);
  rig.career = state.SerializeAsString();
}

CareerRig drill_with_credits(std::uint32_t credits) {
  CareerRig rig = drill();
  alter(rig, [&](v1::CareerState& state) { state.mutable_hangar()->set_credits(credits); });
  return rig;
}

CareerRig moved_to(ContentLibrary library, const CareerRig& from) {
  CareerRig rig(std::move(library));
  rig.career = from.career;
  return rig;
}

v1::MissionResult with_hurt(v1::MissionResult result, int place, std::uint32_t condition,
                            std::uint32_t crew = 100) {
  result.mutable_roster(place)->set_condition(condition);
  result.mutable_roster(place)->set_crew_health(crew);
  return result;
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

TEST(TheReturn, ADeadWingmatesEquipmentGoesByItsCondition) {
  CareerRig rig = drill();
  must(rig.conclude(with_hurt(with_hurt(rig.result(), 1, 30, 0), 2, 29, 0)));
  const v1::Hangar hangar = rig.hangar();
  // Cy was still there when Ben's place was filled.
  EXPECT_EQ(hangar.crews(1).name(), "Di");
  EXPECT_EQ(hangar.crews(1).loadout().chassis(), "courser");
  ASSERT_EQ(hangar.spares_size(), 1);
  EXPECT_EQ(hangar.spares(0).condition(), 30);
  EXPECT_EQ(hangar.credits(), 1500 / 4);
  // Ben's cannon came in before the resupply, which so had none to send.
  EXPECT_EQ(stock_of(hangar, "cannon"), 1);
  EXPECT_THAT(rig.details().debriefing().steps(3).lines(0),
              AllOf(HasSubstr("Mortar"), Not(HasSubstr("Cannon"))));
}

TEST(TheReturn, APlayersCrewIsNeverReplaced) {
  CareerRig rig = drill();
  must(rig.conclude(with_hurt(rig.result(), 0, 0, 0)));
  EXPECT_EQ(rig.hangar().crews(0).name(), "Ada");
  EXPECT_EQ(rig.hangar().crews(0).health(), 30);
  EXPECT_EQ(rig.hangar().crews(0).condition(), 10);
}

TEST(TheReturn, ScrapIsInTimeForTheRepairSharesAndTheDeadGetNone) {
  CareerRig rig = drill();
  must(rig.conclude(with_hurt(with_hurt(with_hurt(rig.result(), 0, 20), 1, 0, 0), 2, 20)));
  // 375 in two shares, and not three.
  EXPECT_EQ(rig.hangar().crews(0).condition(), 20 + 187 / 3);
  EXPECT_EQ(rig.hangar().crews(2).condition(), 20 + 187 / 3);
}

TEST(TheReturn, RecoveredCreditsAreTooLateToRaiseTheShares) {
  CareerRig rig = drill_with_credits(30);
  v1::MissionResult result = with_hurt(rig.result(), 0, 50);
  result.set_salvage_credits(5000);
  must(rig.conclude(result));
  EXPECT_EQ(rig.hangar().crews(0).condition(), 60);
  EXPECT_EQ(rig.hangar().credits(), 5000);
  EXPECT_THAT(must(debriefing_text(rig.encoded_details())),
              HasSubstr("Ada's Lancer goes from 50% to 60%, for 30 of a share of 30 credits."));
}

TEST(TheReturn, SharesGoByWeightAndWhatOneLeavesIsNotPassedOn) {
  CareerRig rig = drill_with_credits(120);
  must(rig.type("share 3"));
  must(rig.type("share 0 for cy"));
  must(rig.conclude(with_hurt(with_hurt(with_hurt(rig.result(), 0, 90), 1, 50), 2, 50)));
  EXPECT_EQ(rig.hangar().crews(0).condition(), 100);
  EXPECT_EQ(rig.hangar().crews(1).condition(), 60);
  EXPECT_EQ(rig.hangar().crews(2).condition(), 50);
  EXPECT_EQ(rig.hangar().credits(), 60);
}

TEST(TheReturn, SalvagedWeaponsCountAgainstTheResupply) {
  CareerRig rig = drill();
  v1::MissionResult result = rig.result();
  for (const char* weapon : {"cannon", "howitzer", "howitzer", "naval_gun"})
    result.add_salvage_weapons(weapon);
  must(rig.conclude(result));
  EXPECT_EQ(stock_of(rig.hangar(), "cannon"), 1);
  EXPECT_EQ(stock_of(rig.hangar(), "howitzer"), 2);
  EXPECT_EQ(stock_of(rig.hangar(), "naval_gun"), 0);
}

TEST(TheReturn, NewTechnologyIsTooLateForThatResupply) {
  CareerRig rig = drill();
  rig.follow({0, 0});
  EXPECT_EQ(rig.hangar().technology(), 1);
  EXPECT_EQ(stock_of(rig.hangar(), "mortar"), 1);
  EXPECT_EQ(stock_of(rig.hangar(), "howitzer"), 0);
  rig.follow({5});
  EXPECT_EQ(rig.details().node(), "near");
  EXPECT_EQ(rig.hangar().technology(), 1);
  EXPECT_EQ(stock_of(rig.hangar(), "howitzer"), 1);
}

TEST(TheReturn, ConstructionComesLast) {
  CareerRig rig = drill_with_credits(600);
  must(rig.type("order courser"));
  rig.follow({0});
  EXPECT_EQ(rig.hangar().construction(0).missions_left(), 1);
  rig.follow({0});
  EXPECT_EQ(rig.hangar().construction_size(), 0);
  EXPECT_EQ(rig.hangar().spares(0).name(), "courser");
  const v1::CareerDetails details = rig.details();
  std::vector<std::string> steps;
  for (const auto& step : details.debriefing().steps()) steps.push_back(step.name());
  EXPECT_THAT(steps,
              ElementsAre("replacements", "repairs", "salvage", "resupply", "technology", "construction"));
}

TEST(TheReturn, AResultThatIsUndecidedOrUnsoundChangesNothing) {
  CareerRig rig = drill();
  const Bytes before = rig.career;
  must(rig.conclude({}));
  v1::MissionResult result = rig.result();
  result.set_counters(50, 40'000);
  EXPECT_THAT(error_of(rig.conclude(result)), HasSubstr("counters are not valid"));
  result.mutable_roster()->RemoveLast();
  EXPECT_THAT(error_of(rig.conclude(result)), HasSubstr("has 2 crews, and the career 3"));
  EXPECT_EQ(rig.career, before);

  result = with_hurt(rig.result(UINT32_MAX), 1, UINT32_MAX, UINT32_MAX);
  result.set_salvage_credits(UINT32_MAX);
  must(rig.conclude(result));
  EXPECT_EQ(rig.hangar().credits(), max_credits);
  EXPECT_EQ(rig.hangar().crews(1).condition(), 100);
}

TEST(Hangar, BuysMountsSellsAndRepairs) {
  CareerRig rig = drill_with_credits(500);
  EXPECT_THAT(error_of(rig.type("mount 2 mortar")), HasSubstr("no spare mortar; buy one first"));
  EXPECT_THAT(error_of(rig.type("buy howitzer")), HasSubstr("needs technology 1, and you have 0"));
  must(rig.type("  Buy   MORTAR \r"));
  EXPECT_FALSE(rig.type("mount 1 mortar"));
  must(rig.type("mount 2 mortar"));
  EXPECT_THAT(rig.hangar().crews(0).loadout().weapons(), ElementsAre("cannon", "mortar", "flak"));
  must(rig.type("sell missile_rack"));
  EXPECT_EQ(rig.hangar().credits(), 500 - 100 + 100);
  EXPECT_EQ(rig.hangar().armoury_size(), 0);

  alter(rig, [](v1::CareerState& state) { state.mutable_hangar()->mutable_crews(1)->set_condition(10); });
  EXPECT_EQ(rig.details().repair_costs(1), 90 * 6);
  must(rig.type("repair for 2"));
  EXPECT_EQ(rig.hangar().crews(1).condition(), 10 + 500 / 6);
  EXPECT_THAT(error_of(rig.type("repair for 2")), HasSubstr("2 credits pay for no repair"));
  EXPECT_THAT(must(hangar_text(rig.encoded_details())),
              HasSubstr("lancer at 93%, repair share 1; a repair now costs 42"));
  EXPECT_THAT(must(market_text(rig.encoded_details())), HasSubstr("needs technology 1"));
  EXPECT_THAT(error_of(rig.type("mount")), HasSubstr("mount N WEAPON"));
}

TEST(Hangar, OrdersChassisAndMovesIntoThem) {
  CareerRig rig = drill_with_credits(3000);
  must(rig.type("order courser"));
  must(rig.type("order lancer"));
  EXPECT_THAT(error_of(rig.type("order lancer")), HasSubstr("only 2 chassis can be on order"));
  must(rig.type("cancel lancer"));
  EXPECT_EQ(rig.hangar().credits(), 2400);
  EXPECT_THAT(error_of(rig.type("chassis courser")), HasSubstr("no spare courser"));
  rig.follow({0, 0});
  alter(rig, [](v1::CareerState& state) { state.mutable_hangar()->mutable_crews(0)->set_condition(50); });
  must(rig.type("chassis courser"));
  EXPECT_THAT(rig.hangar().crews(0).loadout().weapons(), ElementsAre("machine_gun", "missile_rack"));
  EXPECT_EQ(rig.hangar().crews(0).condition(), 100);
  EXPECT_EQ(stock_of(rig.hangar(), "cannon"), 2);
  must(rig.type("sell lancer"));
  EXPECT_EQ(rig.hangar().credits(), 2400 + 1000 / 2 / 2);
}

TEST(Hangar, AMachineIsAPlayersUntilAMissionIsFoughtWithoutThem) {
  CareerRig rig = drill();
  must(rig.type("share 2 for ben", 0));
  must(rig.type("share 3", 1));
  EXPECT_THAT(error_of(rig.type("share 0 for ben", 0)), HasSubstr("Ben is another player's crew"));
  rig.follow({0});
  must(rig.type("share 0 for ben", 0));
  EXPECT_THAT(error_of(rig.type("share 0 for ada", 1)), HasSubstr("Ada is another player's crew"));
  EXPECT_THAT(error_of(rig.game->campaigns()->change(rig.career, Place{3}, "")), HasSubstr("places for 3"));
  EXPECT_THAT(error_of(rig.game->campaigns()->change(rig.career, Place{0}, "")), HasSubstr("does not know"));
}

std::uint64_t worth_of(const v1::CareerDetails& details) {
  const v1::Equipment& equipment = details.equipment();
  std::uint64_t worth = details.hangar().credits();
  for (const auto& crew : details.hangar().crews()) worth += mission::price_of(equipment, crew.loadout());
  for (const auto& stock : details.hangar().armoury())
    worth += std::uint64_t{stock.count()} * mission::find_weapon(equipment, stock.weapon())->price();
  for (const auto* store : {&details.hangar().spares(), &details.hangar().construction()}) {
    for (const auto& chassis : *store) worth += mission::find_chassis(equipment, chassis.name())->price();
  }
  return worth;
}

RC_GTEST_PROP(Hangar, OnlyASaleChangesWhatTheCompanyIsWorth, ()) {
  static const CareerRig stocked = [] {
    CareerRig rig = drill_with_credits(2500);
    must(rig.type("order courser"));
    rig.follow({0, 0});
    return rig;
  }();
  CareerRig rig = stocked;
  const auto lines = *rc::gen::container<std::vector<std::string>>(
      6, rc::gen::element<std::string>("buy cannon", "buy howitzer", "sell cannon", "sell lancer",
                                       "order ballista", "cancel ballista", "chassis courser",
                                       "chassis lancer for 2", "mount 1 none", "mount 1 cannon",
                                       "mount 2 mortar", "mount 2 howitzer", "mount 3 flak"));
  std::uint64_t before = worth_of(rig.details());
  for (const std::string& line : lines) {
    const bool sold = rig.type(line).has_value() && line.starts_with("sell");
    const std::uint64_t after = worth_of(rig.details());
    RC_ASSERT((sold ? after < before : after == before));
    before = after;
  }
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
