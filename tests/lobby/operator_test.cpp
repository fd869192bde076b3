// What the operator decides: who gets in, which rooms stand, and what gives way when the server is full.
#include "tests/lobby/lobby_rig.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using v1::Goodbye;

class NotebookRegistry final : public lobby::Registry {
 public:
  std::optional<std::string> ban_on(const protocol::Fingerprint& key,
                                    std::string_view /*address*/) const override {
    return key == banned ? std::optional("you are banned: rudeness") : std::nullopt;
  }
  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& /*key*/) const override { return 1234; }
  void note_visit(const lobby::Person& /*person*/) override {}
  void note_result(lobby::MatchResult result) override { results.push_back(std::move(result)); }
  void when_stored(std::function<void()> then) override {
    if (disk_works) then();
  }

  std::optional<protocol::Fingerprint> banned;
  std::vector<lobby::MatchResult> results;
  bool disk_works = true;
};

class Operator : public LobbyRig {
 protected:
  server::Server& server() { return harness().server(); }
  Instant now() { return harness().now(); }
};

TEST_F(Operator, TheServersPasswordAndListOfCreatorsHoldAndCanBeChanged) {
  begin({.server = {.password = "sesame", .creators = {{key_of("ann")}}}});
  EXPECT_EQ(enter("ann", {.create = {"human"}}).server_reason, Goodbye::REASON_SERVER_PASSWORD);
  const TestClient& refused = enter("bob", {.create = {"human"}, .server_password = "sesame"});
  EXPECT_EQ(refused.server_reason, Goodbye::REASON_NOT_ALLOWED);
  EXPECT_THAT(refused.close_text, HasSubstr(key_of("bob").hex()));
  EXPECT_FALSE(enter("ann", {.create = {"human"}, .server_password = "sesame"}).peer->finished());

  server().reconfigure(now(), {.max_rooms_per_address = 2, .max_watchers_per_room = 1});
  EXPECT_FALSE(enter("bob", {.room = "second", .create = {"human"}}).peer->finished());
  EXPECT_THAT(enter("cat", {.room = "third", .create = {"human"}}).close_text,
              HasSubstr("your address has made 2"));
  EXPECT_FALSE(enter("cat").peer->finished());
  EXPECT_THAT(enter("dan").close_text, HasSubstr("limit of 1 watchers"));
}

TEST_F(Operator, AStandingRoomHasNoOwnerOpensAgainAndGoesWithItsPlan) {
  begin({.toy = {.decided_at = 30}});
  server().set_standing_rooms(
      now(), {{.name = "arena", .settings = seats({"human", "toy"})}, {.name = "broken", .settings = {}}});
  harness().run_for(5min);
  EXPECT_THAT(harness().log().lines("standing_room_not_opened"), SizeIs(5));
  EXPECT_EQ(enter("eve", {.room = "Broken", .create = {"human"}}).server_reason, Goodbye::REASON_ROOM_EXISTS);
  std::set<std::uint64_t> seeds;
  for (const char* name : {"ann", "bob"}) {
    const TestClient& player = enter(name);
    EXPECT_FALSE(member(player, name).owner());
    EXPECT_THAT(refusal(player, ask::start()), HasSubstr("only a referee"));
    await(player, v1::PHASE_OVER);
    harness().run_for(1s);
    EXPECT_TRUE(room(player).rematch_open());
    seeds.insert(player.report().settings.seed());
  }
  EXPECT_THAT(seeds, SizeIs(2));
  server().set_standing_rooms(now(), {});
  harness().run_for(31s);
  EXPECT_EQ(server().room_count(), 0);
}

