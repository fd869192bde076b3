// Game modules: loading them, simulating them on the server, and the verbs for their authors.
#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>

#include <gmock/gmock.h>

#include "games/module/game.hpp"
#include "games/module/rehearsal.hpp"
#include "replay/desync_report.hpp"
#include "tests/program/process.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* turf_module = MUSTER_BUILD "/lib/turf.so";
constexpr const char* flawed_module = MUSTER_BUILD "/lib/flawed.so";
constexpr const char* future_module = MUSTER_BUILD "/lib/flawed-future.so";

v1::MatchSettings module_settings(const module::ModuleGame& game, const Words& players, const Bytes& own) {
  v1::MatchSettings settings = game.usual_settings();
  settings.mutable_terms()->set_settings(own);
  for (const std::string& player : players) settings.add_seats()->set_player(player);
  return settings;
}

TEST(ModuleLoading, AFileThatIsNoModuleOfThisInterfaceIsNamedWithTheCause) {
  const ScratchDirectory files;
  const auto error_for = [](const std::string& path) { return error_of(module::Module::open(path)); };
  EXPECT_THAT(error_for(files.path("absent.so")), HasSubstr("absent.so: No such file"));
  EXPECT_THAT(error_for("libc.so.6"), HasSubstr("No such file"));
  EXPECT_THAT(error_for(files.path()), HasSubstr("it is not a file"));
  EXPECT_THAT(error_for(files.write("text.so", std::string(100, 'x'))), HasSubstr("invalid ELF header"));
  std::filesystem::copy(turf_module, files.path("cut.so"));
  std::filesystem::resize_file(files.path("cut.so"), 5000);
  EXPECT_THAT(error_for(files.path("cut.so")), HasSubstr("cut short"));
  EXPECT_THAT(error_for(MUSTER_BUILD "/lib/flawed-nameless.so"),
              HasSubstr("does not export muster_module_describe"));
  EXPECT_THAT(error_for(future_module), HasSubstr("interface version 2, and this release loads version 1"));
}

TEST(ModuleLoading, EachFaultOfADescriptionIsNamed) {
  const module::SharedModule turf = must(module::Module::open(turf_module));
  const auto error_with = [&](const std::function<void(muster_module&)>& change) {
    muster_module description = turf->calls();
    change(description);
    return error_of(module::Module::adopt(&description));
  };
  static constexpr std::array<const char*, 3> names{"human", nullptr, "Bot"};
  EXPECT_THAT(error_of(module::Module::adopt(nullptr)), HasSubstr("returned null"));
  EXPECT_THAT(error_with([](muster_module& m) { m.size = 16; }), HasSubstr("its 'size' is 16"));
  EXPECT_THAT(error_with([](muster_module& m) { m.game = nullptr; }), HasSubstr("its 'game' is null"));
  EXPECT_THAT(error_with([](muster_module& m) { m.game = "a b"; }), HasSubstr("not a game's id"));
  EXPECT_THAT(error_with([](muster_module& m) { m.tick_us = 0; }), HasSubstr("from 8000 to 200000"));
  EXPECT_THAT(error_with([](muster_module& m) { m.step = nullptr; }), HasSubstr("'step' is null"));
  EXPECT_THAT(error_with([](muster_module& m) { m.computer_load = nullptr; }),
              HasSubstr("'computer_load' is null"));
  EXPECT_THAT(error_with([](muster_module& m) { m.computers = nullptr; }), HasSubstr("'computers' is null"));
  EXPECT_THAT(error_with([](muster_module& m) { m.content_hash_size = 65; }), HasSubstr("the most is 64"));
  for (const char* const& name : names)
    EXPECT_THAT(error_with([&](muster_module& m) { m.computers = &name; }),
                HasSubstr("cannot name a computer"));
  // A later release's may be longer.
  EXPECT_EQ(error_with([](muster_module& m) { m.size += 8; }), "(no error)");
}

