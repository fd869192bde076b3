// From the list of rooms to the launch, and on to a rematch.
#include "games/frontline/game.hpp"
#include "tests/lobby/lobby_rig.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using v1::Goodbye;

using Gathering = LobbyRig;

TEST_F(Gathering, TheListShowsRoomsWithOpenSeatsFirstAndKeepsABrowserConnected) {
  harness().open_room("demo", seats({"toy"}));
  enter("ann", {.create = {"human", "human"}, .password = "swordfish"});
  const TestClient& browser = enter("bob", {.role = MUSTER_ROLE_LOBBY});
  for (int poll = 0; poll < 3; ++poll) {
    grant(browser, ask::list());
    harness().run_for(15s);
  }
  const v1::Directory directory = answer(browser, ask::list()).directory();
  ASSERT_EQ(directory.rooms_size(), 2);
  EXPECT_EQ(directory.rooms(0).name(), "arena");
  EXPECT_EQ(directory.rooms(0).open_seats(), 1);
  EXPECT_TRUE(directory.rooms(0).has_password());
  EXPECT_EQ(directory.rooms(1).phase(), v1::PHASE_RUNNING);
  EXPECT_EQ(directory.catalog().maps(0).name(), "toyland");
  EXPECT_EQ(directory.server().players(), 1);
  EXPECT_THAT(harness().log().lines("disconnected"), IsEmpty());
}

TEST_F(Gathering, TheServerCountsHeldSeatsAsItsRoomsDo) {
  const auto players = play({"ann", "bob"}, teams(seats({"human", "human"})));
  players.back()->peer->leave();
  harness().run_for(1s);
  const v1::Directory directory = answer(enter("cat", {.role = MUSTER_ROLE_LOBBY}), ask::list()).directory();
  ASSERT_EQ(directory.rooms_size(), 1);
  EXPECT_EQ(directory.rooms(0).players(), 2);
  EXPECT_EQ(directory.server().players(), 2);
}

TEST_F(Gathering, APasswordIsNeededOnceAndANewOneShutsOutThoseWhoLeft) {
  const TestClient& ann = enter("ann", {.create = {"human", "human", "human"}, .password = "swordfish"});
  EXPECT_EQ(enter("bob").server_reason, Goodbye::REASON_ROOM_PASSWORD);
  EXPECT_THAT(enter("bob", {.password = "Swordfish"}).close_text, HasSubstr("not the password"));
  enter("bob", {.password = "swordfish"}).peer->leave();
  harness().run_for(1s);
  TestClient& again = enter("bob");
  ASSERT_FALSE(again.peer->finished());
  again.peer->leave();
  harness().run_for(1s);

  grant(ann, ask::of([](auto& r) { r.set_set_password("herring"); }));
  EXPECT_EQ(enter("bob").server_reason, Goodbye::REASON_ROOM_PASSWORD);
  EXPECT_THAT(refusal(ann, ask::of([](auto& r) { r.set_set_password(std::string(129, 'x')); })),
              HasSubstr("128"));
}

TEST_F(Gathering, AllMustBeReadyAndAChangeStopsTheCountdown) {
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  grant(ann, ask::ready());
  const TestClient& bob = enter("bob");
  const TestClient& watcher = enter("cat");
  harness().run_for(10s);
  EXPECT_EQ(room(ann).phase(), v1::PHASE_SETUP);
  EXPECT_THAT(refusal(watcher, ask::ready()), HasSubstr("take a seat"));

  grant(bob, ask::ready());
  EXPECT_EQ(room(ann).phase(), v1::PHASE_COUNTDOWN);
  EXPECT_EQ(room(ann).ms_left(), 3000);
  grant(bob, ask::ready(false));
  EXPECT_EQ(room(ann).phase(), v1::PHASE_SETUP);

  grant(bob, ask::ready());
  EXPECT_THAT(refusal(bob, ask::match(seats({"human"}))), HasSubstr("only the room's owner"));
  grant(ann, ask::match(seats({"human", "human", "toy"})));
  harness().run_for(10s);
  EXPECT_FALSE(member(ann, "bob").ready()) << "nobody is held to settings that they have not seen";
  EXPECT_THAT(ann.launches, IsEmpty());

  grant(ann, ask::start());
  await(watcher, v1::PHASE_RUNNING);
  EXPECT_TRUE(ticking(bob));
  EXPECT_TRUE(ticking(watcher));
  EXPECT_EQ(bob.report().settings.seats_size(), 3);
  EXPECT_THAT(refusal(ann, ask::match(seats({"human"}))), HasSubstr("has been launched"));
}

