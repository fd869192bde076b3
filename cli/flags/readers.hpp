#pragma once

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>

#include <CLI/CLI.hpp>

#include "cli/flags/verbs.hpp"
#include "cli/match/options.hpp"
#include "cli/match/seats.hpp"
#include "cli/page/options.hpp"
#include "games/frontline/picture/painter.hpp"
#include "protocol/text.hpp"

// Flags that verbs share, and the checks on their values. For command_line.cpp alone: a second file with
// CLI11 in it would be as slow to compile as the first.
namespace muster::cli::flags {

inline constexpr Tick max_ticks = 1'000'000'000;
inline constexpr std::uint32_t max_watchers = 200;

inline void require(bool holds, const std::string& otherwise) {
  if (!holds) throw CLI::ValidationError(otherwise);
}

template <class T>
void require(const Result<T>& result, const std::string& flag) {
  if (!result) throw CLI::ValidationError(flag, result.error().message);
}

// CLI11 would read "010" as octal and let "-1" wrap round.
template <std::unsigned_integral T, class Target>
CLI::Option* add_count(CLI::App& verb, const std::string& flag, Target& target, T least, T most,
                       const std::string& help) {
  const auto read = [flag, &target, least, most](const std::string& text) {
    const auto number = parse_number<T>(text);
    require(number && *number >= least && *number <= most,
            fmt::format("{}: expected a whole number from {} to {}, found '{}'", flag, least, most,
                        printable(text)));
    // NOLINTNEXTLINE(bugprone-optional-value-conversion): only some targets are optional.
    target = *number;
  };
  return verb.add_option_function<std::string>(flag, read, help)->type_name("N");
}

inline CLI::Option* add_amount(CLI::App& verb, const std::string& flag, double& target, double least,
                               double most, const std::string& help) {
  const auto read = [flag, &target, least, most](const double& amount) {
    require(amount >= least && amount <= most,
            fmt::format("{}: expected a number from {} to {}", flag, least, most));
    target = amount;
  };
  return verb.add_option_function<double>(flag, read, help);
}

inline CLI::Option* add_text(CLI::App& verb, const std::string& flag, std::optional<std::string>& target,
                             const std::string& help) {
  return verb.add_option_function<std::string>(
      flag, [&target](const std::string& text) { target = text; }, help);
}

// In any case.
template <class Choice, class Target>
CLI::Option* add_choice(CLI::App& verb, const std::string& flag, Target& target,
                        const std::map<std::string, Choice>& choices, const std::string& help) {
  const auto read = [&target, choices](const std::string& name) { target = choices.at(lower_case(name)); };
  return verb.add_option_function<std::string>(flag, read, help)
      ->check(CLI::IsMember(choices, CLI::ignore_case));
}

// For a verb that has a text of its own for people.
inline void note_json(CLI::App& verb, bool& json) {
  verb.get_option("--json")->each([&json](const std::string&) { json = true; });
}

inline CLI::Option* add_seed(CLI::App& verb, std::uint64_t& seed) {
  return add_count<std::uint64_t>(verb, "--seed", seed, 0, std::numeric_limits<std::uint64_t>::max(),
                                  "Decides every random draw [1]");
}

inline void add_speed(CLI::App& verb, double& speed) {
  add_amount(verb, "--speed", speed, 0.1, 1000, "Game seconds to a real one [1]")->type_name("X");
}

inline void add_log_level(CLI::App& verb, server::LogLevel& level) {
  static const std::map<std::string, server::LogLevel> levels{{"debug", server::LogLevel::debug},
                                                              {"info", server::LogLevel::info},
                                                              {"warning", server::LogLevel::warning},
                                                              {"error", server::LogLevel::error}};
  add_choice(verb, "--log-level", level, levels, "The least that the server logs")->type_name("LEVEL");
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread exists yet.
inline std::string default_data_dir() {
  if (const char* base = std::getenv("XDG_DATA_HOME"); base != nullptr && *base == '/')
    return base + std::string("/muster");
  if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
    return home + std::string("/.local/share/muster");
  return "";
}
// NOLINTEND(concurrency-mt-unsafe)

inline void add_data_dir(CLI::App& verb, std::string& directory, const std::string& holds) {
  directory = default_data_dir();
  verb.add_option("--data-dir", directory, holds + " [~/.local/share/muster]")
      ->type_name("DIR")
      ->required(directory.empty())
      ->check([](const std::string& text) { return text.empty() ? "the directory's name is empty" : ""; });
}

inline void add_brains_dir(CLI::App& verb, std::string& directory) {
  directory = default_data_dir();
  verb.add_option("--data-dir", directory, "Has installed brains, in brains/ [~/.local/share/muster]")
      ->type_name("DIR");
}

inline std::vector<CLI::Option*> add_mission_options(CLI::App& verb, MatchFlags& match) {
  const auto add = [&](const std::string& flag, const std::string& prefix, const std::string& help) {
    const auto read = [&match, flag, prefix](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        require(equals != std::string::npos,
                fmt::format("{}: expected NAME=VALUE, found '{}'", flag, printable(text)));
        match.options.emplace_back(prefix + text.substr(0, equals), text.substr(equals + 1));
      }
    };
    return verb.add_option_function<std::vector<std::string>>(flag, read, help)
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
  };
  return {add("--option", "", "A mission's difficulty, terrain, time, ammunition, power or invulnerable"),
          add("--counter", "counter.", "Begin a mission with this counter set")};
}

// A flag that names a module must be added first: flags are read in that order.
inline CLI::Option* add_seats(CLI::App& verb, MatchFlags& match, PeerSeats peer_seats,
                              const std::string& help) {
  const auto read_seats = [&match, peer_seats](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto seat = match.module.file ? parse_module_seat(text) : parse_seat(text, peer_seats);
      require(seat, "--seat");
      match.seats.push_back(*seat);
    }
    require(match.module.file ||
                ((texts.size() >= 2 || !match.mission.empty()) && texts.size() <= protocol::max_seats),
            "--seat: give it 2 to 32 times, or not at all");
  };
  return verb.add_option_function<std::vector<std::string>>("--seat", read_seats, help)
      ->allow_extra_args(false)
      ->type_name("PLAYER");
}