TEST(ModuleLoading, AServerDoesNotStartWithoutItsModules) {
  const ScratchDirectory files;
  const Words serve{"serve", "--bind", "127.0.0.1", "--port", "0", "--data-dir", files.path("server")};
  EXPECT_THAT(error_from(serve + Words{"--module", future_module}), HasSubstr("interface version 2"));
  EXPECT_THAT(error_from(serve + Words{"--check", "--module", turf_module, "--module", turf_module}),
              HasSubstr("which the server has already"));
  std::filesystem::copy(turf_module, files.path("my turf.so"));
  const std::string config = files.write("muster.yaml", "modules: [my turf.so]\n");
  EXPECT_EQ(run_json(serve + Words{"--check", "--config", config}).at("valid"), true);
}

TEST(ModuleRooms, TermsThatTheModuleCannotKeepAreRefused) {
  const module::ModuleGame game(must(module::Module::open(flawed_module)));
  const auto error_with = [&](const std::function<void(v1::GameTerms&)>& change) {
    v1::MatchSettings settings = module_settings(game, {"human", "adder"}, "");
    change(*settings.mutable_terms());
    return error_of(game.prepare(settings));
  };
  EXPECT_EQ(error_with([](v1::GameTerms& terms) { terms.set_tick_us(8000); }), "(no error)");
  EXPECT_THAT(error_with([](v1::GameTerms& terms) { terms.set_rules_version(2); }),
              HasSubstr("module of version 3"));
  EXPECT_THAT(error_with([](v1::GameTerms& terms) { terms.clear_content_hash(); }), HasSubstr("'616263'"));
  EXPECT_THAT(error_with([](v1::GameTerms& terms) { terms.set_snapshots(false); }),
              HasSubstr("able to load"));
  EXPECT_THAT(error_with([](v1::GameTerms& terms) { terms.set_input_every_tick(true); }),
              HasSubstr("input_every_tick off"));
  EXPECT_THAT(error_with([](v1::GameTerms& terms) { terms.set_settings(Bytes(40, 'x')); }),
              HasSubstr("failed in create: no flaw has so long a name"));
  EXPECT_THAT(error_of(game.prepare(module_settings(game, {"ghost"}, ""))), HasSubstr("it has: adder"));
}

TEST(ModuleRooms, AWrongClientIsRepairedAndTheReportQuotesTheDumps) {
  const module::ModuleGame turf(must(module::Module::open(turf_module)));
  Harness harness({.game = &turf});
  harness.open_room("arena", module_settings(turf, {"human", "bot"}, "3"));
  TestClient& player = harness.join_and_finish({.name = "ann", .computer = "bot", .corrupt_at = 60});
  harness.expect_finished_in_step(player, "arena");
  EXPECT_EQ(player.report().repairs, 1);
  EXPECT_EQ(player.report().ended.value().reason, MUSTER_END_DECIDED);

  const std::filesystem::directory_iterator reports(harness.files().path("server/desyncs"));
  const v1::DesyncReport report = must(replay::read_desync_report(reports->path()));
  EXPECT_EQ(report.first_bad_tick(), 60);
  EXPECT_THAT(report.differences(), testing::Contains(ContainsRegex("'random [0-9]+' here, 'random")));
}

TEST(ModuleRooms, AMatchOutlivesItsServerAndAStandInTakesAnEmptySeat) {
  const module::ModuleGame turf(must(module::Module::open(turf_module)));
  HarnessOptions options{.game = &turf, .resumes = true};
  options.server.stand_in_after = 1s;
  Harness harness(options);
  harness.open_room("arena", module_settings(turf, {"human", "human", "bot"}, "8"));
  TestClient& stayer = harness.join({.name = "ann", .computer = "bot"});
  TestClient& leaver = harness.join({.name = "bob", .computer = "bot"});
  harness.run_until([&] { return stayer.report().tick >= 100; });
  harness.kill_server();
  const std::uint32_t empty_seat = raw(leaver.report().seat.value());
  harness.kill(leaver);
  harness.restart_server();
  harness.run_until([&] { return stayer.peer->finished(); });

  harness.expect_finished_in_step(stayer, "arena");
  EXPECT_EQ(stayer.report().reconnects, 1);
  const RecordedMatch match = harness.replay_of("arena");
  EXPECT_EQ(match.frames.size(), 481);
  EXPECT_EQ(match.payloads_of(2).size(), 481);
  EXPECT_TRUE(std::ranges::any_of(match.frames.back().orders(), [&](const v1::Order& order) {
    return order.seat() == empty_seat && order.sequence() == 0;
  }));
}

