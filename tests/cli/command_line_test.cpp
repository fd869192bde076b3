#include "cli/command_line.hpp"

#include <gmock/gmock.h>

#include "cli/join/options.hpp"
#include "cli/replay/options.hpp"
#include "cli/serve/options.hpp"

namespace muster::cli {
namespace {

using testing::HasSubstr;

Request parse(std::vector<const char*> words) {
  words.insert(words.begin(), "muster");
  return parse_command_line(static_cast<int>(words.size()), words.data()).request;
}

template <class Options>
Options options_of(std::vector<const char*> words) {
  return std::any_cast<Options>(std::get<Job>(parse(std::move(words))).options);
}

std::string complaint(std::vector<const char*> words) {
  const Request request = parse(std::move(words));
  const auto* wrong = std::get_if<WrongUsage>(&request);
  return wrong != nullptr ? wrong->message : "(no complaint)";
}

TEST(CommandLine, ReadsEveryFlagOfLoopback) {
  const auto options =
      options_of<LoopbackOptions>({"loopback", "--seat", "Peer:builtin:hard, team=1,start=0", "--seat",
                                   "builtin", "--seed", "010", "--ticks", "90", "--loss", "20", "--delay",
                                   "100", "--jitter", "2.5", "--watchers", "3", "--corrupt-at", "90"});
  EXPECT_THAT(options.match.seats,
              testing::ElementsAre(testing::FieldsAre("human", "builtin:hard", 1, 0, std::nullopt, ""),
                                   testing::Field(&SeatFlag::player, "builtin")));
  EXPECT_EQ(options.match.seed, 10);
  EXPECT_EQ(options.ticks, 90);
  EXPECT_THAT(options.faults, testing::FieldsAre(20, 100, 2.5, std::nullopt));
  EXPECT_EQ(options.watchers, 3);
  EXPECT_EQ(options.corrupt_at, 90);
}

TEST(CommandLine, CreatingARoomForAnAiMakesItASeat) {
  const auto options =
      options_of<JoinOptions>({"join", "host", "--data-dir", "d", "--create", "--ai", "builtin"});
  EXPECT_EQ(options.match.seats.at(0).player, "human");
  EXPECT_EQ(options.match.seats.at(1).player, "builtin");
}

TEST(CommandLine, ChoicesAreReadInAnyCase) {
  const auto options = options_of<ReplayExportOptions>(
      {"replay", "export", "a.mreplay", "--table", "Units", "--format", "CSV"});
  EXPECT_EQ(options.table, ExportTable::units);
  EXPECT_EQ(options.format, ExportFormat::csv);
  EXPECT_EQ(options_of<LoopbackOptions>({"loopback", "--feed", "Records"}).feed, MUSTER_FEED_RECORDS);
  EXPECT_THAT(complaint({"loopback", "--feed", "film"}), HasSubstr("--feed"));
}

TEST(CommandLine, HelpIsAboutTheVerbAsked) {
  EXPECT_THAT(std::get<ShowText>(parse({"--help"})).text, HasSubstr("loopback"));
  EXPECT_THAT(std::get<ShowText>(parse({"replay", "verify", "--help"})).text, HasSubstr("--to-tick"));
}

TEST(CommandLine, NumbersOutOfRangeNameTheirFlag) {
  for (const auto& [flag, value] : {std::pair{"--ticks", "0"},
                                    {"--ticks", "-1"},
                                    {"--ticks", "1e3"},
                                    {"--seed", "18446744073709551616"},
                                    {"--loss", "101"},
                                    {"--loss", "nan"},
                                    {"--speed", "0"},
                                    {"--speed", "inf"},
                                    {"--speed", ""},
                                    {"--watchers", "201"}}) {
    EXPECT_THAT(complaint({"loopback", flag, value}), HasSubstr(flag)) << value;
  }
  EXPECT_THAT(complaint({"serve", "--data-dir", "d", "--port", "65536"}), HasSubstr("--port"));
}

TEST(CommandLine, BadSeatsAreExplained) {
  for (const auto& [seat, text] : {std::pair{"robot", "not a computer player"},
                                   {"human", "nobody could fill"},
                                   {"peer:builtin", "loopback"},
                                   {"builtin,team", "whole number"},
                                   {"builtin,team=1,team=2", "twice"},
                                   {"builtin,colour=red", "colour"}}) {
    EXPECT_THAT(complaint({"match", "--seat", "builtin", "--seat", seat}), HasSubstr(text));
  }
  EXPECT_THAT(complaint({"match", "--seat", "builtin"}), HasSubstr("2 to 32"));
}

TEST(CommandLine, MissingAndContradictoryWordsAreExplained) {
  EXPECT_THAT(complaint({}), HasSubstr("a verb is needed"));
  EXPECT_THAT(complaint({"dance"}), HasSubstr("dance"));
  EXPECT_THAT(complaint({"replay"}), HasSubstr("info, verify"));
  EXPECT_THAT(complaint({"loopback", "--ticks", "5", "--corrupt-at", "6"}), HasSubstr("ends before"));

  const auto of_join = [](std::vector<const char*> words) {
    words.insert(words.begin(), {"join", "host", "--data-dir", "d"});
    return complaint(std::move(words));
  };
  EXPECT_THAT(of_join({"--map", "duel"}), HasSubstr("--create"));
  EXPECT_THAT(of_join({"--watch", "--ai", "builtin"}), HasSubstr("excludes"));
  EXPECT_THAT(of_join({"--server-key", "abc"}), HasSubstr("fingerprint"));
  EXPECT_THAT(of_join({"--create", "--ai", "builtin", "--seat", "builtin", "--seat", "builtin"}),
              HasSubstr("--seat human"));
}

}  // namespace
}  // namespace muster::cli
