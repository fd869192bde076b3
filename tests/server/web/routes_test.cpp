#include <gmock/gmock.h>

#include "games/frontline/records/view.hpp"
#include "games/frontline/v1/scenery.pb.h"
#include "protocol/wire.hpp"
#include "replay/checked_view.hpp"
#include "tests/server/web/routes_rig.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using Routes = RoutesRig;

constexpr Tick to_the_end = 100'000;

TEST_F(Routes, TellTheModeAndTheContent) {
  const Json site = get_json("/api/site");
  EXPECT_EQ(site.at("mode"), "serve");
  EXPECT_EQ(site.at("match_id"), nullptr);
  const Json content = get_json("/api/content");
  EXPECT_THAT(content.at("maps"), testing::Contains(Json{{"name", "duel"}, {"starts", 2}}));
  EXPECT_THAT(content.at("rules"), testing::Contains("standard"));
}

TEST_F(Routes, ServeOneFileAlone) {
  options.mode = web::SiteMode::replay;
  options.replays = record(10);
  const Json site = get_json("/api/site");
  EXPECT_EQ(site.at("mode"), "replay");
  EXPECT_EQ(site.at("match_id"), header.match_id());
  header.set_match_id(std::string(32, 'b'));
  record(10);
  EXPECT_EQ(get(match_path()).status, 404);
}

TEST_F(Routes, GiveAPeerOnlyItsScenery) {
  options.mode = web::SiteMode::join;
  options.replays.reset();
  EXPECT_EQ(get_json("/api/site").at("match_id"), nullptr);
  host(10);
  EXPECT_EQ(get_json("/api/site").at("match_id"), header.match_id());
  EXPECT_EQ(get(match_path("/scenery")).status, 200);
  for (const std::string& target : {std::string("/api/rooms"), match_path(), match_path("/segment")})
    EXPECT_EQ(get(target).status, 404) << target;
}

TEST_F(Routes, DescribeAMatchThatIsOver) {
  const std::string path = record(to_the_end);
  const Json match = get_json(match_path());
  EXPECT_EQ(match.at("state"), "over");
  EXPECT_EQ(match.at("room"), "arena");
  EXPECT_EQ(match.at("ticks"), recorded_ticks);
  EXPECT_EQ(match.at("ending"), "decided");
  EXPECT_TRUE(match.at("winner").is_number());
  EXPECT_EQ(match.at("started_at"), "1970-01-02T00:00:00Z");
  EXPECT_EQ(match.at("bytes"), std::filesystem::file_size(path));
  EXPECT_EQ(get_json("/api/replays").at("replays"), Json::array({match}));
  EXPECT_EQ(get(match_path("/replay")).file, path);
  EXPECT_TRUE(get_segment(recorded_ticks).updates().rbegin()->has_ending());

  std::filesystem::remove(path);
  EXPECT_EQ(get(match_path()).status, 404);
}

TEST_F(Routes, ListTheNewestReplaysWholeOrNot) {
  options.limits.listed_replays = 2;
  files.write("nonsense.mreplay", "nonsense");
  for (const char digit : {'3', '1', '2'}) {
    header.set_match_id(std::string(32, digit));
    header.set_started_at(digit);
    record(10);
  }
  const Json replays = get_json("/api/replays").at("replays");
  ASSERT_EQ(replays.size(), 2);
  EXPECT_EQ(replays[0].at("match_id"), std::string(32, '3'));
  EXPECT_EQ(replays[1].at("match_id"), std::string(32, '2'));
  EXPECT_EQ(replays[0].at("state"), "over");
  EXPECT_EQ(replays[0].at("ending"), nullptr);
  EXPECT_EQ(replays[0].at("ticks"), 10);
}

TEST_F(Routes, KeepNamesWithMarkupAsText) {
  const std::string name = R"(</script><b a="\">&amp;)";
  header.set_room(name);
  header.mutable_launch()->mutable_settings()->mutable_seats(0)->set_name(name);
  record(10);
  const Json replay = get_json("/api/replays").at("replays").at(0);
  host(10);
  for (const Json& match : {replay, get_json("/api/rooms").at("rooms").at(0)}) {
    EXPECT_EQ(match.at("room"), name);
    EXPECT_EQ(match.at("seats").at(0).at("name"), name);
  }
}