TEST_F(Gathering, PeopleChangeSeatsAndOrdersGoToTheSeatThatTheyEndIn) {
  const TestClient& ann = enter("ann", {.create = {"human", "human", "human"}});
  TestClient& bob = enter("bob");
  const TestClient& cat = enter("cat", {.role = MUSTER_ROLE_WATCHER});
  EXPECT_THAT(refusal(bob, ask::sit(0)), HasSubstr("not open"));
  grant(bob, ask::sit(2));
  grant(cat, ask::sit(1));
  grant(ann, ask::watch());
  EXPECT_THAT(refusal(ann, ask::start()), HasSubstr("seat 0 is open"));
  grant(ann, ask::match(seats({"toy", "human", "human"})));
  grant(ann, ask::start());
  await(ann, v1::PHASE_RUNNING);
  must(bob.peer->submit("2 first"));
  harness().run_for(1s);
  EXPECT_EQ(ann.report().seat, std::nullopt);
  EXPECT_EQ(cat.report().seat, Seat{1});
  EXPECT_EQ(bob.report().seat, Seat{2});
  harness().server().stop(harness().now());
  harness().run_for(3s);
  EXPECT_THAT(harness().replay_of("arena").payloads_of(2), ElementsAre("2 first"));
}

TEST_F(Gathering, FrontlineChecksEachChoiceAndColoursAndStartsAreExchanged) {
  const frontline::Frontline game;
  begin({.game = &game});
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  const TestClient& bob = enter("bob");
  const auto choose = [](auto fill) { return ask::of([&](auto& r) { fill(*r.mutable_choose()); }); };
  grant(ann, ask::ready());
  grant(bob, choose([](auto& c) { c.set_colour(0); }));
  EXPECT_EQ(room(ann).settings().seats(0).colour(), 1);
  EXPECT_TRUE(member(ann, "ann").ready());
  grant(bob, choose([](auto& c) { c.set_start(0); }));
  EXPECT_EQ(room(ann).settings().seats(0).start(), 1);
  EXPECT_FALSE(member(ann, "ann").ready());

  EXPECT_THAT(refusal(bob, choose([](auto& c) { c.set_team(0); })), HasSubstr("needs two teams"));
  EXPECT_THAT(refusal(bob, choose([](auto& c) { c.set_colour(32); })), HasSubstr("no colour 32"));
  EXPECT_THAT(refusal(bob, choose([](auto& c) { c.set_seat(0); })), HasSubstr("owner"));
  EXPECT_THAT(refusal(ann, choose([](auto& c) { c.set_seat(2); })), HasSubstr("no seat 2"));
  v1::MatchSettings settings = seats({"human", "builtin:hard", "human"});
  EXPECT_THAT(refusal(ann, ask::match(settings)), HasSubstr("too few for 3 seats"));
  settings.set_map("crossroads");
  grant(ann, ask::match(settings));
  EXPECT_EQ(member(ann, "bob").seat(), 2) << "his seat went to a computer, and another was open";
  EXPECT_TRUE(room(bob).settings().seats(1).full_awareness());
}

TEST_F(Gathering, ASeatIsHeldOverALostLinkForAMinuteAndTheRoomEndsWithItsPeople) {
  TestClient& ann = enter("ann", {.create = {"human", "human"}});
  harness().kill(enter("bob"));
  harness().run_until([&] { return !member(ann, "bob").connected(); });
  EXPECT_THAT(enter("cat", {.role = MUSTER_ROLE_PLAYER}).close_text, HasSubstr("no open seat"));
  EXPECT_THAT(refusal(ann, ask::start()), HasSubstr("bob is not connected"));
  harness().run_for(61s);
  EXPECT_EQ(room(ann).members_size(), 1);
  ann.peer->leave();
  harness().run_for(1s);
  EXPECT_EQ(harness().server().room_count(), 0);
}

TEST_F(Gathering, TheCreatorAddsComputersAndQuitsAndTheyPlayOnUnderANewOwner) {
  TestClient& ann = enter("ann", {.create = {"human", "human"}});
  const TestClient& watcher = enter("cat", {.role = MUSTER_ROLE_WATCHER});
  const TestClient& bob = enter("bob");
  grant(ann, ask::match(seats({"human", "human", "toy", "toy"})));
  grant(ann, ask::start());
  await(bob, v1::PHASE_RUNNING);
  harness().run_for(1s);
  ann.peer->leave();
  harness().run_for(10s);
  EXPECT_TRUE(member(watcher, "bob").owner()) << "a player comes before a watcher";
  grant(bob, ask::of([&](auto& r) { r.set_give_ownership(id_of(watcher)); }));
  EXPECT_TRUE(member(bob, "cat").owner());

  harness().server().stop(harness().now());
  harness().run_for(3s);
  const RecordedMatch match = harness().replay_of("arena");
  for (const std::uint32_t seat : {2U, 3U})
    EXPECT_GE(match.payloads_of(seat).size() + 1, match.frames.size() / 4);
  EXPECT_GT(match.frames.size(), 300);
}

