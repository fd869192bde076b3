#include "lobby/store/store.hpp"

#include <atomic>
#include <filesystem>
#include <future>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lobby/store/schema.hpp"
#include "protocol/files.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::lobby {
namespace {

using namespace std::chrono_literals;
using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

protocol::Fingerprint key_of(char digit) {
  return must(protocol::Fingerprint::parse(std::string(64, digit)));
}

// A seat and a team for each character: a key's digit, or '-' for a computer. The first wins.
MatchResult result_between(const std::string& id, std::string_view sides) {
  MatchResult result{.match_id = id, .room = "arena", .settings = {}, .keys = {}, .ticks = 900, .ending = {}};
  result.settings.set_map("duel");
  for (const char side : sides) {
    v1::SeatSettings& seat = *result.settings.add_seats();
    seat.set_team(static_cast<std::uint32_t>(result.keys.size()));
    seat.set_player(side == '-' ? "builtin" : "human");
    seat.set_name(std::string("Player ") + side);
    result.keys.push_back(side == '-' ? std::nullopt : std::optional(key_of(side)));
  }
  result.ending.set_reason(v1::Ending::REASON_DECIDED);
  result.ending.mutable_standing()->set_winner(0);
  return result;
}

template <class T>
Result<T> reply_to(const auto& ask) {
  const auto promise = std::make_shared<std::promise<Result<T>>>();
  ask([promise](Result<T> result) { promise->set_value(std::move(result)); });
  return promise->get_future().get();
}

Career career_at(std::uint32_t revision) {
  Career career{.invitation = "come", .packed = Bytes("\0\xFF", 2) + std::to_string(revision)};
  career.summary.set_id("c1");
  career.summary.set_name("Robert'); DROP TABLE careers");
  career.summary.set_revision(revision);
  career.summary.set_changed_at(1'800'000'000);
  career.summary.set_last_match_id("m0");
  v1::CareerProgress& progress = *career.summary.mutable_progress();
  progress.set_campaign("thaw");
  progress.set_campaign_title("Thaw");
  progress.set_fate(v1::CareerProgress::FATE_DEFEAT);
  progress.set_next_mission("Dam");
  progress.set_missions_played(5);
  progress.set_places(4);
  for (const char digit : {'a', 'b', 'c'})
    must(career.invite({key_of(digit), std::string("Player ") + digit}));
  career.confirm({key_of('c'), "Cat"});
  career.remove(key_of('b'));
  return career;
}

MatchResult mission_result(const std::string& id) {
  MatchResult result = result_between(id, "ac");
  result.settings.set_mission("dam");
  result.settings.set_career("c1");
  return result;
}

void expect_only(const std::vector<Career>& careers, const Career& expected) {
  ASSERT_EQ(careers.size(), 1);
  EXPECT_EQ(careers[0].summary.SerializeAsString(), expected.summary.SerializeAsString());
  EXPECT_EQ(careers[0].invitation, expected.invitation);
  EXPECT_EQ(careers[0].packed, expected.packed);
}

class StoreTest : public testing::Test {
 protected:
  StoreTest() {
    options.clock = [this] { return WallTime(std::chrono::seconds(now)); };
    options.on_trouble = [this](const auto& trouble) {
      reports.push_back(trouble ? trouble->message : "mended");
    };
    options.retry_interval = 5ms;
    reopen();
  }

  void reopen() {
    store.reset();
    store = must(Store::open(path, options));
  }

  Result<> flush() {
    return reply_to<void>([&](const auto& reply) { store->flush(reply); });
  }
  Result<> backup(const std::string& to) {
    return reply_to<void>([&](const auto& reply) { store->backup(to, reply); });
  }
  std::vector<PlayerEntry> players(const Search& search = {}, PlayerOrder order = PlayerOrder::last_seen) {
    return must(
        reply_to<std::vector<PlayerEntry>>([&](const auto& reply) { store->players(search, order, reply); }));
  }
  std::vector<MatchEntry> history(const Search& search = {}) {
    return must(reply_to<std::vector<MatchEntry>>([&](const auto& reply) { store->history(search, reply); }));
  }

  // Has every transaction fail after it has written a match, at its first rating.
  void break_writes() const {
    sql::Connection(path).run_script(
        "CREATE TRIGGER broken BEFORE UPDATE ON seats BEGIN SELECT RAISE(FAIL, 'disk is full'); END");
  }

  void expect_refused_untouched(const std::string& cause) {
    const Bytes before = scratch.read("muster.db");
    EXPECT_THAT(error_of(Store::open(path)), testing::AllOf(HasSubstr(path), HasSubstr(cause)));
    EXPECT_TRUE(scratch.read("muster.db") == before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
  }

  test::ScratchDirectory scratch;
  std::string path = scratch.path("muster.db");
  std::atomic<std::int64_t> now = 1'800'000'000;
  std::vector<std::string> reports;
  StoreOptions options;
  std::unique_ptr<Store> store;
};

auto named(const std::string& name) {
  return testing::Field(&PlayerEntry::name, name);
}

auto with_id(const std::string& id) {
  return testing::Field(&MatchEntry::id, id);
}

TEST_F(StoreTest, RemembersAVisitorUnderTheirLatestName) {
  store->note_visit({key_of('a'), "Ann"});
  now += 60;
  store->note_visit({key_of('a'), "Ann'); DROP TABLE players;--"});
  reopen();
  const auto found = players();
  ASSERT_THAT(found, ElementsAre(named("Ann'); DROP TABLE players;--")));
  EXPECT_EQ(found[0].visits, 2);
  EXPECT_EQ(found[0].last_seen - found[0].first_seen, 60s);
  EXPECT_FALSE(found[0].rating);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(StoreTest, CountsAResultOnceEvenAcrossARestart) {
  store->note_result(result_between("m1", "ab"));
  store->note_result(result_between("m1", "ab"));
  must(flush());
  EXPECT_EQ(store->rating_of(key_of('a')), 1658);
  reopen();
  store->note_result(result_between("m1", "ba"));
  const auto matches = history();
  ASSERT_THAT(matches, ElementsAre(with_id("m1")));
  EXPECT_EQ(matches[0].seats.at(1).rating_change, -158);
  EXPECT_EQ(store->rating_of(key_of('a')), 1658);
  EXPECT_EQ(store->rating_of(key_of('b')), 1342);
  EXPECT_EQ(players({"aaaa"}).at(0).wins, 1);
}

TEST_F(StoreTest, RatesOnlyDecidedMatchesBetweenDifferentPeople) {
  store->note_result(result_between("computer", "ab-"));
  store->note_result(result_between("twice", "aa"));
  store->note_result(result_between("alone", "a"));
  MatchResult abandoned = result_between("abandoned", "ab");
  abandoned.ending.set_reason(v1::Ending::REASON_ABANDONED);
  store->note_result(abandoned);
  EXPECT_THAT(history(), testing::AllOf(testing::SizeIs(4), Each(testing::Field(&MatchEntry::rated, false))));
  EXPECT_FALSE(store->rating_of(key_of('a')));
}

TEST_F(StoreTest, SearchesByKeyNameRoomAndIdAndTakesWildcardsForText) {
  store->note_result(result_between("m1", "ab"));
  store->note_result(result_between("m2", "cb"));
  EXPECT_THAT(history({"AAAA"}), ElementsAre(with_id("m1")));
  EXPECT_THAT(history({"yer C"}), ElementsAre(with_id("m2")));
  EXPECT_THAT(history({"m1"}), ElementsAre(with_id("m1")));
  EXPECT_THAT(history({.text = "arena", .limit = 1, .offset = 1}), ElementsAre(with_id("m1")));
  EXPECT_THAT(players({"%"}), testing::IsEmpty());
  EXPECT_THAT(players({}, PlayerOrder::rating),
              ElementsAre(named("Player a"), named("Player c"), named("Player b")));
}

TEST_F(StoreTest, BansOutlastARestartUntilTheyExpireOrAreLifted) {
  must(store->ban(std::string(64, 'A'), "cheating", std::nullopt));
  must(store->ban("192.0.2.77/24", "spam", 1h));
  EXPECT_THAT(store->ban_on(key_of('a'), "192.0.2.1:1"),
              Optional(std::string("you are banned from this server: cheating")));
  reopen();
  EXPECT_THAT(store->ban_on(key_of('b'), "192.0.2.9:4000"),
              Optional(HasSubstr("until 2027-01-15 09:00 UTC: spam")));
  EXPECT_FALSE(store->ban_on(key_of('b'), "192.0.3.9:4000"));
  EXPECT_THAT(error_of(store->unban("192.0.2.9")), HasSubstr("no ban on exactly 192.0.2.9"));
  now += 3600;
  EXPECT_FALSE(store->ban_on(key_of('b'), "192.0.2.9:4000"));
  EXPECT_EQ(store->bans().size(), 1U);
  must(store->unban(std::string(64, 'a')));
  reopen();
  EXPECT_TRUE(store->bans().empty());
}

TEST_F(StoreTest, RefusesABanBeyondItsLimitsButReplacesOne) {
  options.limits.bans = 1;
  reopen();
  EXPECT_THAT(error_of(store->ban("192.0.2.1", std::string(201, 'x'), 1h)), HasSubstr("200 bytes"));
  EXPECT_THAT(error_of(store->ban("192.0.2.1", "", std::chrono::seconds::max())), HasSubstr("100 years"));
  must(store->ban("192.0.2.1", "first", 1h));
  EXPECT_THAT(error_of(store->ban("192.0.2.2", "", 1h)), HasSubstr("bans already"));
  must(store->ban("192.0.2.1/32", "second", 1h));
  reopen();
  EXPECT_THAT(store->bans(), ElementsAre(testing::Field(&Ban::reason, "second")));
}

TEST_F(StoreTest, StrangersPushOutNeitherRegularsNorTheLimits) {
  options.limits = {.players = 2, .history_seats = 5};
  reopen();
  for (const std::string id : {"m1", "m2"}) store->note_result(result_between(id, "ab"));
  for (const char digit : std::string("12345")) {
    ++now;
    store->note_visit({key_of(digit), {digit}});
  }
  store->note_result(result_between("m3", "cd"));
  EXPECT_THAT(players(), ElementsAre(named("5"), named("4"), named("Player a"), named("Player b")));
  EXPECT_FALSE(store->rating_of(key_of('c')));
  EXPECT_THAT(history(), ElementsAre(with_id("m3"), with_id("m2")));
  EXPECT_EQ(sql::Connection(path).number("SELECT count(*) FROM seats"), 4);
}

TEST_F(StoreTest, ReportsFailingWritesOnceAndRetriesThemWhole) {
  break_writes();
  std::promise<void> stored;
  store->note_result(result_between("m1", "ab"));
  store->when_stored([&] { stored.set_value(); });
  must(store->ban("192.0.2.1", "", 1h));
  EXPECT_THAT(error_of(flush()), HasSubstr("disk is full"));
  EXPECT_THAT(history(), testing::IsEmpty());
  EXPECT_TRUE(store->health().failing);
  EXPECT_FALSE(store->rating_of(key_of('a')));
  EXPECT_TRUE(store->ban_on(key_of('a'), "192.0.2.1:1"));
  const auto is_stored = stored.get_future();
  EXPECT_EQ(is_stored.wait_for(0s), std::future_status::timeout);

  // The store may hold the lock.
  while (!sql::attempt([&] { sql::Connection(path).run_script("DROP TRIGGER broken"); })) continue;
  is_stored.wait();
  EXPECT_EQ(store->rating_of(key_of('a')), 1658);
  store.reset();
  EXPECT_THAT(reports, ElementsAre(HasSubstr("disk is full"), "mended"));
}

TEST_F(StoreTest, AFullQueueDropsVisitsFirstAndNeverCallsALostResultStored) {
  options.limits.queued_writes = 4;
  options.retry_interval = 1h;
  reopen();
  break_writes();
  store->note_result(result_between("m0", "ab"));
  EXPECT_FALSE(flush());
  for (int visit = 0; visit < 9; ++visit) store->note_visit({key_of('a'), "Ann"});
  for (const std::string id : {"m1", "m2", "m3"}) store->note_result(result_between(id, "ab"));
  bool called = false;
  store->when_stored([&] { called = true; });
  EXPECT_THAT(error_of(store->ban("192.0.2.1", "", 1h)), HasSubstr("too many writes"));
  EXPECT_EQ(store->health().dropped_writes, 9U);

  sql::Connection(path).run_script("DROP TRIGGER broken");
  reopen();
  EXPECT_THAT(history(), ElementsAre(with_id("m2"), with_id("m1"), with_id("m0")));
  EXPECT_FALSE(called);
}

TEST_F(StoreTest, ABackupHoldsWhatWasQueuedAndReplacesNothing) {
  store->note_visit({key_of('a'), "Ann"});
  must(backup(scratch.path("it's a copy.db")));
  EXPECT_THAT(error_of(backup(path)), HasSubstr("exists already"));
  EXPECT_THAT(error_of(backup(scratch.path("missing/copy.db"))), HasSubstr("No such file"));
  path = scratch.path("it's a copy.db");
  reopen();
  EXPECT_THAT(players(), ElementsAre(named("Ann")));
}

TEST_F(StoreTest, KeepsACareerWholeUntilItIsRemovedAndSoDoesABackup) {
  must(store->put_career(career_at(1)));
  must(store->put_career(career_at(2)));
  must(backup(scratch.path("copy.db")));
  expect_only(must(Store::open(scratch.path("copy.db")))->take_careers(), career_at(2));
  must(store->remove_career("c1"));
  reopen();
  EXPECT_TRUE(store->take_careers().empty());
  EXPECT_EQ(sql::Connection(path).number("SELECT count(*) FROM career_players"), 0);
}

TEST_F(StoreTest, AMissionsResultAndItsCareerAreStoredTogetherOnceAndUnrated) {
  must(store->put_career(career_at(1)));
  must(flush());
  sql::Connection(path).run_script(
      "CREATE TRIGGER broken BEFORE INSERT ON career_players BEGIN SELECT RAISE(FAIL, 'disk is full'); END");
  const Ticket ticket = store->conclude_mission(mission_result("m1"), career_at(2));
  EXPECT_FALSE(flush());
  EXPECT_FALSE(store->has_stored(ticket));
  EXPECT_THAT(history(), ElementsAre());
  EXPECT_THAT(error_of(store->put_career(career_at(9))), HasSubstr("cannot write"));
  store.reset();
  sql::Connection(path).run_script("DROP TRIGGER broken");
  reopen();
  expect_only(store->take_careers(), career_at(1));

  store->conclude_mission(mission_result("m1"), career_at(2));
  must(store->put_career(career_at(3)));
  const Ticket again = store->conclude_mission(mission_result("m1"), career_at(2));
  must(flush());
  EXPECT_TRUE(store->has_stored(again));
  reopen();
  expect_only(store->take_careers(), career_at(3));
  EXPECT_THAT(history({"c1"}), ElementsAre(testing::Field(&MatchEntry::mission, "dam")));
  EXPECT_FALSE(store->rating_of(key_of('a')));
}

TEST_F(StoreTest, RatesNeitherAnotherGameNorAMatchThatSomebodyWasKeptFrom) {
  MatchResult relayed = result_between("m1", "ab");
  relayed.settings.set_game("turf");
  store->note_result(relayed);
  MatchResult kept_from = result_between("m2", "ab");
  kept_from.unrated = true;
  store->note_result(kept_from);
  EXPECT_EQ(history().at(1).game, "turf");
  EXPECT_FALSE(store->rating_of(key_of('a')));
}

TEST_F(StoreTest, ADatabaseOfVersionTwoStillReads) {
  store.reset();
  scratch.write("muster.db", must(read_file(test::fixture("database-2.db"), 1'000'000)));
  reopen();
  expect_only(store->take_careers(), career_at(2));
  EXPECT_EQ(history().at(0).career, "c1");
}

TEST_F(StoreTest, RefusesALaterVersion) {
  store.reset();
  sql::Connection(path).run_script("PRAGMA user_version = 99");
  expect_refused_untouched("version 99");
}

TEST_F(StoreTest, RefusesADamagedFile) {
  store.reset();
  const Bytes whole = scratch.read("muster.db");
  for (const Bytes& damaged : {Bytes("name: a config\n"), whole.substr(0, whole.size() / 2),
                               Bytes(whole).replace(4096, 64, 64, '\x7F')}) {
    scratch.write("muster.db", damaged);
    expect_refused_untouched("it is damaged");
  }
}

TEST_F(StoreTest, RefusesAnotherProgramsDatabase) {
  store.reset();
  std::filesystem::remove(path);
  sql::Connection(path).run_script("CREATE TABLE recipes (name)");
  expect_refused_untouched("another program");
}

class VersionOneTest : public StoreTest {
 protected:
  VersionOneTest() {
    store.reset();
    scratch.write("muster.db", sample);
  }

  Result<sql::Connection> upgrade(std::initializer_list<std::string_view> scripts) const {
    std::vector migrations(released_migrations().begin(), released_migrations().end());
    migrations.insert(migrations.end(), scripts);
    return open_database(path, migrations);
  }

  Bytes sample = must(read_file(test::fixture("database-1.db"), 1'000'000));
};

TEST_F(VersionOneTest, StillReads) {
  reopen();
  EXPECT_EQ(store->rating_of(key_of('a')), 1658);
  EXPECT_THAT(store->ban_on(key_of('b'), "192.0.2.9:1"), Optional(HasSubstr("spam")));
  EXPECT_THAT(players({"Player b"}), ElementsAre(testing::Field(&PlayerEntry::rated_matches, 1)));
  EXPECT_THAT(history(), ElementsAre(with_id("m2"), with_id("m1")));
  must(store->put_career(career_at(1)));
  store->conclude_mission(mission_result("m3"), career_at(2));
  reopen();
  expect_only(store->take_careers(), career_at(2));
}

TEST_F(VersionOneTest, MigratesInOrderOnceAndLeavesACopy) {
  for (int run = 0; run < 2; ++run) {
    auto database =
        must(upgrade({"ALTER TABLE players ADD clan DEFAULT 1", "UPDATE players SET clan = clan + 1"}));
    EXPECT_EQ(database.number("SELECT sum(clan) FROM players"), 4);
  }
  EXPECT_EQ(sql::Connection(path + ".v1").number("PRAGMA user_version"), 1);
  EXPECT_THAT(error_of(Store::open(path)), HasSubstr("upgrade Muster"));
}

TEST_F(VersionOneTest, AFailedMigrationChangesNothing) {
  EXPECT_THAT(error_of(upgrade({"DELETE FROM players", "DROP TABLE missing"})), HasSubstr("no such table"));
  EXPECT_TRUE(scratch.read("muster.db") == sample);
}

}  // namespace
}  // namespace muster::lobby
