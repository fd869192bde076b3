// Pauses and votes, and what delayed watchers learn of them.
#include "games/frontline/game.hpp"
#include "tests/lobby/lobby_rig.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using v1::Motion;

using Pauses = LobbyRig;
using Voting = LobbyRig;

TEST_F(Pauses, OfTwentyOnlyThreeAreGrantedAndARejoinBringsNoMore) {
  const auto players = play({"ann", "bob"}, seats({"human", "human"}));
  int granted = 0;
  TestClient* ann = players[0];
  for (int attempt = 0; attempt < 20; ++attempt) {
    if (attempt == 2 || attempt == 10) {
      harness().kill(*ann);
      ann = &enter("ann");
    }
    if (!refusal(*ann, ask::pause()).empty()) continue;
    ++granted;
    EXPECT_FALSE(ticking(*players[1]));
    EXPECT_THAT(refusal(*players[1], ask::pause(false)), HasSubstr("only ann"));
    grant(*ann, ask::pause(false));
    EXPECT_EQ(room(*players[1]).phase(), v1::PHASE_RESUMING);
    EXPECT_FALSE(ticking(*players[1])) << "the countdown is still running";
    await(*ann, v1::PHASE_RUNNING, 2s);
    EXPECT_TRUE(ticking(*players[1]));
  }
  EXPECT_EQ(granted, 3);
  EXPECT_EQ(member(*ann, "bob").pauses_left(), 3);
  EXPECT_EQ(harness().server().statistics().late_ticks, 0);
}

TEST_F(Pauses, TheTimeRunsOutOverALostLinkAndIsNotRefunded) {
  const auto players = play({"ann", "bob"}, seats({"human", "human"}));
  const TestClient& bob = *players[1];
  grant(*players[0], ask::pause());
  harness().run_for(50s);
  grant(*players[0], ask::pause(false));
  await(bob, v1::PHASE_RUNNING);
  EXPECT_EQ(member(bob, "ann").pause_seconds_left(), 70);

  grant(*players[0], ask::pause());
  harness().kill(*players[0]);
  harness().run_for(69s);
  EXPECT_EQ(room(bob).phase(), v1::PHASE_PAUSED);
  await(bob, v1::PHASE_RESUMING, 2s);
  await(bob, v1::PHASE_RUNNING, 4s);
  const Tick resumed_at = bob.report().tick;
  EXPECT_TRUE(ticking(bob));
  EXPECT_NEAR(bob.report().tick - resumed_at, 30, 2) << "no burst makes up for the pause";
  EXPECT_EQ(bob.snapshots.size(), 1);
  EXPECT_THAT(refusal(enter("ann"), ask::pause()), HasSubstr("used your 120 s"));
}

TEST_F(Pauses, OneWhoPausesAndLeavesTakesThePauseAlong) {
  const auto players = play({"ann", "bob"}, seats({"human", "human"}));
  grant(*players[0], ask::pause());
  players[0]->peer->leave();
  await(*players[1], v1::PHASE_RESUMING, 5s);
  await(*players[1], v1::PHASE_RUNNING, 4s);
  EXPECT_EQ(member(enter("ann"), "ann").pauses_left(), 2);
}

class OrdersInAPause : public LobbyRig, public testing::WithParamInterface<bool> {};

TEST_P(OrdersInAPause, AreAppliedOnResumingOrRefusedAsTheRoomSaysAndTheReplayAgrees) {
  const bool refusing = GetParam();
  begin({.toy = {.decided_at = 120}});
  v1::RoomOptions options;
  options.set_refuse_orders_in_pause(refusing);
  const auto players = play({"ann", "bob"}, seats({"human", "human"}), options);
  TestClient& bob = *players[1];
  grant(*players[0], ask::pause());
  must(bob.peer->submit("1 in the pause"));
  harness().run_for(1s);
  EXPECT_EQ(bob.refusals.size(), refusing ? 1 : 0);
  grant(*players[0], ask::pause(false));
  await(bob, v1::PHASE_RUNNING);
  must(bob.peer->submit("1 afterwards"));
  await(bob, v1::PHASE_OVER);
  harness().run_for(1s);

  const RecordedMatch match = harness().replay_of("arena");
  EXPECT_EQ(bob.report().checksum, match.checksum);
  if (refusing) {
    EXPECT_THAT(bob.refusals, ElementsAre(testing::Pair(1, HasSubstr("paused"))));
    EXPECT_THAT(match.payloads_of(1), ElementsAre("1 afterwards"));
  } else {
    EXPECT_THAT(match.payloads_of(1), ElementsAre("1 in the pause", "1 afterwards"));
  }
}

INSTANTIATE_TEST_SUITE_P(Refusing, OrdersInAPause, testing::Bool());