inline std::vector<CLI::Option*> add_match_flags(CLI::App& verb, MatchFlags& match, PeerSeats peer_seats) {
  match.data_dir = default_data_dir();
  const std::string players = fmt::format(
      "Once for each seat: human, {0}builtin[:LEVEL] or {0}brain:ID-OR-PATH[:LEVEL], then optionally ,team=N "
      ",start=N ,colour=N and a brain's ,OPTION=VALUE",
      peer_seats == PeerSeats::allowed ? "[peer:]" : "");
  CLI::Option* const mission =
      verb.add_option("--mission", match.mission, "A mission, for 1 to 4 seats on one team")
          ->type_name("NAME");
  for (CLI::Option* option : add_mission_options(verb, match)) option->needs(mission);
  return {
      mission,
      verb.add_option("--map", match.map, "The map [duel]")->type_name("NAME")->excludes(mission),
      verb.add_option("--rules", match.rules, "The ruleset [standard]")->type_name("NAME")->excludes(mission),
      add_seed(verb, match.seed),
      add_seats(verb, match, peer_seats, players),
  };
}

inline CLI::Option* add_watcher_delay(CLI::App& verb, std::uint32_t& seconds, const std::string& help) {
  return add_count<std::uint32_t>(verb, "--watcher-delay", seconds, 0, protocol::max_watcher_delay_s, help)
      ->type_name("SECONDS");
}

// Those that mean nothing without a network.
inline std::vector<CLI::Option*> add_room_flags(CLI::App& verb, MatchFlags& match) {
  return {verb.add_flag("--enforce-fog", match.enforce_fog, "Send players only what their team can see"),
          add_watcher_delay(verb, match.watcher_delay_s, "Keep watchers behind [0; at least 120 under fog]")};
}

inline void add_feed(CLI::App& verb, muster_feed& feed, const std::string& help) {
  static const std::map<std::string, muster_feed> feeds{{"lockstep", MUSTER_FEED_LOCKSTEP},
                                                        {"records", MUSTER_FEED_RECORDS}};
  add_choice(verb, "--feed", feed, feeds, help)->type_name("FEED");
}

inline CLI::Option* add_page_dir(CLI::App& verb, std::optional<std::string>& directory) {
  return add_text(verb, "--page-dir", directory, "Serve this build of the page")->type_name("DIR");
}

inline std::vector<CLI::Option*> add_own_page(CLI::App& verb, const std::string& port_flag, PageFlags& page) {
  return {add_count<std::uint16_t>(verb, port_flag, page.port, 0, 65535,
                                   "The page's port, on loopback [a free one]"),
          add_page_dir(verb, page.page_dir),
          verb.add_flag("--no-open", page.no_open, "Only print the page's address")};
}

inline CLI::Option* add_picture_size(CLI::App& verb, const std::string& flag, std::uint32_t& size) {
  return add_count(verb, flag, size, frontline::min_picture_size, frontline::max_picture_size,
                   "Pixels along the longer side [1024]");
}

inline bool has_human_seat(const MatchFlags& match) {
  return std::ranges::count(match.seats, protocol::human_player, &SeatFlag::player) > 0;
}

inline void require_no_human(const MatchFlags& match) {
  require(!has_human_seat(match), "--seat: nobody could fill a human seat here; use 'muster join --create'");
}

}  // namespace muster::cli::flags
