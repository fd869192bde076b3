#include <deque>

#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/v1/builtin.pb.h"
#include "tests/games/followed.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

std::uint32_t built(const Duel& duel) {
  return duel.simulation->standing().seats(0).units_built();
}

// Seat 0 plays from records alone, and its orders take a fifth of a second to arrive.
void play_from_records(Duel& duel, protocol::Viewpoint viewpoint, BytesView key, Tick limit) {
  Followed feed(duel.world(), viewpoint, live_interval, key);
  const auto player = must(feed.view().make_computer(duel.launch, Seat{0}, "builtin:hard"));
  std::deque<std::vector<Bytes>> on_the_way(6);
  std::size_t sent = 0;
  std::size_t refused = 0;
  while (!duel.simulation->decided() && duel.simulation->tick() < limit) {
    std::vector<Bytes> arrived = std::move(on_the_way.front());
    on_the_way.pop_front();
    for (Bytes& payload : arrived) payload = duel.simulation->resolve_aliases({Seat{0}, payload}, key);
    sent += arrived.size();
    refused += duel.step(arrived).size();
    on_the_way.push_back(feed.follow() ? player->think() : std::vector<Bytes>{});
  }
  EXPECT_LE(refused, sent / 50);
}

TEST(ViewPlayer, BuildsAnArmyAndFindsAndBeatsAnIdleEnemyUnderFog) {
  Duel duel({"human", "human"});
  play_from_records(duel, team_view(0), secret, minutes(20));
  EXPECT_GT(built(duel), 20U);
  ASSERT_TRUE(duel.simulation->standing().has_winner());
  EXPECT_EQ(duel.simulation->standing().winner(), 0U);
}

TEST(ViewPlayer, PutsUpAFightAgainstTheServersPlayerFromTheViewOfEverything) {
  Duel duel({"human", "builtin:easy"});
  play_from_records(duel, everything, {}, minutes(10));
  EXPECT_GT(built(duel), 40U);
  EXPECT_GT(duel.simulation->standing().seats(0).kills(), 5U);
}

TEST(ViewPlayer, GivesNoOrdersFromAViewThatLacksItsSeatOrHasFailed) {
  Duel duel({"human", "human"});
  duel.run_to(60);
  Followed feed(duel.world(), team_view(1));
  EXPECT_TRUE(must(feed.view().make_computer(duel.launch, Seat{0}, "builtin"))->think().empty());
  const auto player = must(feed.view().make_computer(duel.launch, Seat{1}, "builtin"));
  EXPECT_FALSE(player->think().empty());
  EXPECT_FALSE(feed.view().apply("\xFF"));
  EXPECT_TRUE(player->think().empty());
  EXPECT_THAT(error_of(feed.view().make_computer(duel.launch, Seat{2}, "builtin")), HasSubstr("no seat 2"));
  EXPECT_THAT(error_of(feed.view().make_computer({}, Seat{0}, "builtin")), HasSubstr("content"));
}

TEST(StandIn, WinsFromASeatWhoseUnitsWereLeftInOddSquadsOnEndlessOrders) {
  Duel duel({"human", "human"});
  duel.computers[0] = must(duel.simulation->make_computer(Seat{0}, "builtin"));
  duel.run_to(minutes(3));
  duel.computers[0] = nullptr;
  const sim::Units& units = duel.world().state().units;
  std::vector<sim::UnitHandle> own;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (units.seat[row] == sim::SeatId{0}) own.push_back(units.handle[row]);
  }
  const sim::Vec2 home = units.position[*duel.world().find(own.front())];
  const auto order = [&](const sim::Command& command) { return encode_order({{}, own, command}); };
  ASSERT_THAT(duel.step({order(sim::Stop{}), order(sim::JoinSquad{6}),
                         order(sim::Stance{sim::MoveStance::hold, sim::FireStance::hold}),
                         order(sim::AtPlace{sim::Verb::patrol, home})}),
              testing::IsEmpty());
  duel.run_to(minutes(4));

  const std::uint32_t before = built(duel);
  duel.computers[0] = must(duel.simulation->make_computer(Seat{0}, Frontline{}.stand_in()));
  while (!duel.simulation->decided() && duel.simulation->tick() < minutes(20))
    ASSERT_THAT(duel.step(), testing::IsEmpty());
  EXPECT_GT(built(duel), before + 20);
  ASSERT_TRUE(duel.simulation->standing().has_winner());
  EXPECT_EQ(duel.simulation->standing().winner(), 0U);
}

void reseat(Duel& duel, const std::vector<Bytes>& saves) {
  for (std::uint32_t seat = 0; seat < saves.size(); ++seat) {
    duel.computers[seat] = must(duel.simulation->make_computer(Seat{seat}, "builtin"));
    must(duel.computers[seat]->restore(saves[seat]));
  }
}

TEST(BuiltinSave, APlayerRestoredAtTheSameTickPlaysOnAsItWouldHave) {
  Duel first;
  first.run_to(minutes(5) + 7);
  Duel second;
  must(second.simulation->load(first.simulation->snapshot()));
  reseat(second, {first.computers[0]->save(), first.computers[1]->save()});
  first.run_to(minutes(6));
  second.run_to(minutes(6));
  EXPECT_EQ(first.simulation->checksum(), second.simulation->checksum());
}

TEST(BuiltinSave, ServesAMatchThatResumesEarlierOrLater) {
  Duel duel;
  duel.run_to(minutes(1));
  const Bytes earlier = duel.simulation->snapshot();
  duel.run_to(minutes(1) + 300);
  const std::vector<Bytes> saves{duel.computers[0]->save(), duel.computers[1]->save()};
  duel.run_to(minutes(1) + 600);
  for (const Bytes& snapshot : {duel.simulation->snapshot(), earlier}) {
    must(duel.simulation->load(snapshot));
    reseat(duel, saves);
    const std::uint32_t before = built(duel);
    duel.run_to(duel.simulation->tick() + minutes(1));
    EXPECT_GE(built(duel), before + 3);
  }
}

TEST(BuiltinSave, OneThatIsDamagedOrOfAnotherVersionIsRefusedAndChangesNothing) {
  const Duel duel;
  protocol::ComputerPlayer& player = *duel.computers[0];
  const Bytes fresh = player.save();
  v1::BuiltinSave saved;
  ASSERT_TRUE(saved.ParseFromString(fresh));
  saved.clear_waits();
  EXPECT_THAT(error_of(player.restore(saved.SerializeAsString())), HasSubstr("timetable"));
  saved.set_version(99);
  EXPECT_THAT(error_of(player.restore(saved.SerializeAsString())), HasSubstr("version 99"));
  EXPECT_THAT(error_of(player.restore("\xFF")), HasSubstr("cannot be read"));
  EXPECT_EQ(player.save(), fresh);
}

}  // namespace
}  // namespace muster::frontline::records
