#include <gmock/gmock.h>

#include "tests/server/web/routes_rig.hpp"

namespace muster::test {
namespace {

// The replay holds the whole match, winner and all, but its watchers are behind.
class DelayedRoutes : public RoutesRig {
 protected:
  DelayedRoutes() {
    header.mutable_launch()->mutable_settings()->set_watcher_delay_s(120);
    record(100'000);
  }

  Json timeline_at(Tick shown_tick) {
    rooms.clear();
    host(shown_tick);
    return get_json(match_path("/timeline"));
  }
};

TEST_F(DelayedRoutes, ListNoResult) {
  host(140);
  const Json match = get_json(match_path());
  EXPECT_EQ(match.at("state"), "live");
  EXPECT_EQ(match.at("ticks"), 140);
  EXPECT_EQ(match.at("delay_s"), 120);
  EXPECT_EQ(match.at("watchers"), 3);
  for (const char* key : {"winner", "ending", "bytes"}) EXPECT_EQ(match.at(key), nullptr) << key;
  EXPECT_THAT(match.dump(), testing::Not(testing::HasSubstr("987654321")));
  EXPECT_EQ(get_json("/api/rooms").at("rooms"), Json::array({match}));
  EXPECT_EQ(get_json("/api/replays").at("replays"), Json::array());
}

TEST_F(DelayedRoutes, LeaveOutAMatchThatBeganWhileTheListWasMade) {
  Bytes listing;
  ask("/api/replays", [&](const web::Response& response) { listing = response.body; });
  host(std::nullopt);
  run_until([&] { return !listing.empty(); });
  EXPECT_EQ(listing, R"({"replays":[]})");
}

TEST_F(DelayedRoutes, ShowOnlyTheSceneryUntilTheDelayHasPassed) {
  host(std::nullopt).launched = false;
  EXPECT_EQ(get_json(match_path()).at("state"), "waiting");
  EXPECT_EQ(get_json(match_path()).at("ticks"), nullptr);
  EXPECT_EQ(get(match_path("/scenery")).status, 200);
  for (const char* part : {"/segment?tick=0", "/timeline", "/replay"})
    EXPECT_EQ(get(match_path(part)).status, 403) << part;
}

TEST_F(DelayedRoutes, EndASegmentAtTheShownTickWhateverIsCached) {
  EXPECT_EQ(follow(get_segment(100)), 200);
  web::RoomListing& room = host(140);
  for (const char* view : {"all", "0"}) {
    EXPECT_EQ(follow(get_segment(0, view)), 100);
    EXPECT_EQ(follow(get_segment(100, view)), 140);
    EXPECT_EQ(follow(get_segment(recorded_ticks, view)), 140);
  }
  room.shown_tick = 141;
  EXPECT_EQ(follow(get_segment(100)), 141);
}

TEST_F(DelayedRoutes, EndTheTrackBeforeTheShownTick) {
  options.limits.simulated_state_bytes = 0;
  host(144);
  EXPECT_EQ(follow(get_segment(recorded_ticks)), 130);
}

TEST_F(DelayedRoutes, EndTheTimelineBeforeTheShownTick) {
  const Json whole = get_json(match_path("/timeline"));
  const Tick first_fight = whole.at("fights").at(0).at("tick");
  const Json early = timeline_at(first_fight - 1);
  EXPECT_LT(early.at("samples").back().at("tick"), first_fight);
  EXPECT_EQ(early.at("fights"), Json::array());
  // Made in many steps, it comes out the same.
  for (Tick shown = first_fight; shown < recorded_ticks; shown += 77)
    EXPECT_LE(timeline_at(shown).at("samples").back().at("tick"), shown);
  EXPECT_EQ(timeline_at(recorded_ticks), whole);
}

TEST_F(DelayedRoutes, GiveTheFileOnlyOnceTheMatchIsOver) {
  web::RoomListing& room = host(140);
  EXPECT_EQ(get(match_path("/replay")).status, 403);
  room.over = true;
  EXPECT_TRUE(get(match_path("/replay")).file);
  EXPECT_EQ(get_json(match_path()).at("ending"), "decided");
  EXPECT_EQ(get_json("/api/replays").at("replays").size(), 1);
}

TEST_F(DelayedRoutes, GiveTheFileOfALiveMatchWithoutADelay) {
  header.mutable_launch()->mutable_settings()->set_watcher_delay_s(0);
  host(140);
  EXPECT_TRUE(get(match_path("/replay")).file);
}

}  // namespace
}  // namespace muster::test