TEST_F(Gathering, OneWhoNeverLoadsDelaysTheStartUntilTheDeadlineAndAWatcherNotAtAll) {
  const auto never_loads = [&](const std::string& name, const std::string& where,
                               v1::Join::Role role) -> RawLink& {
    RawLink& link = harness().connect_raw();
    link.hello(name);
    link.join(where, role);
    return link;
  };
  const auto answers_pings_for = [&](RawLink& link, int seconds) {
    for (int second = 0; second < seconds; ++second) {
      link.send_order_bytes("");
      harness().run_for(1s);
    }
  };
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  RawLink& slow = never_loads("bob", "arena", v1::Join::ROLE_PLAYER);
  answers_pings_for(slow, 1);
  grant(ann, ask::start());
  await(ann, v1::PHASE_LOADING);
  answers_pings_for(slow, 29);
  EXPECT_EQ(room(ann).phase(), v1::PHASE_LOADING);
  EXPECT_TRUE(member(ann, "ann").loaded());
  EXPECT_FALSE(member(ann, "bob").loaded());
  answers_pings_for(slow, 2);
  EXPECT_TRUE(ticking(ann));

  const TestClient& dan = enter("dan", {.room = "other", .create = {"human"}});
  answers_pings_for(never_loads("eve", "other", v1::Join::ROLE_WATCHER), 1);
  grant(dan, ask::ready());
  await(dan, v1::PHASE_RUNNING, 4s);
}

TEST_F(Gathering, KickWorksInEveryPhaseAndKeepsTheKeyOut) {
  begin({.toy = {.decided_at = 90}});
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  const auto expect_kicked = [&](const std::string& name, const TestClient& victim, v1::Phase phase) {
    ASSERT_EQ(room(ann).phase(), phase);
    grant(ann, ask::kick(id_of(victim)));
    EXPECT_EQ(enter(name).server_reason, Goodbye::REASON_KICKED) << name;
    EXPECT_THAT(ann.chat, Contains(HasSubstr(name + " was kicked by ann")));
  };
  const TestClient& first = enter("bob");
  EXPECT_THAT(refusal(first, ask::kick(id_of(ann))), HasSubstr("only the room's owner"));
  expect_kicked("bob", first, v1::PHASE_SETUP);
  EXPECT_EQ(first.close_text, "you were kicked by ann");

  const TestClient& second = enter("cat");
  grant(ann, ask::start());
  expect_kicked("cat", second, v1::PHASE_COUNTDOWN);
  EXPECT_EQ(room(ann).phase(), v1::PHASE_SETUP);

  TestClient& third = enter("dan");
  grant(ann, ask::start());
  third.frozen = true;
  await(ann, v1::PHASE_LOADING);
  harness().run_for(1s);
  expect_kicked("dan", third, v1::PHASE_LOADING);
  await(ann, v1::PHASE_RUNNING, 1s);
  expect_kicked("eve", enter("eve"), v1::PHASE_RUNNING);
  const TestClient& last = enter("fay");
  await(ann, v1::PHASE_OVER);
  grant(ann, ask::kick(id_of(last)));
  EXPECT_EQ(last.server_reason, Goodbye::REASON_KICKED);
  EXPECT_THAT(harness().replay_of("arena").seat_news(),
              ElementsAre(SeatNews{1, 1, MUSTER_PRESENCE_STAND_IN}));
}