TEST_F(Pauses, ARefereePausesFreelyAndAWatcherCannotButGetsIn) {
  begin({.server = {.referees = {key_of("ref")}}});
  const auto players = play({"ann", "bob"}, seats({"human", "human"}));
  const TestClient& referee = enter("ref");
  for (int round = 0; round < 5; ++round) {
    grant(referee, ask::pause());
    grant(referee, ask::pause(false));
  }
  grant(referee, ask::pause());
  harness().run_for(130s);
  const TestClient& watcher = enter("cat");
  EXPECT_FALSE(ticking(*players[0]));
  EXPECT_EQ(watcher.report().first_tick, players[0]->report().tick);
  EXPECT_THAT(refusal(*players[0], ask::motion(Motion::KIND_PAUSE)), HasSubstr("only ref"));
  EXPECT_THAT(refusal(*players[0], ask::kick(id_of(referee))), HasSubstr("cannot be kicked"));
  grant(referee, ask::pause(false));
  EXPECT_THAT(refusal(watcher, ask::pause()), HasSubstr("a watcher cannot"));
}

TEST_F(Pauses, BudgetsPasswordKicksAndThePauseItselfOutliveACrash) {
  begin({.resumes = true});
  const TestClient& ann = enter("ann", {.create = {"human", "human"}, .password = "swordfish"});
  const TestClient& bob = enter("bob", {.password = "swordfish"});
  grant(ann, ask::start());
  await(bob, v1::PHASE_RUNNING);
  grant(ann, ask::kick(id_of(enter("eve", {.password = "swordfish"}))));
  harness().run_for(2s);
  grant(bob, ask::pause());
  harness().run_for(60s);
  harness().kill_server();
  harness().restart_server();
  harness().run_for(10s);

  EXPECT_EQ(room(ann).phase(), v1::PHASE_PAUSED);
  EXPECT_FALSE(ticking(ann));
  EXPECT_TRUE(member(ann, "ann").owner());
  EXPECT_EQ(member(ann, "bob").pauses_left(), 2);
  EXPECT_LE(member(ann, "bob").pause_seconds_left(), 65);
  EXPECT_EQ(enter("cat").server_reason, v1::Goodbye::REASON_ROOM_PASSWORD);
  EXPECT_EQ(enter("eve", {.password = "swordfish"}).server_reason, v1::Goodbye::REASON_KICKED);
  grant(bob, ask::pause(false));
  await(ann, v1::PHASE_RUNNING);
  EXPECT_TRUE(ticking(ann));
}

TEST_F(Voting, TheElectorateIsFixedAtTheStartWithoutWatchersOrComputers) {
  const auto players = play({"ann", "bob", "cat", "dan", "eve"},
                            seats({"human", "human", "human", "human", "human", "toy", "toy"}));
  const TestClient& ann = *players[0];
  const TestClient& watcher = enter("fay");
  players[4]->peer->leave();
  harness().run_for(1s);
  grant(ann, ask::motion(Motion::KIND_KICK, id_of(*players[3])));
  EXPECT_EQ(room(ann).vote().electorate_size(), 4);
  EXPECT_EQ(room(ann).vote().needed(), 3);
  EXPECT_THAT(refusal(watcher, ask::vote(true)), HasSubstr("have a vote"));
  EXPECT_THAT(refusal(enter("eve"), ask::vote(true)), HasSubstr("have a vote"));

  grant(*players[1], ask::vote(true));
  for (TestClient* leaver : {players[1], players[2]}) leaver->peer->leave();
  harness().run_for(1s);
  EXPECT_EQ(room(ann).vote().needed(), 3) << "two of the two who are left are not enough";
  EXPECT_THAT(refusal(enter("bob"), ask::vote(true)), HasSubstr("voted already"));
  grant(enter("cat"), ask::vote(true));
  EXPECT_EQ(players[3]->close_text, "you were kicked by a vote");
  harness().run_for(1s);
  EXPECT_THAT(ann.seat_news, Contains(testing::FieldsAre(testing::_, 3, MUSTER_PRESENCE_STAND_IN)));
}

TEST_F(Voting, AFailedVoteHasACooldownAndNobodyWinsADuelByKicking) {
  const auto players = play({"ann", "bob"}, seats({"human", "human"}));
  const TestClient& ann = *players[0];
  const auto kick_bob = ask::motion(Motion::KIND_KICK, id_of(*players[1]));
  EXPECT_THAT(refusal(ann, ask::kick(id_of(*players[1]))), HasSubstr("takes a vote"));
  harness().kill(*players[1]);
  harness().run_until([&] { return !member(ann, "bob").connected(); });
  grant(ann, kick_bob);
  harness().run_for(30s);
  EXPECT_THAT(ann.chat, Contains(HasSubstr("The vote to kick bob failed")));
  EXPECT_THAT(refusal(ann, kick_bob), HasSubstr("again in 60 s"));
  EXPECT_THAT(refusal(ann, ask::motion(Motion::KIND_PAUSE)), HasSubstr("your last vote failed"));
  harness().run_for(60s);
  const TestClient& bob = enter("bob");
  grant(ann, kick_bob);
  grant(bob, ask::vote(false));
  EXPECT_FALSE(room(ann).has_vote()) << "it could no longer pass";
}

