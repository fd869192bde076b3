// Brains in the seats of a match, in this process.
#include <future>
#include <thread>

#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "games/frontline/seats/seat_log.hpp"
#include "protocol/v1/lobby.pb.h"
#include "replay/seat_logs.hpp"
#include "server/thinker_pool.hpp"
#include "tests/brain-seats/scripted.hpp"
#include "tests/server/web/routes_rig.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::shared_ptr<frontline::BrainLibrary> library_with(std::string_view script) {
  auto library = std::make_shared<frontline::BrainLibrary>();
  auto package = ai::brain::Package::from_files(scripted_files("probe", script));
  if (!package) throw std::runtime_error(describe(package.error()));
  library->add({*package});
  return library;
}

v1::MatchSettings seated(std::initializer_list<const char*> players) {
  v1::MatchSettings settings;
  for (const char* player : players) settings.add_seats()->set_player(player);
  return settings;
}

TEST(PreparingSeats, SaysWhatEachPlayerIsWhateverWasClaimedAndAcceptsItsOwnOutput) {
  const frontline::Frontline game({}, library_with("return {}"));
  v1::MatchSettings settings = seated({"human", "Brain:PROBE:Calm, waves=3, Mood=Grim", "builtin"});
  settings.set_map("crossroads");
  settings.mutable_seats(0)->set_full_awareness(true);
  settings.mutable_seats(0)->mutable_package()->set_id("classic");
  settings.mutable_seats(1)->set_full_awareness(true);
  settings.mutable_seats(1)->mutable_package()->set_digest("claimed");
  settings.mutable_seats(2)->set_colour(0);

  const v1::Launch launch = must(game.prepare(settings));
  const auto& seats = launch.settings().seats();
  EXPECT_FALSE(seats[0].has_package() || seats[0].full_awareness() || seats[1].full_awareness());
  EXPECT_TRUE(seats[2].full_awareness());
  EXPECT_EQ(seats[1].player(), "brain:probe:calm");
  EXPECT_EQ(seats[1].package().digest().size(), 64);
  EXPECT_EQ(seats[1].package().difficulty(), "easy");
  ASSERT_EQ(seats[1].options_size(), 2);
  EXPECT_EQ(seats[1].options(0).value(), "Grim");
  EXPECT_THAT((std::array{seats[0].colour(), seats[1].colour(), seats[2].colour()}), ElementsAre(1, 2, 0));
  EXPECT_EQ(must(game.prepare(launch.settings())).SerializeAsString(), launch.SerializeAsString());
  EXPECT_EQ(error_of(frontline::Frontline{}.launch(launch)), "(no error)") << "a peer needs no package";
}

TEST(PreparingSeats, NamesWhatIsWrongAndNeverOpensAPath) {
  const ScratchDirectory files;
  const std::string by_path = "brain:" + write_package(files, "other", scripted_files("other", "return {}"));
  const frontline::Frontline game({}, library_with("return {}"));
  const auto error_with = [&](const char* player) {
    return error_of(game.prepare(seated({player, "builtin"})));
  };
  EXPECT_THAT(error_with(by_path.c_str()), AllOf(HasSubstr("no brain named"), HasSubstr("probe")));
  EXPECT_THAT(error_with("brain:"), HasSubstr("needs the brain's name"));
  EXPECT_THAT(error_with("brain:probe:wild"), HasSubstr("fierce"));
  EXPECT_THAT(error_with("brain:probe,waves=10"), HasSubstr("waves"));
  EXPECT_THAT(error_with("brain:probe,waves=1,WAVES=2"), HasSubstr("twice"));
  EXPECT_THAT(error_with("brain:probe,waves"), HasSubstr("OPTION=VALUE"));

  v1::MatchSettings settings = seated({"builtin", "builtin"});
  for (v1::SeatSettings& seat : *settings.mutable_seats()) seat.set_colour(7);
  EXPECT_THAT(error_of(game.prepare(settings)), HasSubstr("two seats have colour 7"));
  settings.mutable_seats(1)->set_colour(32);
  EXPECT_THAT(error_of(game.prepare(settings)), HasSubstr("no colour 32"));
}