TEST_F(Gathering, ARematchHoldsEverySeatAndKeepsPasswordOwnerAndBans) {
  begin({.toy = {.decided_at = 60}});
  const TestClient& ann = enter("ann", {.create = {"human", "human"}, .password = "swordfish"});
  const TestClient& bob = enter("bob", {.password = "swordfish"});
  grant(ann, ask::kick(id_of(enter("eve", {.password = "swordfish"}))));
  grant(ann, ask::start());
  await(bob, v1::PHASE_RUNNING);
  EXPECT_THAT(refusal(bob, ask::of([](auto& r) { r.set_rematch(true); })), HasSubstr("not over"));
  await(bob, v1::PHASE_OVER);
  const std::string first_match = room(bob).match_id();
  const std::uint64_t first_seed = bob.report().settings.seed();
  harness().run_for(2min);

  ASSERT_TRUE(session(bob).rematch());
  await(bob, v1::PHASE_SETUP);
  EXPECT_TRUE(room(ann).rematch_open());
  EXPECT_NE(room(bob).match_id(), first_match);
  EXPECT_TRUE(member(bob, "ann").owner());
  EXPECT_EQ(enter("cat").server_reason, Goodbye::REASON_ROOM_PASSWORD);
  EXPECT_FALSE(member(enter("cat", {.password = "swordfish"}), "cat").has_seat());
  EXPECT_EQ(enter("eve", {.password = "swordfish"}).server_reason, Goodbye::REASON_KICKED);

  ASSERT_TRUE(session(ann).rematch());
  await(ann, v1::PHASE_SETUP);
  EXPECT_EQ(member(ann, "bob").seat(), 1);
  grant(ann, ask::ready());
  grant(bob, ask::ready());
  await(ann, v1::PHASE_OVER);
  EXPECT_EQ(harness().server().statistics().matches, 2);
  EXPECT_NE(bob.report().settings.seed(), first_seed);
}

TEST_F(Gathering, WatchersAreHeardBeforeTheLaunchAndPlayersCanSpeakToThemAlone) {
  const TestClient& ann = enter("ann", {.create = {"human", "human"}});
  const TestClient& bob = enter("bob");
  const TestClient& cat = enter("cat");
  ASSERT_TRUE(session(cat).say("good luck", MUSTER_AUDIENCE_ALL));
  grant(ann, ask::start());
  await(ann, v1::PHASE_RUNNING);
  ASSERT_TRUE(session(ann).say("watch this", MUSTER_AUDIENCE_WATCHERS));
  harness().run_for(1s);
  EXPECT_THAT(bob.chat, ElementsAre("cat: good luck"));
  for (const TestClient* hearer : {&ann, &cat})
    EXPECT_THAT(hearer->chat, ElementsAre("cat: good luck", "ann: watch this"));
}

TEST_F(Gathering, ARefereeReservesSeatsAndRestartsAMatchFromAReplaysTick) {
  begin({.toy = {.decided_at = 900}, .server = {.referees = {key_of("ref")}}, .resumes = true});
  const TestClient& first = enter("ann", {.room = "first", .create = {"human", "toy"}, .computer = "toy"});
  grant(first, ask::start());
  await(first, v1::PHASE_OVER);
  const RecordedMatch original = harness().replay_of("first");

  const TestClient& referee =
      enter("ref", {.role = MUSTER_ROLE_WATCHER, .create = {"human"}, .password = "closed"});
  const auto restart = [&](const std::string& id, Tick tick) {
    return ask::of([&](auto& r) {
      r.mutable_restart()->set_match_id(id);
      r.mutable_restart()->set_tick(tick);
    });
  };
  const auto reserve = ask::of([&](auto& r) { r.mutable_reserve()->set_key(key_of("bob").hex()); });
  const TestClient& squatter = enter("eve", {.password = "closed"});
  EXPECT_THAT(refusal(squatter, reserve), HasSubstr("only a referee"));
  EXPECT_THAT(refusal(squatter, restart(room(first).match_id(), 1)), HasSubstr("only a referee"));
  EXPECT_THAT(refusal(referee, restart("../../etc", 1)), HasSubstr("no replay"));
  EXPECT_THAT(refusal(referee, restart(room(first).match_id(), 901)), HasSubstr("up to tick 900"));
  grant(referee, restart(room(first).match_id().substr(0, 8), 700));
  grant(referee, reserve);
  EXPECT_THAT(refusal(squatter, ask::sit(0)), HasSubstr("reserved"));

  const TestClient& bob = enter("bob", {.computer = "toy"});
  grant(referee, ask::start());
  await(bob, v1::PHASE_OVER);
  harness().run_for(1s);
  EXPECT_EQ(bob.report().first_tick, 700);
  EXPECT_GT(bob.report().orders_sent, 40);
  const RecordedMatch restarted = harness().replay_of("arena");
  EXPECT_EQ(restarted.frames.at(699).checksum(), original.frames.at(699).checksum());
  EXPECT_EQ(restarted.launch.settings().seats(0).name(), "bob");
  EXPECT_EQ(bob.report().checksum, restarted.checksum);
}

}  // namespace
}  // namespace muster::test