TEST_F(Voting, OneStrangerCannotVoteOutAnOwnerWhoWatchesOrAnyOtherWatcher) {
  const TestClient& owner = enter("ann", {.role = MUSTER_ROLE_WATCHER, .create = {"human", "human"}});
  const TestClient& watcher = enter("cat", {.role = MUSTER_ROLE_WATCHER});
  const TestClient& eve = enter("eve");
  EXPECT_THAT(refusal(eve, ask::motion(Motion::KIND_KICK, id_of(watcher))), HasSubstr("alone"));
  grant(eve, ask::motion(Motion::KIND_KICK, id_of(owner)));
  harness().run_for(31s);
  EXPECT_TRUE(member(eve, "ann").owner());
}

TEST_F(Voting, APauseThatIsVotedForCostsNoBudgetAndEndsByVote) {
  const auto players = play({"ann", "bob", "cat"}, seats({"human", "human", "human"}));
  grant(*players[0], ask::motion(Motion::KIND_PAUSE));
  EXPECT_THAT(refusal(*players[1], ask::motion(Motion::KIND_PAUSE)), HasSubstr("under way"));
  EXPECT_TRUE(ticking(*players[0]));
  grant(*players[1], ask::vote(true));
  EXPECT_FALSE(ticking(*players[0]));
  EXPECT_EQ(member(*players[0], "ann").pauses_left(), 3);
  EXPECT_THAT(refusal(*players[0], ask::pause(false)), HasSubstr("takes a vote"));
  grant(*players[2], ask::motion(Motion::KIND_PAUSE));
  grant(*players[1], ask::vote(true));
  await(*players[0], v1::PHASE_RUNNING, 4s);
}

TEST_F(Voting, ATeamSurrendersInSecretAndTakesItsComputersAlong) {
  const frontline::Frontline game;
  begin({.game = &game});
  v1::MatchSettings settings = teams(seats({"human", "human", "human", "builtin"}), {0, 0, 1, 0});
  settings.set_map("crossroads");
  const auto players = play({"ann", "bob", "cat"}, settings);
  const TestClient& cat = *players[2];
  grant(*players[0], ask::motion(Motion::KIND_SURRENDER));
  EXPECT_EQ(room(*players[1]).vote().electorate_size(), 2);
  EXPECT_FALSE(room(cat).has_vote());
  EXPECT_THAT(cat.chat, IsEmpty());
  EXPECT_THAT(refusal(cat, ask::vote(true)), HasSubstr("no vote is under way"));
  grant(*players[1], ask::vote(true));
  await(cat, v1::PHASE_OVER, 5s);
  harness().run_for(1s);
  const RecordedMatch match = harness().replay_of("arena");
  EXPECT_EQ(match.frames.back().ending().standing().winner(), 1);
  EXPECT_EQ(cat.report().checksum, match.checksum);
}

TEST_F(Voting, ADelayedWatcherLearnsOfPausesVotesAndTheEndNoSoonerThanTheySeeThem) {
  begin({.toy = {.decided_at = 300}});
  v1::MatchSettings settings = seats({"human", "human"});
  settings.set_watcher_delay_s(120);
  const auto players = play({"ann", "bob"}, settings);
  const TestClient& watcher = enter("cat");
  grant(*players[0], ask::pause());
  grant(*players[1], ask::motion(Motion::KIND_PAUSE));
  const TestClient& latecomer = enter("dan");
  const auto expect_ignorance = [&] {
    for (const TestClient* client : {&watcher, &latecomer}) {
      EXPECT_EQ(room(*client).phase(), v1::PHASE_RUNNING);
      EXPECT_FALSE(room(*client).has_vote());
      EXPECT_THAT(client->chat, IsEmpty());
    }
    EXPECT_EQ(answer(watcher, ask::list()).directory().rooms(0).phase(), v1::PHASE_RUNNING);
    EXPECT_THAT(refusal(watcher, ask::pause(false)), HasSubstr("delayed watcher"));
  };
  expect_ignorance();
  grant(*players[0], ask::vote(true));
  await(*players[0], v1::PHASE_OVER);
  harness().run_for(100s);
  expect_ignorance();
  await(watcher, v1::PHASE_OVER, 22s);
  harness().run_for(1s);
  EXPECT_EQ(watcher.report().checksum, harness().replay_of("arena").checksum);
  EXPECT_THAT(watcher.chat, Contains(HasSubstr("ann paused the match")));
}

}  // namespace
}  // namespace muster::test