TEST(ModuleRooms, AComputerPlayerGoesOnFromItsSave) {
  const module::ModuleGame turf(must(module::Module::open(turf_module)));
  const auto simulation = must(turf.launch(must(turf.prepare(module_settings(turf, {"bot", "bot"}, "")))));
  const auto first = must(simulation->make_computer(Seat{0}, "bot"));
  const auto second = must(simulation->make_computer(Seat{0}, "bot"));
  first->think();
  EXPECT_NE(second->save(), first->save());
  EXPECT_THAT(error_of(second->restore("x")), HasSubstr("failed in computer_load: that is no bot of Turf"));
  must(second->restore(first->save()));
  EXPECT_EQ(second->save(), first->save());
}

TEST(ModuleRooms, AModuleThatFailsEndsItsMatchAndTheLogSaysWhy) {
  const module::ModuleGame game(must(module::Module::open(flawed_module)));
  Harness harness({.game = &game});
  harness.open_room("arena", module_settings(game, {"human", "adder"}, "step-fails"));
  const TestClient& player = harness.join_and_finish({.name = "ann", .adjust = [](muster_config& config) {
                                                        config.content_hash = "abc";
                                                        config.content_hash_size = 3;
                                                      }});
  EXPECT_EQ(player.report().ended.value().reason, MUSTER_END_STOPPED);
  EXPECT_EQ(player.report().tick, 20);
  EXPECT_THAT(harness.log().lines("game_failed"), ElementsAre(HasSubstr("failed in step: it broke?[31m")));
}

TEST(ModuleVerbs, AMatchIsRecordedVerifiedAndRehearsed) {
  const ScratchDirectory files;
  const std::string replay = files.path("turf.mreplay");
  const Words launch{"--settings", "3", "--seed", "5", "--seat", "bot", "--seat", "Bot", "--seat", "bot"};
  const Json played = run_json(Words{"match", "--module", turf_module, "--record", replay} + launch);
  EXPECT_EQ(played.at("ending"), "decided");
  EXPECT_EQ(played.at("ticks"), 181);
  for (const Words& verb :
       {Words{"replay", "verify", replay, "--module", turf_module},
        Words{"synctest", turf_module, "--replay", replay}, Words{"synctest", turf_module} + launch}) {
    EXPECT_EQ(run_json(verb).at("checksum"), played.at("checksum")) << verb[2];
  }
  EXPECT_EQ(run_json({"replay", "info", replay}).at("complete"), true);
  EXPECT_THAT(error_from({"replay", "verify", replay}), HasSubstr("give that game's module with --module"));
  EXPECT_THAT(error_from({"replay", "verify", replay, "--module", flawed_module}),
              HasSubstr("module of 'tally'"));
  EXPECT_THAT(error_from({"match", "--module", turf_module, "--map", "duel"}, 2), HasSubstr("excludes"));
}

TEST(ModuleVerbs, TwoReplaysAreComparedByTheModulesDumps) {
  const ScratchDirectory files;
  for (const char* seed : {"1", "2"})
    run_json(
        {"match", "--module", turf_module, "--ticks", "1", "--seed", seed, "--record", files.path(seed)});
  const Words diff{"replay", "diff", files.path("1"), files.path("2")};
  EXPECT_THAT(run_json(diff, 1).at("differences_unknown"),
              HasSubstr("give that game's module with --module"));
  EXPECT_THAT(run_json(diff + Words{"--module", turf_module}, 1).at("differences").at(0),
              HasSubstr("line 2: 'random "));
}

