#include <set>

#include <gmock/gmock.h>

#include "games/frontline/records/measures.hpp"
#include "tests/games/fog_audit.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/random_match.hpp"
#include "tests/sim/scene.hpp"

namespace muster::frontline::records {
namespace {

using namespace sim::test;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

// Follows a viewpoint, and audits it as that team's.
struct Audited {
  Audited(const sim::World& given, protocol::Viewpoint viewpoint, sim::TeamId team)
      : world(given), feed(given, viewpoint, live_interval, secret), audit(team) {
    audit.observe(world);
    findings = audit.check(feed.view());
  }

  void follow() {
    audit.observe(world);
    if (!feed.follow()) return;
    std::ranges::move(audit.check(feed.view()), std::back_inserter(findings));
    for (const Event& event : feed.events()) {
      kinds.insert(event.kind);
      if (event.round != 0) rounds.insert(event.round);
    }
    had_contacts = had_contacts || !feed.state().contacts.empty();
  }

  const sim::World& world;
  Followed feed;
  test::FogAudit audit;
  std::vector<std::string> findings;
  std::set<EventKind> kinds;
  std::set<Id> rounds;
  bool had_contacts = false;
};

TEST(Fog, ATeamIsSentNothingThatItCannotSeeInAWholeDuel) {
  Duel duel;
  Audited team(duel.world(), team_view(1), sim::TeamId{1});
  while (duel.simulation->tick() < minutes(15) && !duel.simulation->decided()) {
    duel.step();
    team.follow();
    if (duel.simulation->tick() % live_interval == 0) {
      ASSERT_THAT(team.feed.view().check_rounds(*duel.simulation), IsEmpty());
    }
    ASSERT_THAT(team.findings, IsEmpty());
  }
  EXPECT_THAT(team.kinds,
              testing::IsSupersetOf({EventKind::launch, EventKind::steer, EventKind::detonation,
                                     EventKind::death, EventKind::finished, EventKind::under_attack}));
  // Rounds are numbered as they are seen, so there are no gaps to count.
  EXPECT_EQ(*team.rounds.rbegin(), team.rounds.size());
  EXPECT_EQ(team.feed.view().standing().seats(0).units_built(), 0U);
  EXPECT_GT(team.feed.view().standing().seats(1).units_built(), 0U);
}

TEST(Fog, NorWithAircraftTransportsRadarAndShiftingAlliances) {
  std::set<EventKind> kinds;
  bool had_contacts = false;
  for (std::uint64_t seed = 1; seed <= seed_count(6); ++seed) {
    sim::World world = varied_world(seed);
    sim::Random random{seed};
    const sim::TeamId id = world.scenario().seats[seed % 3].team;
    Audited team(world, team_view(number_of(id)), id);
    while (world.state().globals.tick < 900) {
      world.step(random_orders(world, random));
      team.follow();
    }
    EXPECT_THAT(team.findings, IsEmpty()) << "seed " << seed;
    kinds.merge(team.kinds);
    had_contacts = had_contacts || team.had_contacts;
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({EventKind::sighted, EventKind::lost, EventKind::decoy,
                                            EventKind::bandit, EventKind::ground_fire}));
  EXPECT_TRUE(had_contacts);
}

TEST(Fog, TheViewOfEverythingFailsTheAudit) {
  Scene scene(3);
  scene.spawn(red, type::tank, at(200, 200));
  scene.spawn(blue, type::tank, at(1500, 1500));
  scene.spawn(green, type::tank, at(1700, 1500));
  scene.spawn(blue, type::pad, at(1800, 1800));
  Audited all(scene.world(), everything, team(red));
  while (scene.tick() < seconds(40)) {
    scene.run(1);
    all.follow();
  }
  for (const char* leak :
       {": unit ", ": round ", ": wreck ", "event launch", "event detonation", "event death",
        "event under_attack", "economy", "orders", "counts everybody's rounds", "betrays a structure"}) {
    EXPECT_TRUE(std::ranges::any_of(all.findings, [&](const std::string& line) {
      return line.find(leak) != std::string::npos;
    })) << leak;
  }
}

TEST(Fog, TheFrontLineIsDrawnFromTheStructuresThatTheTeamHasSeen) {
  Scene scene;
  scene.map().starts[1].position = at(2040, 2040);
  scene.rules().doctrine.claim_sectors = 0;
  const sim::UnitHandle pad = scene.spawn(blue, type::pad, at(900, 200));
  const sim::UnitHandle scout = scene.spawn(red, type::dummy, at(200, 200));
  Followed ours(scene.world(), team_view(0), 1, secret);
  const auto after = [&](sim::UnitHandle unit, const sim::Command& command) {
    scene.order({unit}, command);
    for (Tick tick = 0; tick < seconds(12); ++tick) {
      scene.run(1);
      ours.follow();
    }
    const Sector* theirs = find_row(ours.state().sectors, Sector::id_at(1, 0));
    return theirs == nullptr ? "neutral"
                             : fmt::format("team {}, to_front {}", theirs->team, theirs->to_front);
  };
  const sim::AtPlace forward{sim::Verb::move, at(700, 200)};
  EXPECT_NE(find_row(Followed(scene.world(), everything).state().sectors, Sector::id_at(1, 0)), nullptr);
  EXPECT_EQ(after(scout, sim::Stop{}), "neutral");
  EXPECT_EQ(ours.state().sectors.at(0).to_front, 0U);
  EXPECT_EQ(after(scout, forward), "team 1, to_front 1");
  EXPECT_EQ(after(scout, sim::AtPlace{sim::Verb::move, at(200, 200)}), "team 1, to_front 1");
  EXPECT_EQ(after(pad, sim::SelfDestruct{}), "team 1, to_front 1");
  EXPECT_EQ(after(scout, forward), "neutral");
}

TEST(Fog, AnotherTeamsViewFailsTheAudit) {
  Scene scene;
  scene.spawn(blue, type::tank, at(1500, 1500));
  scene.run(8);
  EXPECT_THAT(Audited(scene.world(), team_view(1), team(red)).findings,
              Contains(HasSubstr("fog shows too much")));
}

TEST(Fog, ARoundFromTheDarkBeginsWhereItComesIntoSightAndNamesNobody) {
  Scene scene;
  scene.edit(type::dummy).sight = u(96);
  scene.spawn(red, type::dummy, at(500, 500));
  scene.spawn(blue, type::tank, at(780, 500));
  Followed feed(scene.world(), team_view(0), 1, secret);
  while (feed.events().empty()) {
    scene.run(1);
    feed.follow();
  }
  const Event& first = feed.events().front();
  EXPECT_EQ(first.kind, EventKind::sighted);
  EXPECT_EQ(first.unit, 0U);
  EXPECT_LT(in_world_units(first.place.ground.x), 640);
  EXPECT_TRUE(feed.state().sees(first.place.ground));
  EXPECT_FALSE(feed.state().sees(point_of(at(780, 500))));
}

TEST(Fog, AHiddenBattleChangesNoByteOfATeamsRecords) {
  const auto records_of = [](bool battle) {
    Scene scene(3);
    scene.edit(type::dummy).health = 100'000;
    scene.spawn(red, type::tank, at(1000, 300));
    // It outlives the test: its wreck would have another number, and so another alias.
    scene.spawn(blue, type::dummy, at(1200, 300));
    for (std::int32_t n = 0; battle && n < 6; ++n)
      scene.spawn(n % 2 == 0 ? blue : green, type::tank, at(1500 + n % 2 * 200, 1400 + n * 40));
    Followed feed(scene.world(), team_view(0), live_interval, secret);
    Bytes all = feed.recorder().keyframe();
    while (scene.tick() < seconds(20)) {
      scene.run(1);
      if (feed.follow()) all += feed.last_records();
    }
    EXPECT_EQ(scene.state().seats.kills[index_of(green)] + scene.state().seats.kills[index_of(blue)] > 0,
              battle);
    return all;
  };
  EXPECT_TRUE(records_of(true) == records_of(false));
}

TEST(Fog, ATeamWithNoSeatSeesNothing) {
  Scene scene;
  for (const std::uint32_t number : {7U, 63U, 255U, 256U}) {
    const Followed feed(scene.world(), team_view(number), live_interval, secret);
    EXPECT_EQ(feed.state().units.size() + feed.state().seats.size() + feed.state().fog.size(), 0U);
  }
}

}  // namespace
}  // namespace muster::frontline::records