TEST_F(Routes, GiveAMissionsBriefingLiveAndFromItsReplay) {
  header.mutable_launch()->set_briefing("hold the bridge");
  record(10);
  EXPECT_EQ(get(match_path("/briefing")).body, "hold the bridge");

  header.mutable_launch()->set_briefing("take the hill");
  header.mutable_launch()->mutable_settings()->set_mission("hill");
  header.mutable_launch()->mutable_settings()->set_career("0123");
  host(std::nullopt);
  EXPECT_EQ(get(match_path("/briefing")).body, "take the hill");
  const Json match = get_json(match_path());
  EXPECT_EQ(match.at("mission"), "hill");
  EXPECT_EQ(match.at("has_career"), true);
  EXPECT_EQ(match.at("game"), header.launch().game());
  EXPECT_EQ(match.at("terms"), nullptr);
}

TEST_F(Routes, ListAnotherGamesMatchAndDrawNothingOfIt) {
  v1::Launch launch = header.launch();
  launch.set_game("pong");
  launch.mutable_settings()->set_game("pong");
  launch.mutable_settings()->mutable_terms()->set_tick_us(16'667);
  const std::string path = record(10);
  host(10).launch = std::make_shared<v1::Launch>(launch);

  const Json listed = get_json("/api/rooms").at("rooms").at(0);
  EXPECT_EQ(listed.at("game"), "pong");
  EXPECT_EQ(listed.at("terms").at("tick_us"), 16'667);
  EXPECT_EQ(get(match_path("/replay")).file, path);
  for (const char* part : {"/scenery", "/briefing", "/segment", "/timeline"}) {
    const web::Response response = get(match_path(part));
    EXPECT_EQ(response.status, 404) << part;
    EXPECT_THAT(response.body, testing::HasSubstr("'pong', which is watched in its own game"));
  }
}

TEST_F(Routes, RefuseWhatTheyDoNotKnow) {
  record(10);
  for (const std::string& target : std::vector<std::string>{
           "/api/", "/api/matches/", "/api/matches/aaaaaaaa.mreplay/replay",
           "/api/matches/" + std::string(32, 'b') + "/scenery", match_path("/replay/more")}) {
    const web::Response response = get(target);
    EXPECT_EQ(response.status, 404) << target;
    EXPECT_TRUE(Json::parse(response.body).at("error").is_string());
  }
  for (const std::string query : {"tick=-1", "tick=99999999999", "view=mine", "view=2"})
    EXPECT_EQ(get(match_path("/segment?" + query)).status, 400) << query;
}

TEST_F(Routes, SimulateASegmentFromCheckpointToCheckpoint) {
  record(250);
  const v1::Segment segment = get_segment(199);
  EXPECT_FALSE(segment.from_track());
  EXPECT_EQ(segment.start().tick(), 100);
  EXPECT_EQ(segment.start().state(), "");
  EXPECT_EQ(segment.updates(0).tick(), 102);
  EXPECT_EQ(segment.updates(1).tick(), 105);
  EXPECT_EQ(follow(segment), 200);
  EXPECT_EQ(follow(get_segment(200)), 250);
}

TEST_F(Routes, SimulateATeamsView) {
  record(100);
  for (const std::uint32_t team : {0U, 1U}) {
    const v1::Segment segment = get_segment(0, std::to_string(team));
    EXPECT_EQ(follow(segment), 100);
    replay::CheckedView view(game);
    must(view.load(segment.start().keyframe()));
    EXPECT_EQ(frontline::records::state_of(view.view()).legend.viewpoint,
              (protocol::Viewpoint{protocol::Viewpoint::Kind::team, team}));
  }
}

TEST_F(Routes, TakeAHugeStateFromTheTrack) {
  options.limits.simulated_state_bytes = 100;
  record(250);
  const v1::Segment segment = get_segment(150, "1");
  EXPECT_TRUE(segment.from_track());
  EXPECT_EQ(segment.start().state(), "");
  EXPECT_EQ(follow(segment), 200);
}

TEST_F(Routes, ShowAReplayOfOtherRules) {
  header.mutable_launch()->set_rules_version(game.rules_version() + 1);
  record(150);
  const v1::Segment segment = get_segment(0);
  EXPECT_TRUE(segment.from_track());
  EXPECT_EQ(follow(segment), 100);
  EXPECT_EQ(get(match_path("/scenery")).status, 200);
  EXPECT_EQ(get_json(match_path("/timeline")).at("samples").back().at("tick"), 150);
}

TEST_F(Routes, ShowADamagedReplayUpToTheDamage) {
  const std::string name = std::filesystem::path(record(90)).filename();
  const std::size_t size_at_90 = files.read(name).size();
  record(250);
  Bytes bytes = files.read(name);
  files.write(name, bytes.replace(size_at_90, bytes.size() - size_at_90, 1000, 'x'));
  const Tick last_tick = get_json(match_path()).at("ticks");
  EXPECT_THAT(last_tick, testing::AllOf(testing::Ge(90), testing::Lt(250)));
  EXPECT_EQ(follow(get_segment(last_tick)), last_tick);
}

TEST_F(Routes, DescribeTheSceneryInTheLegendsOrder) {
  record(10);
  const auto scenery = protocol::parse<frontline::v1::Scenery>(get(match_path("/scenery")).body).value();
  replay::CheckedView view(game);
  must(view.load(get_segment(0).start().keyframe()));
  const auto& legend = frontline::records::state_of(view.view()).legend;
  EXPECT_EQ(scenery.cells_x() * 16.0, frontline::records::in_world_units(legend.map_size.x));
  EXPECT_EQ(scenery.heights().size(), 2 * (scenery.cells_x() + 1) * (scenery.cells_z() + 1));
  EXPECT_EQ(scenery.ground().size(), scenery.cells_x() * scenery.cells_z());
  EXPECT_EQ(scenery.ground().front(), 1);
  EXPECT_EQ(scenery.starts_size(), 2);
  ASSERT_EQ(scenery.unit_types_size(), legend.unit_types.size());
  EXPECT_EQ(scenery.unit_types().rbegin()->name(), legend.unit_types.back().name);
  EXPECT_EQ(scenery.weapons().rbegin()->kind(), legend.weapons.back().kind);
  const auto commander =
      std::ranges::find_if(scenery.unit_types(), &frontline::v1::Scenery::UnitType::commander);
  EXPECT_EQ(commander->metal_income(), 4);
  EXPECT_FALSE(commander->builds().empty());
}

TEST_F(Routes, ChartTheArmiesAndMarkTheFights) {
  record(to_the_end);
  const Json timeline = get_json(match_path("/timeline"));
  const Json& first = timeline.at("samples").front();
  const Json& last = timeline.at("samples").back();
  EXPECT_EQ(first.at("tick"), 0);
  EXPECT_EQ(last.at("tick"), recorded_ticks);
  const std::size_t winner = get_json(match_path()).at("winner");
  EXPECT_GT(last.at("seats").at(winner).at("kills"), 0);
  EXPECT_GT(last.at("seats").at(winner).at("units"), 0);
  EXPECT_LT(last.at("seats").at(1 - winner).at("army_value"),
            first.at("seats").at(1 - winner).at("army_value"));
  EXPECT_GE(timeline.at("fights").at(0).at("losses"), 3);
}

TEST_F(Routes, ChartIncomeByTheSecond) {
  v1::MatchSettings duel;
  for (int seat = 0; seat < 2; ++seat) duel.add_seats()->set_player("human");
  *header.mutable_launch() = must(game.prepare(duel));
  record(15);
  const Json commander_alone = get_json(match_path("/timeline")).at("samples").back().at("seats").at(0);
  EXPECT_EQ(commander_alone.at("metal_income"), 4);
  EXPECT_EQ(commander_alone.at("energy_income"), 30);
}

TEST_F(Routes, AnswerLaterOnTheCallersThread) {
  bool answered = false;
  ask("/api/replays", [&](const web::Response&) { answered = true; });
  EXPECT_FALSE(answered);
  run_until([&] { return answered; });
}

TEST_F(Routes, SayWhenTooManyRequestsWait) {
  options.limits.queued_requests = 0;
  EXPECT_EQ(get("/api/replays").status, 503);
  EXPECT_EQ(get("/api/rooms").status, 200);
}

}  // namespace
}  // namespace muster::test