TEST_F(Operator, AStandingRoomTakesANewPlanOnceItIsEmptyAndAbandonsADesertedMatch) {
  server::RoomPlan plan{.name = "arena", .settings = seats({"human"})};
  server().set_standing_rooms(now(), {plan});
  TestClient& watcher = enter("cat", {.role = MUSTER_ROLE_WATCHER});
  plan.password = "swordfish";
  server().set_standing_rooms(now(), {plan});
  harness().run_for(1s);
  ASSERT_FALSE(watcher.peer->finished());
  watcher.peer->leave();
  harness().run_for(1s);
  EXPECT_EQ(enter("ann").server_reason, Goodbye::REASON_ROOM_PASSWORD);

  TestClient& ann = enter("ann", {.password = "swordfish"});
  await(ann, v1::PHASE_RUNNING);
  ann.peer->leave();
  harness().run_for(122s);
  EXPECT_THAT(server().summaries(now()), ElementsAre(testing::Property(&v1::RoomSummary::open_seats, 1)));
}

TEST_F(Operator, ARoomInItsWatchersTailCountsAgainstItsCreatorUntilItIsClosed) {
  begin({.toy = {.decided_at = 30}, .server = {.max_rooms_per_address = 1, .watcher_delay_s = 900}});
  TestClient& ann = enter("ann", {.create = {"human"}});
  grant(ann, ask::start());
  await(ann, v1::PHASE_OVER);
  EXPECT_THAT(enter("bob", {.room = "next", .create = {"human"}}).close_text, HasSubstr("your address"));
  must(server().close_room(now(), "arena", ""));
  EXPECT_FALSE(enter("bob", {.room = "next", .create = {"human"}}).peer->finished());
}

TEST_F(Operator, SaysKicksBansAndCloses) {
  NotebookRegistry registry;
  begin({.server = {.registry = &registry}});
  const auto players = play({"ann", "bob", "cat"}, seats({"human", "human", "human"}));
  EXPECT_EQ(member(*players[0], "bob").rating(), 1234);
  EXPECT_EQ(must(server().announce("back in five")), 1);
  EXPECT_FALSE(server().announce("hello", "nowhere"));
  EXPECT_FALSE(server().kick(now(), "nobody", ""));
  EXPECT_THAT(must(server().kick(now(), "BOB", "spam")), SizeIs(1));
  registry.banned = key_of("cat");
  EXPECT_EQ(server().enforce_bans(now()), 1);
  harness().run_for(1s);
  EXPECT_EQ(players[1]->close_text, "you were kicked by the operator: spam");
  EXPECT_EQ(players[2]->close_text, "you are banned: rudeness");
  EXPECT_EQ(enter("cat").server_reason, Goodbye::REASON_BANNED);
  EXPECT_THAT(players[0]->chat, ElementsAre(": back in five", ": bob was kicked by the operator: spam",
                                            ": cat was banned from the server"));

  registry.banned.reset();
  TestClient& forgiven = enter("cat");
  EXPECT_FALSE(forgiven.peer->finished());

  must(server().close_room(now(), "arena", "maintenance"));
  harness().run_for(3s);
  EXPECT_EQ(harness().replay_of("arena").frames.back().ending().reason(), v1::Ending::REASON_STOPPED);
  EXPECT_THAT(players[0]->chat, Contains(": the operator closed the room: maintenance"));
  EXPECT_EQ(server().room_count(), 0);
}

TEST_F(Operator, AResultThatTheDatabaseDidNotStoreIsOfferedAgainAfterARestart) {
  NotebookRegistry registry;
  registry.disk_works = false;
  begin({.toy = {.decided_at = 30}, .server = {.registry = &registry}, .resumes = true});
  await(*play({"ann"}, seats({"human", "toy"}))[0], v1::PHASE_OVER);
  harness().run_until([&] { return server().room_count() == 0; });
  registry.disk_works = true;
  for (int restart = 0; restart < 2; ++restart) {
    harness().restart_server();
    harness().run_for(40s);
  }
  ASSERT_THAT(registry.results, SizeIs(2));
  EXPECT_EQ(registry.results[0].match_id, registry.results[1].match_id);
  EXPECT_THAT(registry.results[1].keys, ElementsAre(key_of("ann"), std::nullopt));
  EXPECT_TRUE(registry.results[1].ending.standing().has_winner());
}

