// What happens between two missions: the return, and the hangar's commands.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "games/frontline/campaign/career.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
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

}  // namespace
}  // namespace muster::frontline::campaign
