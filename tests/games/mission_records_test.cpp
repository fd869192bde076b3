// A mission's tables, and who is sent what of them.
#include <gmock/gmock.h>

#include "games/frontline/records/measures.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/mission_scene.hpp"

namespace muster::frontline::records {
namespace {

using namespace sim::test;

void follow_mission_to(Tick tick, MissionScene& scene, Followed& feed) {
  while (scene.tick() < tick) {
    scene.run(1);
    feed.follow();
  }
}

TEST(MissionRecords, TellThePlayersOfObjectivesCrewsTheRadioAndTheEnd) {
  MissionScene scene;
  scene.mission().roster[0].crew = 77;
  scene.mission().messages = {{"Control", "Unsent."}, {"Control", "Go."}};
  const auto route =
      scene.add_optional({.kind = sim::Objective::Kind::finish_route,
                          .assigned = false,
                          .zones = {scene.add_circle(at(100, 100), 50), scene.add_circle(at(900, 700), 80)},
                          .time = 500});
  scene.at_tick(30, {{sim::Action::Kind::assign, route}, {sim::Action::Kind::say, 1}});
  scene.at_tick(100, {add_one_to(victory_counter)});
  Followed feed(scene.world(), team_view(0), live_interval, secret);
  const ViewState& view = feed.state();
  EXPECT_EQ(view.objectives.size(), 1U);
  EXPECT_EQ(view.members.at(0).unit, view.units.at(0).id);
  EXPECT_EQ(view.members.at(0).crew, 77);

  follow_mission_to(30, scene, feed);
  const ObjectiveRow next_area{
      2, ObjectiveState::open, 1, 2, 30, 530, 1, point_of(at(900, 700)), steps_of(u(80))};
  EXPECT_EQ(words_of(view.objectives.at(1)), words_of(next_area));
  EXPECT_EQ(words_of(view.radio.at(0)), words_of(RadioRow{1, 30, 1}));
  EXPECT_EQ(words_of(view.mission.at(0)), words_of(MissionRow{1, MissionState::under_way, 0, 0}));

  follow_mission_to(120, scene, feed);
  EXPECT_EQ(words_of(view.mission.at(0)), words_of(MissionRow{1, MissionState::success, 120, 240}));
}

TEST(MissionRecords, GoOnlyToThePlayersTeamAndTheViewOfEverything) {
  MissionScene scene;
  scene.mission().objectives[0].text = "Burn the depot";
  scene.mission().messages = {{"Control", "Go."}};
  scene.at_tick(1, {{sim::Action::Kind::say, 0}});
  scene.add_group(blue, {type::dummy}, at(200, 100), {.shielded = true});
  scene.run(1);
  for (const auto& [viewpoint, told] : {std::pair(everything, true), std::pair(team_view(0), true),
                                        std::pair(team_view(1), false), std::pair(rounds_only, false)}) {
    Followed feed(scene.world(), viewpoint, live_interval, secret);
    const ViewState& view = feed.state();
    for (const std::size_t rows : {view.mission.size(), view.objectives.size(), view.subjects.size(),
                                   view.members.size(), view.radio.size()})
      EXPECT_EQ(rows > 0, told);
    EXPECT_EQ(write_legend(scene.world().scenario(), viewpoint).find("Burn the depot") != Bytes::npos, told);
  }
}

TEST(MissionRecords, MarkOnlyTheEnemiesInSightAndNotWhetherTheyWait) {
  MissionScene scene;
  scene.add_group(blue, {type::dummy}, at(200, 100), {.waits = true, .shielded = true});
  scene.add_group(blue, {type::dummy}, at(1500, 1500), {.waits = true, .shielded = true});
  scene.add_optional({.subject = {sim::Subject::Kind::side, 1}});
  scene.add_optional({.assigned = false, .subject = {sim::Subject::Kind::side, 1}});
  const auto marks_in = [&](protocol::Viewpoint viewpoint) {
    const Followed feed(scene.world(), viewpoint, live_interval, secret);
    std::vector<std::array<std::uint32_t, 3>> marks;
    for (const SubjectRow& row : feed.state().subjects) {
      if (find_row(feed.state().units, row.id)->seat == 1)
        marks.push_back({row.objectives, row.shielded, row.scripted});
    }
    return marks;
  };
  using testing::ElementsAre;
  EXPECT_THAT(marks_in(team_view(0)), ElementsAre(ElementsAre(0b10, 1, 0)));
  EXPECT_THAT(marks_in(everything), ElementsAre(ElementsAre(0b10, 1, 1), ElementsAre(0b10, 1, 1)));
}

TEST(MissionRecords, WhatTheScriptDoesInTheFogChangesNoByteOfThePlayersRecords) {
  const auto records_of = [](protocol::Viewpoint viewpoint, bool eventful) {
    using Kind = sim::Action::Kind;
    MissionScene scene;
    const sim::Subject reserve = scene.add_group(
        blue, {type::tank}, at(1200, 1500), {.waits = true, .shielded = true}, convoy_to(at(1800, 1500)));
    const sim::Subject depot = scene.add_group(blue, {type::factory}, at(1504, 1008));
    const sim::Subject enemy{sim::Subject::Kind::side, 1};
    scene.add_optional({.assigned = false, .subject = depot, .place = at(1504, 1008)});
    scene.add_optional({.kind = sim::Objective::Kind::damage, .subject = enemy, .percent = 90});
    scene.add_optional({.kind = sim::Objective::Kind::keep_safe, .subject = enemy, .count = 1});
    if (eventful) {
      scene.mission().counters[8] = 5;
      scene.mission().markers = {{sim::Marker::Kind::recon, blue, at(100, 100), u(200)}};
      scene.mission().triggers.push_back({.zones = {scene.add_circle(at(100, 100), 50)},
                                          .actions = {add_one_to(7),
                                                      {Kind::wake, reserve.index},
                                                      {Kind::expose, reserve.index},
                                                      {Kind::demolish, depot.index}}});
    }
    Followed feed(scene.world(), viewpoint, live_interval, secret);
    Bytes all = feed.recorder().keyframe();
    while (scene.tick() < seconds(9)) {
      scene.run(1);
      if (feed.follow()) all += feed.last_records();
    }
    return all + feed.recorder().keyframe();
  };
  EXPECT_TRUE(records_of(team_view(0), true) == records_of(team_view(0), false));
  EXPECT_FALSE(records_of(everything, true) == records_of(everything, false));
}

}  // namespace
}  // namespace muster::frontline::records