TEST_F(Operator, ADrainLetsMatchesEndAndStartsNoOthers) {
  begin({.toy = {.decided_at = 300}});
  server().set_standing_rooms(now(), {{.name = "always", .settings = seats({"human"})}});
  const TestClient& ann = *play({"ann"}, seats({"human"}))[0];
  const TestClient& waiting = enter("bob", {.room = "later", .create = {"human", "human"}});
  server().set_draining(now(), true);
  EXPECT_THAT(enter("cat", {.room = "new", .create = {"human"}}).close_text, HasSubstr("starts no more"));
  EXPECT_THAT(waiting.close_text, HasSubstr("starts no more"));
  EXPECT_TRUE(ticking(ann));
  EXPECT_FALSE(server().drained());
  await(ann, v1::PHASE_OVER);
  EXPECT_THAT(refusal(ann, ask::of([](auto& r) { r.set_rematch(true); })), HasSubstr("starts no more"));
  harness().run_until([&] { return server().drained(); }, 31s);

  server().set_draining(now(), false);
  harness().run_for(1s);
  EXPECT_THAT(server().summaries(now()), SizeIs(1));
}

TEST_F(Operator, OverTheBandwidthCapTheNewestWatchersGoAndPlayersStay) {
  begin({.server = {.max_bytes_per_s = 1000, .casters = {key_of("caster")}}});
  const TestClient& player = *play({"ann"}, seats({"human"}))[0];
  std::vector<const TestClient*> watchers;
  for (const char* name : {"w1", "w2", "w3", "w4", "caster"}) watchers.push_back(&enter(name));
  std::uint64_t sent = 0;
  const auto send_for = [&](int seconds, std::uint64_t rate) {
    for (int second = 0; second < seconds; ++second) {
      harness().run_for(1s);
      server().note_traffic(now(), sent += rate);
    }
  };
  send_for(3, 5000);
  send_for(1, 900);
  EXPECT_EQ(server().statistics().watchers_shed, 0) << "a burst is borne";
  send_for(3, 1800);
  EXPECT_THAT(enter("w5").close_text, HasSubstr("no bandwidth"));
  EXPECT_THAT(enter("bob", {.room = "new", .create = {"human"}}).close_text, HasSubstr("would slow"));
  std::vector<bool> gone;
  gone.reserve(watchers.size());
  for (const TestClient* watcher : watchers) gone.push_back(watcher->peer->finished());
  EXPECT_THAT(gone, ElementsAre(false, false, true, true, false));
  send_for(9, 100'000);
  EXPECT_TRUE(ticking(player));
  send_for(11, 500);
  EXPECT_FALSE(enter("w5").peer->finished());
}

TEST_F(Operator, AServerWhoseTicksAreLateRefusesNewRoomsUntilTheyAreNot) {
  for (int index = 0; index < 20; ++index) harness().open_room(fmt::format("room-{}", index), seats({"toy"}));
  harness().job_time = 25ms;
  harness().run_for(21s);
  EXPECT_THAT(enter("ann", {.create = {"human"}}).close_text, HasSubstr("would slow"));
  EXPECT_FALSE(server().info(now()).accepts_rooms());
  harness().job_time = Harness::step;
  harness().run_for(21s);
  EXPECT_FALSE(enter("ann", {.create = {"human"}}).peer->finished());
}

TEST_F(Operator, AFloodOfRequestsIsRefusedAndHarmsNobody) {
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  RawLink& flooder = harness().connect_raw();
  flooder.hello("eve");
  flooder.join("arena", v1::Join::ROLE_PLAYER);
  v1::ClientMessage message;
  for (int index = 0; index < 300; ++index) {
    *message.mutable_lobby_request() = ask::ready(index % 2 == 0);
    flooder.link().send_message(message);
  }
  harness().run_for(1s);
  const auto refused = std::ranges::count_if(flooder.messages(), [](const v1::ServerMessage& answered) {
    return answered.lobby_answer().refusal().find("too many") != std::string::npos;
  });
  EXPECT_NEAR(static_cast<double>(refused), 260, 2);
  EXPECT_THAT(refusal(ann, ask::ready()), IsEmpty());
}

}  // namespace
}  // namespace muster::test
