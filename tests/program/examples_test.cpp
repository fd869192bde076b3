// The examples of the client library, as separate processes against `muster serve` on loopback.
#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>

#include <gmock/gmock.h>

#include "games/module/game.hpp"
#include "replay/reader.hpp"
#include "replay/relay_verify.hpp"
#include "tests/program/process.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Examples : public testing::Test {
 protected:
  // Again on the same port, if it has had one.
  void serve(const Words& flags = {}) {
    server.emplace(Words{"serve", "--json", "--no-page", "--bind", "127.0.0.1", "--port", port, "--data-dir",
                         files.path("server")} +
                   flags);
    server->wait_for("Start a match");
    port = word_after(server->out(), "127.0.0.1:", ",");
  }

  std::string address() const { return "127.0.0.1:" + port; }

  Process& turf(const Words& flags, const std::string& program = "turf") {
    const Words without_display{"SDL_VIDEODRIVER=dummy", "SDL_RENDER_DRIVER=software",
                                "SDL_FRAMEBUFFER_ACCELERATION=0", MUSTER_BUILD "/bin/" + program, "--bot"};
    return copies.emplace_back(without_display + flags, "/usr/bin/env");
  }

  // Waits for it to succeed, and returns what it printed.
  static std::string finished(Process& example) {
    EXPECT_EQ(example.wait(), 0) << example.out() << example.err();
    return example.out();
  }

  static std::string word_after(const std::string& text, const std::string& label,
                                const char* ends = ", \n") {
    const std::size_t at = text.find(label);
    if (at == std::string::npos) throw std::runtime_error("there is no '" + label + "' in:\n" + text);
    const std::size_t begin = at + label.size();
    return text.substr(begin, text.find_first_of(ends, begin) - begin);
  }

  // Stops the server, so that the file is whole.
  std::string only_replay() {
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait(), 0) << server->err();
    return only_file_in("server/replays");
  }

  std::string only_file_in(const std::string& folder) const {
    const std::vector<std::filesystem::path> found(std::filesystem::directory_iterator(files.path(folder)),
                                                   {});
    EXPECT_EQ(found.size(), 1) << folder;
    return found.at(0);
  }

  // The seat's orders in that replay.
  static std::vector<Bytes> payloads_in(const std::string& replay, std::uint32_t seat) {
    replay::Reader reader = must(replay::Reader::open(replay));
    std::vector<Bytes> payloads;
    while (const v1::Frame* frame = must(reader.next_frame())) {
      for (const v1::Order& order : frame->orders()) {
        if (order.seat() == seat && !order.voided()) payloads.push_back(order.payload());
      }
    }
    return payloads;
  }

  void expect_c_example_to_play(const char* feed);

  ScratchDirectory files;
  std::string port = "0";
  std::optional<Process> server;
  std::list<Process> copies;
};

constexpr const char* module_of_turf = MUSTER_BUILD "/lib/turf.so";

TEST_F(Examples, ThePatchIsUnder150Lines) {
  std::ifstream patch(MUSTER_EXAMPLES "/turf/online.patch");
  int changed = 0;
  for (std::string line; std::getline(patch, line);) {
    if (line.starts_with("--- ") || line.starts_with("+++ ")) continue;
    if (line.starts_with('+') || line.starts_with('-')) ++changed;
  }
  EXPECT_GT(changed, 0);
  EXPECT_LT(changed, 150);
}

TEST_F(Examples, TurfPlaysAlone) {
  EXPECT_THAT(finished(turf({"--players", "3", "--seconds", "1"}, "turf-solo")),
              testing::ContainsRegex("(wins|tie): [1-9][0-9]* [1-9][0-9]* [1-9][0-9]* 0"));
  EXPECT_EQ(turf({"--players", "5"}, "turf-solo").wait(), 2);
}

TEST_F(Examples, FourCopiesOfTurfEndOnOneChecksumThroughLossLatenessCorruptionAndACrash) {
  serve();
  const Words lossy{"--server", address(), "--loss", "10", "--players", "4", "--seconds", "24"};
  const Words with_key = lossy + Words{"--data-dir", files.path("late")};
  // A room starts only when it is full. This copy books the late one's seat.
  Process& booking = turf(with_key);
  booking.wait_for("Waiting");
  // In the first 5 s the server would ask nobody for a save.
  Process& cheat = turf(lossy + Words{"--cheat", "315"});
  Process& second = turf(lossy);
  Process& third = turf(lossy);
  server->wait_for("event=match_started");
  booking.signal(SIGKILL);

  cheat.wait_for("Repaired from tick");
  Process& late = turf(with_key);
  late.wait_for("Playing from tick");
  server->wait_for("event=desync_report_saved");
  ASSERT_THAT(server->err(), Not(HasSubstr("match_ended")));
  server->signal(SIGKILL);
  server->wait();
  serve();
  server->wait_for("match_resumed");

  const std::string checksum = word_after(finished(late), "Checksum ");
  EXPECT_GT(std::stoi(word_after(late.out(), "Playing from tick ")), 315);
  for (Process* const copy : {&cheat, &second, &third})
    EXPECT_EQ(word_after(finished(*copy), "Checksum "), checksum);
  for (const Process* const honest : {&late, &second, &third})
    EXPECT_THAT(honest->out(), Not(HasSubstr("Repaired")));
  const std::string replay = only_replay();
  EXPECT_THAT(server->err(), testing::ContainsRegex("match_ended.*reason=decided.*checksum=" + checksum));
  EXPECT_GT(payloads_in(replay, 0).size(), 10);

  const std::string playback = finished(turf({"--replay", replay}));
  EXPECT_EQ(word_after(playback, "Checksum "), checksum);
  EXPECT_THAT(playback, Not(HasSubstr("Repaired")));
  EXPECT_EQ(run_json({"synctest", module_of_turf, "--replay", replay}).at("checksum"), checksum);
  EXPECT_THAT(run_json({"replay", "diff", only_file_in("server/desyncs")}).dump(), HasSubstr("'row "));
}