TEST(InstalledBrains, ABrokenOneIsLeftOutAndTheRestAreInTheCatalog) {
  const ScratchDirectory files;
  write_package(files, "a", scripted_files("sound", "return {}"));
  write_package(files, "b", scripted_files("sound", "return { }"));
  write_package(files, "c", {{"oabrain.yaml", "oabrain: 1\nid: [\n"}});
  files.write("notes.txt", "not a package");
  const auto library = std::make_shared<frontline::BrainLibrary>();
  const std::vector<Error> left_out = library->add_directory(files.path());
  ASSERT_EQ(left_out.size(), 2);
  EXPECT_THAT(left_out[0].message, HasSubstr("has the same id"));
  EXPECT_THAT(left_out[1].message, testing::ContainsRegex("oabrain.yaml:[0-9]"));

  const v1::Catalog catalog = frontline::Frontline({}, library).catalog();
  std::vector<std::string> players;
  for (const auto& computer : catalog.computers()) players.push_back(computer.player());
  EXPECT_THAT(players, testing::IsSupersetOf(
                           {"builtin:hard", "brain:classic:easy", "brain:sound:calm", "brain:sound:fierce"}));
}

TEST(SeatLogs, KeepLayoutDropControlCodesAndEndAtTheLimitButForTheStop) {
  using Kind = protocol::LogLine::Kind;
  frontline::SeatLog log;
  log.add(1, Kind::print, "a\tb\nc\x1b[2J\xff");
  EXPECT_EQ(log.take().at(0).text, "a\tb\nc?[2J?");
  for (int line = 0; line < 600; ++line) log.add(2, Kind::print, std::string(20'000, 'x'));
  log.add(3, Kind::stop, "why");
  const std::vector<protocol::LogLine> lines = log.take();
  ASSERT_THAT(lines.size(), AllOf(testing::Gt(500), testing::Lt(530)));
  EXPECT_EQ(lines.end()[-2].kind, Kind::limit);
  EXPECT_EQ(lines.back().text, "why");
}

// Jobs wait until the test lets them run, and then run on another thread.
class HeldThinkers final : public protocol::Thinkers {
 public:
  void run(std::function<void()> job) override { jobs_.push_back(std::move(job)); }
  std::size_t waiting() const { return jobs_.size(); }
  void release() {
    std::promise<void> finished;
    server::ThinkerPool pool(1);
    for (auto& job : std::exchange(jobs_, {})) pool.run(std::move(job));
    pool.run([&] { finished.set_value(); });
    finished.get_future().wait();
  }

 private:
  std::vector<std::function<void()>> jobs_;
};

// A match, and all that its computer seats have done.
struct Table {
  Table(const protocol::Game& game, const v1::MatchSettings& settings,
        protocol::Thinkers* thinkers = nullptr) {
    const v1::Launch launch = must(game.prepare(settings));
    match = must(server::Match::start(game, launch, must(protocol::MatchState::launch(game, launch)),
                                      {.thinkers = thinkers}));
  }

  void play(Tick ticks, server::TickInput first = {}) {
    for (Tick tick = 0; tick < ticks; ++tick) {
      last = match->step(std::exchange(first, {}));
      for (const v1::Order& order : last.frame.orders()) ++orders[order.seat()];
      for (const v1::SeatLogLine& line : last.log)
        log.push_back(fmt::format("{}: {}", line.seat(), line.text()));
      chat.insert(chat.end(), last.chat.begin(), last.chat.end());
    }
  }

  std::vector<std::string> end() {
    play(1, {.cut_short = v1::Ending::REASON_STOPPED});
    std::vector<std::string> stops;
    for (const v1::SeatTally& seat : last.frame.ending().standing().seats()) stops.push_back(seat.stopped());
    return stops;
  }

  std::unique_ptr<server::Match> match;
  server::SealedFrame last;
  std::map<std::uint32_t, int> orders;
  std::vector<std::string> log;
  std::vector<v1::Chat> chat;
};

TEST(ServedBrains, TicksGoOnWithoutThemAndTheirOrdersComeLater) {
  const frontline::Frontline game({}, library_with("return {}"));
  HeldThinkers thinkers;
  Table table(game, seated({"brain:classic", "builtin"}), &thinkers);
  table.play(100);
  EXPECT_EQ(table.orders[0], 0);
  EXPECT_GT(table.orders[1], 0);
  EXPECT_EQ(thinkers.waiting(), 1) << "a brain has one job at a time";
  for (int turn = 0; turn < 10; ++turn) {
    thinkers.release();
    table.play(10);
  }
  EXPECT_GT(table.orders[0], 0);
  EXPECT_THAT(table.end(), ElementsAre("", ""));
  table.match.reset();
  thinkers.release();
}

struct Mischief {
  const char* name;
  const char* code;
};

class RunawayBrains : public testing::TestWithParam<Mischief> {};

TEST_P(RunawayBrains, OnlyThatSeatFallsBackAndNoTickWaits) {
  const auto library = library_with(
      fmt::format("local function run_away()\n{}\nend\nreturn {{ onTick = function() run_away() end }}",
                  GetParam().code));
  // A smaller bank, so that the test is quick.
  library->set_limits({.banked_ticks = 2});
  const frontline::Frontline game({}, library);
  HeldThinkers thinkers;
  Table table(game, seated({"brain:probe", "brain:classic"}), &thinkers);
  Table other(game, seated({"builtin", "brain:classic"}), &thinkers);
  table.play(30);
  other.play(30);
  ASSERT_THAT(table.chat, IsEmpty()) << "no script has run yet, least of all on a tick";

  for (int turn = 0; turn < 5; ++turn) {
    thinkers.release();
    table.play(20);
    other.play(20);
  }
  ASSERT_EQ(table.chat.size(), 1);
  EXPECT_EQ(table.chat[0].audience(), v1::Chat::AUDIENCE_ANNOUNCEMENT);
  EXPECT_THAT(table.chat[0].text(), HasSubstr("Probe in seat 0 was stopped"));
  EXPECT_THAT(table.log, Contains(AllOf(testing::StartsWith("0: "), HasSubstr("brain.lua:2"),
                                        HasSubstr("brain.lua:4"))));
  EXPECT_GT(table.orders[0], 0) << "the built-in player should have taken over";
  EXPECT_GT(other.orders[1], 0);
  EXPECT_THAT(table.end(), ElementsAre(Not(IsEmpty()), ""));
  EXPECT_THAT(other.end(), ElementsAre("", ""));
}

INSTANTIATE_TEST_SUITE_P(
    , RunawayBrains,
    testing::Values(Mischief{"Allocates", "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(60000) .. i end"},
                    Mischief{"Loops", "while true do end"},
                    Mischief{"LoopsInPcall", "while true do pcall(function() while true do end end) end"},
                    Mischief{"CallsSlowly", "local _ = string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')"}),
    [](const auto& one) { return one.param.name; });

TEST(BrainsChat, TeamLinesReachOnlyTheTeamAndAnswersCarryTheirSeat) {
  const frontline::Frontline game({}, library_with(R"(return { onChat = function(from, text)
    print(text)
    if text == "help" then brain.say("coming", "allies") end
  end })"));
  v1::MatchSettings settings = seated({"human", "brain:probe", "brain:probe"});
  settings.set_map("crossroads");
  for (int seat = 0; seat < 3; ++seat) settings.mutable_seats(seat)->set_team(seat == 2 ? 1 : 0);
  Table table(game, settings);
  const auto say = [&](const char* text, v1::Chat::Audience audience) {
    v1::Chat line;
    line.set_seat(0);
    line.set_text(text);
    line.set_audience(audience);
    table.play(3, {.chat = {line}});
  };
  say("hello", v1::Chat::AUDIENCE_ALL);
  say("help", v1::Chat::AUDIENCE_TEAM);
  EXPECT_THAT(table.log, ElementsAre("1: hello", "2: hello", "1: help", "1: coming"));
  ASSERT_EQ(table.chat.size(), 1);
  EXPECT_EQ(table.chat[0].seat(), 1);
  EXPECT_EQ(table.chat[0].audience(), v1::Chat::AUDIENCE_TEAM);
  EXPECT_THAT(table.end(), ElementsAre("", "", ""));
}

TEST(ReloadedBrains, ARunningMatchKeepsItsOwn) {
  frontline::Frontline game({}, library_with("return { start = function() print('old') end }"));
  Table running(game, seated({"brain:probe", "builtin"}));
  game.reload({}, library_with("return { start = function() print('new') end }"));
  Table next(game, seated({"brain:probe", "builtin"}));
  running.play(1);
  next.play(1);
  EXPECT_THAT(running.log, ElementsAre("0: old"));
  EXPECT_THAT(next.log, ElementsAre("0: new"));
}

TEST(BrainSaves, VersionOneIsRead) {
  const frontline::Frontline game({}, library_with("return {}"));
  Table table(game, seated({"brain:probe", "builtin"}));
  const Bytes builtin = table.match->computers().saves().at(Seat{1});
  const Bytes stopped = "\x08\x01\x1a\x04lost\x22" + Bytes(1, static_cast<char>(builtin.size())) + builtin;
  must(table.match->computers().restore(Seat{0}, stopped));
  EXPECT_THAT(error_of(table.match->computers().restore(Seat{0}, "\x08\x02")), HasSubstr("version 2"));
  EXPECT_THAT(table.end(), ElementsAre("lost", ""));
}

class RestartedBrains : public testing::Test {
 protected:
  static constexpr std::string_view counter = R"(local turns = 0
    return { start = function(_, _, saved) turns = saved and saved.turns or 0 print("from " .. turns) end,
             onTick = function() turns = turns + 1 end,
             save = function() return { turns = turns } end })";

  // Returns the seat's log.
  std::vector<std::string> play(std::string_view script, const frontline::SharedBrains& afterwards,
                                bool killed) {
    game_.reload({}, library_with(script));
    Harness harness{{.game = &game_, .server = {.speed = 10}, .resumes = true}};
    harness.open_room("arena", seated({"human", "brain:probe"}), 800);
    const TestClient& player = harness.join_and_load({.name = "ann"});
    harness.run_until([&] { return player.report().tick >= 650; });
    if (!killed) {
      harness.server().stop(harness.now());
      harness.run_until([&] { return harness.server().stopped(); });
    }
    if (afterwards) game_.reload({}, afterwards);
    harness.restart_server();
    harness.run_until_clients_finish();
    harness.expect_finished_in_step(player, "arena");
    const RecordedMatch match = harness.replay_of("arena");
    stopped = match.frames.back().ending().standing().seats(1).stopped();
    chat = player.chat;

    std::vector<std::string> log;
    replay::Reader reader = must(replay::Reader::open(harness.replay_path("arena")));
    must(replay::read_seat_logs(reader, 790,
                                [&](const v1::SeatLogLine& line) { log.push_back(line.text()); }));
    return log;
  }

  std::string stopped;
  std::vector<std::string> chat;

 private:
  frontline::Frontline game_;
};

TEST_F(RestartedBrains, CarryOnFromTheirSaves) {
  EXPECT_THAT(play(counter, nullptr, false), ElementsAre("from 0", testing::MatchesRegex("from 6[5-9].")));
  EXPECT_EQ(stopped, "");
  EXPECT_THAT(play(counter, nullptr, true), ElementsAre("from 0", "from 570"));
  EXPECT_EQ(stopped, "");
}

TEST_F(RestartedBrains, AStoppedOneStaysStopped) {
  EXPECT_THAT(play(errs_at_tick_40, nullptr, true), ElementsAre("last words", HasSubstr("no such plan")));
  EXPECT_THAT(stopped, HasSubstr("no such plan"));
  EXPECT_THAT(chat, Contains(HasSubstr("no such plan")).Times(1));
}

TEST_F(RestartedBrains, OneWhosePackageIsGoneOrChangedFallsBackWithNotice) {
  play(counter, std::make_shared<frontline::BrainLibrary>(), false);
  EXPECT_THAT(stopped, HasSubstr("no longer installed"));
  play(counter, library_with("return {}"), false);
  EXPECT_THAT(stopped, HasSubstr("has changed"));
  EXPECT_THAT(chat, Contains(HasSubstr("has changed")));
}

using SeatLogRoutes = RoutesRig;

TEST_F(SeatLogRoutes, NothingOfALogIsGivenOutUntilTheMatchIsOver) {
  game.reload({}, library_with(errs_at_tick_40));
  *header.mutable_launch() = must(game.prepare(seated({"builtin", "brain:probe"})));
  record(60);
  web::RoomListing& room = host(60);
  EXPECT_EQ(get(match_path("/log")).status, 403);
  EXPECT_EQ(get(match_path("/replay")).status, 403);

  room.over = true;
  const Json lines = get_json(match_path("/log")).at("lines");
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0], (Json{{"tick", 40}, {"seat", 1}, {"kind", "print"}, {"text", "last words"}}));
  EXPECT_EQ(lines[1].at("kind"), "stop");
  EXPECT_EQ(get_json(match_path()).at("seats")[1].at("package").at("version"), "1.2.0");
}

}  // namespace
}  // namespace muster::test