TEST(ModuleVerbs, TheSeedAndTheSeatsDataReachTheModuleAndItsResultComesBack) {
  const Json played = run_json({"match", "--module", flawed_module, "--seed", "16", "--ticks", "1", "--seat",
                                "adder,data=xyz,team=1"});
  EXPECT_EQ(played.at("checksum"), "0000000100000014");
  EXPECT_EQ(run_json({"match", "--module", flawed_module}).at("winner"), 1);
}

TEST(SyncTest, NamesTheFirstTickThatDiffersAndTheLinesOfTheDump) {
  const auto finding = [](const char* flaw) {
    const Json found = run_json({"synctest", flawed_module, "--settings", flaw}, 1);
    return fmt::format("{} at {}: {}", found.at("failed_check").get<std::string>(),
                       found.at("first_desync_tick").get<int>(),
                       found.at("differences").at(0).get<std::string>());
  };
  EXPECT_EQ(run_json({"synctest", flawed_module}).at("ticks"), 50);
  EXPECT_EQ(finding("unsaved"), "load at 20: line 3: 'bonus 7' here, 'bonus 0' there");
  EXPECT_EQ(finding("unseen"), "rerun at 21: line 2: 'sum 50' here, 'sum 43' there");
  EXPECT_EQ(finding("static"), "rerun at 20: line 2: 'sum 42' here, 'sum 44' there");
  EXPECT_EQ(finding("shared"), "isolation at 20: line 2: 'sum 42' here, 'sum 43' there");
  EXPECT_EQ(finding("meddles"), "think at 20: line 2: 'sum 41' here, 'sum 43' there");
  EXPECT_EQ(finding("unset"), "create at 0: line 2: 'sum 3' here, 'sum 4' there");
}

TEST(SyncTest, AModuleThatMisbehavesGetsAnError) {
  const std::vector<std::pair<const char*, const char*>> errors{
      {"no-state", "failed in create: it gave neither a state nor a cause"},
      {"one-state", "gave two matches one state"},
      {"step-fails", "at tick 20, the module of tally failed in step: it broke"},
      {"empty-save", "failed in save: it wrote nothing"},
      {"null-save", "failed in save: it wrote from a null pointer"},
      {"chatty", "failed in computer_think: it gave more orders than the 256"},
      {"stranger-wins", "failed in result: the winner is team 9, which no seat has"},
      {"long-outcome", "failed in result: it wrote over 4096 bytes"}};
  for (const auto& [flaw, error] : errors)
    EXPECT_THAT(error_from({"synctest", flawed_module, "--settings", flaw}), HasSubstr(error));
  EXPECT_THAT(error_from({"match", "--module", flawed_module, "--settings", "chatty"}),
              HasSubstr("computer_think"));
}

TEST(SyncTest, AReplayThatTheModuleDoesNotReproduceIsNamed) {
  const module::SharedModule turf = must(module::Module::open(turf_module));
  const module::ModuleGame game(turf);
  v1::Launch launch = must(game.prepare(module_settings(game, {"human", "human"}, "")));
  const auto wrong_tick = [&](const v1::Frame& second) {
    module::Rehearsal rehearsal = must(module::Rehearsal::begin(turf, launch));
    auto found = must(rehearsal.follow({}));
    if (!found) found = must(rehearsal.follow(second));
    EXPECT_EQ(found.value().check, module::Divergence::Check::replay);
    return found->tick;
  };
  EXPECT_EQ(wrong_tick({}), 1);
  launch.mutable_settings()->mutable_terms()->set_relayed(true);
  v1::Frame with_verdict;
  with_verdict.add_agreed()->set_tick(2);
  EXPECT_EQ(wrong_tick(with_verdict), 2);
}

}  // namespace
}  // namespace muster::test