TEST_F(Examples, TheModuleHoldsARelayedMatchToItsRules) {
  serve({"--speed", "4"});
  const Words short_match{"--server", address(), "--players", "2", "--seconds", "2"};
  for (Process* const copy : {&turf(short_match), &turf(short_match)}) finished(*copy);
  const std::string file = only_replay();
  const Json verified = run_json({"replay", "verify", file, "--module", module_of_turf});
  EXPECT_EQ(verified.at("verified"), true);
  // The result has one too.
  EXPECT_EQ(verified.at("checksums_matched"), verified.at("agreed_checksums").get<int>() + 1);

  // To a module with other rules, the majority has lied.
  const module::SharedModule honest = must(module::Module::open(module_of_turf));
  const auto finding_with = [&](const std::function<void(muster_module&)>& change) {
    muster_module rules = honest->calls();
    change(rules);
    const module::ModuleGame game(must(module::Module::adopt(&rules)));
    replay::Reader reader = must(replay::Reader::open(file));
    return must(replay::verify_relayed(reader, game, verified.at("ticks").get<Tick>())).disagreement;
  };
  EXPECT_THAT(finding_with([](muster_module& rules) {
                rules.checksum = [](const void*) { return std::uint64_t{7}; };
              }),
              HasSubstr("but the simulation gives 0000000000000007"));
  EXPECT_THAT(
      finding_with([](muster_module& rules) { rules.result = [](const void*, muster_module_result*) {}; }),
      HasSubstr("but the simulation gives no result yet"));
}

TEST_F(Examples, TheSameProgramPlaysTheModulesComputerAndIsRepairedByTheServer) {
  serve({"--module", module_of_turf, "--speed", "2"});
  const std::string played = finished(turf(
      {"--server", address(), "--players", "2", "--computers", "1", "--seconds", "12", "--cheat", "20"}));
  EXPECT_THAT(played, HasSubstr("Repaired from tick"));
  server->wait_for("event=desync_explained");
  const std::string replay = only_replay();
  EXPECT_THAT(server->err(), testing::ContainsRegex("desync_explained.*tick=20 .*'row "));

  const Json verified = run_json({"replay", "verify", replay, "--module", module_of_turf});
  EXPECT_EQ(verified.at("checksum"), word_after(played, "Checksum "));
  EXPECT_EQ(verified.at("seats").at(0).at("player"), "bot");
  for (const std::uint32_t seat : {0U, 1U}) EXPECT_GT(payloads_in(replay, seat).size(), 3) << seat;
  EXPECT_EQ(verified.at("checksum"), word_after(finished(turf({"--replay", replay})), "Checksum "));
}

void Examples::expect_c_example_to_play(const char* feed) {
  serve({"--speed", "20"});
  Process example({address(), feed}, MUSTER_BUILD "/bin/muster-example-frontline");
  const std::string played = finished(example);
  EXPECT_THAT(played, HasSubstr("The extractor stands at ("));
  EXPECT_THAT(played, testing::ContainsRegex("Team 1 has won.* with 0 desyncs"));

  const Json verified = run_json({"replay", "verify", only_replay()});
  // The commander counts too.
  EXPECT_EQ(verified.at("seats").at(0).at("units_built"), 2);
  // On the record feed it is the view's.
  EXPECT_EQ(verified.at("checksum") == word_after(played, "checksum "), std::string_view(feed) == "lockstep");
}

TEST_F(Examples, ACProgramPlaysFrontlineAsALockstepPeer) {
  expect_c_example_to_play("lockstep");
}

TEST_F(Examples, ACProgramPlaysFrontlineOnTheRecordFeed) {
  expect_c_example_to_play("records");
}

TEST_F(Examples, ThePythonBotBuildsAndAttacks) {
  if (MUSTER_SANITIZED != 0)
    GTEST_SKIP() << "Python cannot load a library that needs the sanitizers' runtime";
  // Any faster, and a stall of the bot would cost it much of its match.
  serve({"--speed", "12"});
  Process bot({"-B", "-u", MUSTER_EXAMPLES "/python/bot.py", address(), "--libraries", MUSTER_BUILD "/lib",
               "--ticks", "7500"},
              MUSTER_PYTHON);
  const std::string played = finished(bot);
  EXPECT_THAT(played, HasSubstr("Attacking with"));

  const std::string replay = only_replay();
  const Json tally = run_json({"replay", "info", replay, "--at-tick", word_after(played, " at tick ", ":")})
                         .at("seats")
                         .at(0);
  EXPECT_GE(tally.at("units_built"), 8);
  EXPECT_THAT(played, HasSubstr(fmt::format(": {} units built, {} kills", tally.at("units_built").get<int>(),
                                            tally.at("kills").get<int>())));
}

}  // namespace
}  // namespace muster::test
