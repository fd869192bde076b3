#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>
#include <span>

#include <CLI/CLI.hpp>

#include "bench/battle_scene.hpp"
#include "cli/match_flags.hpp"
#include "cli/options.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/picture/painter.hpp"
#include "protocol/enet/address.hpp"
#include "protocol/identity.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

constexpr Tick max_ticks = 1'000'000'000;
constexpr std::uint32_t max_watchers = 200;

void require(bool holds, const std::string& otherwise) {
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

CLI::Option* add_amount(CLI::App& verb, const std::string& flag, double& target, double least, double most,
                        const std::string& help) {
  const auto read = [flag, &target, least, most](const double& amount) {
    require(amount >= least && amount <= most,
            fmt::format("{}: expected a number from {} to {}", flag, least, most));
    target = amount;
  };
  return verb.add_option_function<double>(flag, read, help);
}

CLI::Option* add_text(CLI::App& verb, const std::string& flag, std::optional<std::string>& target,
                      const std::string& help) {
  return verb.add_option_function<std::string>(
      flag, [&target](const std::string& text) { target = text; }, help);
}

template <class Choice>
void add_choice(CLI::App& verb, const std::string& flag, std::optional<Choice>& target,
                const std::map<std::string, Choice>& choices, const std::string& help) {
  verb.add_option_function<std::string>(
          flag, [&target, choices](const std::string& name) { target = choices.at(name); }, help)
      ->check(CLI::IsMember(choices))
      ->type_name("NAME");
}

CLI::Option* add_seed(CLI::App& verb, std::uint64_t& seed) {
  return add_count<std::uint64_t>(verb, "--seed", seed, 0, std::numeric_limits<std::uint64_t>::max(),
                                  "Decides every random draw [1]");
}

void add_speed(CLI::App& verb, double& speed) {
  add_amount(verb, "--speed", speed, 0.1, 1000, "Game seconds to a real one [1]")->type_name("X");
}

void add_log_level(CLI::App& verb, server::LogLevel& level) {
  static const std::map<std::string, server::LogLevel> levels{{"debug", server::LogLevel::debug},
                                                              {"info", server::LogLevel::info},
                                                              {"warning", server::LogLevel::warning},
                                                              {"error", server::LogLevel::error}};
  verb.add_option_function<std::string>(
          "--log-level", [&level](const std::string& name) { level = levels.at(lower_case(name)); },
          "The least that the server logs")
      ->check(CLI::IsMember(levels, CLI::ignore_case))
      ->type_name("LEVEL");
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread exists yet.
std::string default_data_dir() {
  if (const char* base = std::getenv("XDG_DATA_HOME"); base != nullptr && *base == '/')
    return base + std::string("/muster");
  if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
    return home + std::string("/.local/share/muster");
  return "";
}
// NOLINTEND(concurrency-mt-unsafe)

void add_data_dir(CLI::App& verb, std::string& directory, const std::string& holds) {
  directory = default_data_dir();
  verb.add_option("--data-dir", directory, holds + " [~/.local/share/muster]")
      ->type_name("DIR")
      ->required(directory.empty())
      ->check([](const std::string& text) { return text.empty() ? "the directory's name is empty" : ""; });
}

std::vector<CLI::Option*> add_match_flags(CLI::App& verb, MatchFlags& match, PeerSeats peer_seats) {
  const auto read_seats = [&match, peer_seats](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto seat = parse_seat(text, peer_seats);
      require(seat, "--seat");
      match.seats.push_back(*seat);
    }
    require(texts.size() >= 2 && texts.size() <= protocol::max_seats,
            "--seat: give it 2 to 32 times, or not at all");
  };
  const std::string players = peer_seats == PeerSeats::allowed ? "[peer:]builtin" : "builtin";
  return {
      verb.add_option("--map", match.map, "The map [duel]")->type_name("NAME"),
      verb.add_option("--rules", match.rules, "The ruleset [standard]")->type_name("NAME"),
      add_seed(verb, match.seed),
      verb.add_option_function<std::vector<std::string>>(
              "--seat", read_seats,
              "Once for each seat: human or " + players +
                  "[:easy|medium|hard], then optionally ,team=N ,start=N")
          ->allow_extra_args(false)
          ->type_name("PLAYER"),
  };
}

CLI::Option* add_watcher_delay(CLI::App& verb, std::uint32_t& seconds, const std::string& help) {
  return add_count<std::uint32_t>(verb, "--watcher-delay", seconds, 0, protocol::max_watcher_delay_s, help)
      ->type_name("SECONDS");
}

// Those that mean nothing without a network.
std::vector<CLI::Option*> add_room_flags(CLI::App& verb, MatchFlags& match) {
  return {verb.add_flag("--enforce-fog", match.enforce_fog, "Send players only what their team can see"),
          add_watcher_delay(verb, match.watcher_delay_s, "Keep watchers behind [0; at least 120 under fog]")};
}

void add_feed(CLI::App& verb, muster_feed& feed, const std::string& help) {
  static const std::map<std::string, muster_feed> feeds{{"lockstep", MUSTER_FEED_LOCKSTEP},
                                                        {"records", MUSTER_FEED_RECORDS}};
  verb.add_option_function<std::string>(
          "--feed", [&feed](const std::string& name) { feed = feeds.at(lower_case(name)); }, help)
      ->check(CLI::IsMember(feeds, CLI::ignore_case))
      ->type_name("FEED");
}

void add_view(CLI::App& verb, JoinOptions& join) {
  const auto read = [&join](const std::string& text) {
    const auto team = parse_number<std::uint16_t>(text);
    require(team || lower_case(text) == "all",
            fmt::format("--view: expected 'all' or a team's number, found '{}'", printable(text)));
    join.view = team ? MUSTER_VIEW_TEAM : MUSTER_VIEW_EVERYTHING;
    join.view_team = team.value_or(0);
  };
  verb.add_option_function<std::string>("--view", read, "Whose records: all, or a team [your team's, or all]")
      ->type_name("all|TEAM");
}

void add_local_match(CLI::App& verb, MatchOptions& options, PeerSeats peer_seats) {
  add_match_flags(verb, options.match, peer_seats);
  add_count<Tick>(verb, "--ticks", options.ticks, 1, max_ticks, "End the match at this tick");
  add_text(verb, "--record", options.record, "Write the replay here")->type_name("FILE");
  verb.footer("--map and --rules also take the path of a .yaml file.");
}

CLI::Option* add_picture_size(CLI::App& verb, const std::string& flag, std::uint32_t& size) {
  return add_count(verb, flag, size, frontline::min_picture_size, frontline::max_picture_size,
                   "Pixels along the longer side [1024]");
}

void add_pictures(CLI::App& verb, PictureFlags& pictures) {
  CLI::Option* const directory =
      add_text(verb, "--pictures", pictures.directory, "Draw the match into PNG files here")
          ->type_name("DIR");
  add_count<Tick>(verb, "--picture-every", pictures.every, 1, max_ticks, "Ticks between pictures [1800]")
      ->needs(directory);
  add_picture_size(verb, "--picture-size", pictures.size)->needs(directory);
}

void add_recipe(CLI::App& verb, frontline::MapRecipe& recipe) {
  static const std::map<std::string, frontline::Water> waters{
      {"none", frontline::Water::none}, {"lakes", frontline::Water::lakes}, {"sea", frontline::Water::sea}};
  add_count<std::uint32_t>(verb, "--seats", recipe.seats, 2, protocol::max_seats, "How many starts [2]");
  add_seed(verb, recipe.seed);
  add_count<std::uint32_t>(verb, "--sectors", recipe.sectors, 1, sim::max_map_sectors,
                           "The length of a side [to suit the seats]");
  verb.add_option_function<std::string>(
          "--water", [&recipe](const std::string& name) { recipe.water = waters.at(lower_case(name)); },
          "With sea, the map is an island [lakes]")
      ->check(CLI::IsMember(waters, CLI::ignore_case))
      ->type_name("KIND");
}

bool has_human_seat(const MatchFlags& match) {
  return std::ranges::count(match.seats, protocol::human_player, &SeatFlag::player) > 0;
}

void require_no_human(const MatchFlags& match) {
  require(!has_human_seat(match), "--seat: nobody could fill a human seat here; use 'muster join --create'");
}

class Parser {
 public:
  explicit Parser(std::string program) {
    serve_.program = std::move(program);
    app_.set_version_flag("--version", "muster " MUSTER_VERSION);
    app_.get_formatter()->column_width(28);
    add_serve();
    add_join();
    add_match();
    add_loopback();
    add_replay();
    add_content();
    add_map();
    add_bench();
  }

  Request parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
      return request_;
    } catch (const CLI::CallForVersion& version) {
      return ShowText{version.what() + std::string("\n")};
    } catch (const CLI::CallForHelp&) {
      return ShowText{app_.help()};
    } catch (const CLI::ParseError& error) {
      return WrongUsage{printable(error.what())};
    }
  }

 private:
  template <class Options>
  CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& help, Options& options,
                     std::function<void()> check = {}) {
    CLI::App& verb = *parent.add_subcommand(name, help);
    parent.require_subcommand(0, 1);
    verb.add_flag("--json")->description("End standard output with the result as one JSON object");
    verb.callback([this, &options, check = std::move(check)] {
      if (check) check();
      request_ = options;
    });
    return verb;
  }

  void add_serve() {
    CLI::App& verb = add_verb(app_, "serve", "Host matches until stopped", serve_, [this] {
      for (const std::string& key : serve_.casters) require(protocol::Fingerprint::parse(key), "--caster");
    });
    add_data_dir(verb, serve_.data_dir, "Holds the server's key, replays and content");
    verb.add_option("--bind", serve_.bind, "The IPv4 address to listen on [0.0.0.0]")->type_name("ADDR");
    add_count<std::uint16_t>(verb, "--port", serve_.port, 0, 65535,
                             "The UDP port; 0 picks a free one [27420]");
    verb.add_flag("--demo", serve_.demo, "Keep a computer-only match running in the room 'demo'");
    add_speed(verb, serve_.speed);
    add_watcher_delay(verb, serve_.watcher_delay_s,
                      "Keep every room's watchers at least this far behind [0]");
    verb.add_option("--caster", serve_.casters, "The fingerprint of a key that watches without delay")
        ->allow_extra_args(false)
        ->type_name("HEX");
    add_count<std::uint32_t>(verb, "--stand-in-after", serve_.stand_in_after_s, 0, 86'400,
                             "Until a computer holds an absent player's seat; 0 is never [30]")
        ->type_name("SECONDS");
    add_count<std::uint32_t>(verb, "--keep-replays-days", serve_.keep_replays_days, 0, 36'500,
                             "Remove older replays; 0 keeps them for ever [0]");
    add_count<std::uint32_t>(verb, "--keep-replays-mb", serve_.keep_replays_mb, 0, 1'000'000'000,
                             "Remove the oldest replays past this size; 0 is no limit [10000]");
    add_log_level(verb, serve_.log_level);
  }

  void add_join() {
    CLI::App& verb = add_verb(app_, "join", "Play or watch on a server", join_, [this] { check_join(); });
    verb.add_option("server", join_.server, "The server")->required()->type_name("HOST[:PORT]");
    add_data_dir(verb, join_.data_dir, "Holds your key and the keys of servers met");
    add_text(verb, "--server-key", join_.server_key, "The fingerprint that the server must have")
        ->type_name("HEX");
    verb.add_option("--name", join_.name, "Your name")->type_name("NAME");
    verb.add_option("--room", join_.room, "The room; without it the server picks one")->type_name("ROOM");
    CLI::Option* const create =
        verb.add_flag("--create", join_.create, "Make the room, and take its first human seat");
    for (CLI::Option* flag : add_match_flags(verb, join_.match, PeerSeats::refused)) flag->needs(create);
    for (CLI::Option* flag : add_room_flags(verb, join_.match)) flag->needs(create);
    CLI::Option* const watch = verb.add_flag("--watch", join_.watch, "Take no seat");
    add_feed(verb, join_.feed, "Simulate the match, or follow its records [lockstep]");
    add_view(verb, join_);
    verb.add_flag("--check-rounds", join_.check_rounds,
                  "Check the simulated rounds against the server's records");
    add_count<std::uint32_t>(verb, "--reconnect-for", join_.reconnect_s, 0, 86'400,
                             "How long to seek a lost server [120]")
        ->type_name("SECONDS");
    add_text(verb, "--ai", join_.ai, "Let a computer player give your orders")
        ->type_name("PLAYER")
        ->excludes(watch);
    add_count<Tick>(verb, "--ticks", join_.ticks, 1, max_ticks, "Leave after following this many ticks");
  }

  void check_join() {
    require(protocol::enet::parse_host_and_port(join_.server), "server");
    if (join_.server_key) require(protocol::Fingerprint::parse(*join_.server_key), "--server-key");
    if (!join_.name.empty()) require(check_name("name", join_.name), "--name");
    if (!join_.room.empty()) require(check_name("name", join_.room), "--room");
    const bool on_records = join_.feed == MUSTER_FEED_RECORDS;
    require(on_records || join_.view == MUSTER_VIEW_USUAL, "--view needs --feed records");
    require(!on_records || !join_.check_rounds, "--check-rounds needs --feed lockstep");
    if (!join_.ai) return;
    require(frontline::Frontline{}.check_computer(*join_.ai), "--ai");
    if (!join_.create) return;
    if (join_.match.seats.empty()) join_.match.seats = {{"human"}, {"builtin"}};
    require(has_human_seat(join_.match), "--ai needs a seat to play: add --seat human");
  }

  void add_match() {
    const auto check = [this] { require_no_human(match_.match); };
    CLI::App& verb =
        add_verb(app_, "match", "Play computers against each other, as fast as it can", match_, check);
    add_local_match(verb, match_, PeerSeats::refused);
    add_pictures(verb, match_.pictures);
  }

  void add_loopback() {
    const auto check = [this] {
      require(!loopback_.corrupt_at || loopback_.corrupt_at <= loopback_.ticks.value_or(max_ticks),
              "--corrupt-at: the match ends before that tick");
    };
    CLI::App& verb = add_verb(app_, "loopback", "Test a server and its clients over UDP on this machine",
                              loopback_, check);
    add_local_match(verb, loopback_, PeerSeats::allowed);
    add_room_flags(verb, loopback_.match);
    add_feed(verb, loopback_.feed, "What the players follow [lockstep]");
    add_speed(verb, loopback_.speed);
    add_count<std::uint32_t>(verb, "--watchers", loopback_.watchers, 0, max_watchers,
                             "Clients that only watch, on records and in lockstep by turns [0]");
    LinkFaults& faults = loopback_.faults;
    add_amount(verb, "--loss", faults.loss_percent, 0, 100, "Datagrams dropped, each way")
        ->type_name("PERCENT");
    add_amount(verb, "--delay", faults.delay_ms, 0, 2000, "Added each way")->type_name("MS");
    add_amount(verb, "--jitter", faults.jitter_ms, 0, 2000, "The delay varies by up to this much")
        ->type_name("MS");
    add_count<std::uint32_t>(verb, "--max-payload", faults.max_payload, 1, 65'507,
                             "Drop larger datagrams, as a VPN may")
        ->type_name("BYTES");
    add_count<Tick>(verb, "--corrupt-at", loopback_.corrupt_at, 1, max_ticks,
                    "Change the first client's state at this tick");
    add_text(verb, "--desync-dir", loopback_.desync_dir, "Save desync reports here")->type_name("DIR");
    add_log_level(verb, loopback_.log_level);
  }

  void add_replay() {
    CLI::App& replay = *app_.add_subcommand("replay", "Read replays");
    replay.preparse_callback([this](std::size_t) {
      request_ = WrongUsage{"replay needs one of: info, verify, watch, diff, export"};
    });
    CLI::App& info = add_verb(replay, "info", "Describe a replay, or one moment of it", info_);
    info.add_option("file", info_.file, "The replay")->required()->type_name("FILE");
    add_count<Tick>(info, "--at-tick", info_.at_tick, 0, max_ticks, "Seek to this tick");

    CLI::App& verify =
        add_verb(replay, "verify", "Simulate a replay again and check every tick", verify_, [this] {
          require(verify_.from_tick <= verify_.to_tick.value_or(max_ticks), "--from-tick is after --to-tick");
        });
    verify.add_option("file", verify_.file, "The replay")->required()->type_name("FILE");
    add_count<Tick>(verify, "--from-tick", verify_.from_tick, 0, max_ticks,
                    "Begin at the checkpoint before this tick");
    add_count<Tick>(verify, "--to-tick", verify_.to_tick, 0, max_ticks, "Stop at this tick");

    CLI::App& diff = add_verb(replay, "diff", "Print a desync report, or compare two replays", diff_);
    diff.add_option("file", diff_.file, "A desync report, or a replay")->required()->type_name("FILE");
    add_text(diff, "other", diff_.other_file, "The replay to compare it with")->type_name("FILE");
    add_replay_watch(replay);
    add_replay_export(replay);
  }

  void add_replay_watch(CLI::App& replay) {
    CLI::App& verb = add_verb(replay, "watch", "Play a replay in the browser, until stopped", watch_);
    verb.add_option("file", watch_.file, "The replay")->required()->type_name("FILE");
    add_count<std::uint16_t>(verb, "--port", watch_.port, 0, 65535, "The TCP port, on loopback [a free one]");
    add_text(verb, "--page-dir", watch_.page_dir, "Serve this build of the page")->type_name("DIR");
    verb.add_flag("--no-open", watch_.no_open, "Only print the address");
  }

  void add_replay_export(CLI::App& replay) {
    CLI::App& verb = add_verb(replay, "export", "Write a replay's tables as JSON or CSV", export_, [this] {
      require(export_.table || export_.chosen_format() != ExportFormat::csv,
              "CSV holds one table; add --table orders, events, statistics or units");
    });
    verb.add_option("file", export_.file, "The replay")->required()->type_name("FILE");
    add_choice<ExportTable>(verb, "--table", export_.table,
                            {{"orders", ExportTable::orders},
                             {"events", ExportTable::events},
                             {"statistics", ExportTable::statistics},
                             {"units", ExportTable::units}},
                            "Only this table [orders, events and statistics]");
    add_choice<ExportFormat>(verb, "--format", export_.format,
                             {{"json", ExportFormat::json}, {"csv", ExportFormat::csv}},
                             "The format [that of --output's extension, else json]");
    add_text(verb, "--output", export_.output, "Write here [standard output]")->type_name("FILE");
    add_count<Tick>(verb, "--at-tick", export_.at_tick, 0, max_ticks,
                    "The match as it stood at this tick [the last]");
  }

  void add_content() {
    CLI::App& content = *app_.add_subcommand("content", "Work with maps and rulesets");
    content.preparse_callback([this](std::size_t) { request_ = WrongUsage{"content needs one of: check"}; });
    CLI::App& check = add_verb(content, "check", "List every fault in maps and rulesets", check_);
    check.add_option("paths", check_.paths, "Files or folders [the built-in content]")->type_name("PATH");
    check.add_option("--rules", check_.rules, "The ruleset to hold maps against [standard]")
        ->type_name("NAME");
  }

  void add_map() {
    CLI::App& map = *app_.add_subcommand("map", "Make and draw maps");
    map.preparse_callback(
        [this](std::size_t) { request_ = WrongUsage{"map needs one of: generate, preview"}; });
    CLI::App& generate = add_verb(map, "generate", "Write a random, fair map", generate_, [this] {
      require(frontline::check_recipe(generate_.recipe), "--sectors");
    });
    add_recipe(generate, generate_.recipe);
    generate.add_option("--output", generate_.output, "The .yaml file")->required()->type_name("FILE");
    CLI::App& preview = add_verb(map, "preview", "Draw a map", preview_);
    preview.add_option("map", preview_.map, "A name or a .yaml file")->required()->type_name("MAP");
    preview.add_option("--rules", preview_.rules, "The ruleset [standard]")->type_name("NAME");
    preview.add_option("--output", preview_.output, "The .png file")->required()->type_name("FILE");
    add_picture_size(preview, "--size", preview_.size);
  }

  void add_bench() {
    CLI::App& bench = *app_.add_subcommand("bench", "Measure the simulation's speed");
    bench.preparse_callback(
        [this](std::size_t) { request_ = WrongUsage{"bench needs one of: battle, skirmish"}; });
    CLI::App& battle = add_verb(bench, "battle", "Two armies of tanks meet on a plain", battle_);
    add_count<std::uint32_t>(battle, "--units", battle_.units, 2, bench::max_battle_units,
                             "In both armies [4000]");
    add_count<std::uint32_t>(battle, "--seconds", battle_.seconds, 1, 3600, "Of game time [20]");
    add_seed(battle, battle_.seed);
    CLI::App& skirmish = add_verb(bench, "skirmish", "A whole match between computers", skirmish_,
                                  [this] { require_no_human(skirmish_.match); });
    add_match_flags(skirmish, skirmish_.match, PeerSeats::refused);
    add_count<Tick>(skirmish, "--ticks", skirmish_.ticks, 1, max_ticks, "End the match at this tick");
  }

  CLI::App app_{"Muster: a dedicated server for lockstep games", "muster"};
  Request request_ =
      WrongUsage{"a verb is needed: serve, join, match, loopback, replay, content, map or bench"};
  ServeOptions serve_;
  JoinOptions join_;
  MatchOptions match_;
  LoopbackOptions loopback_;
  ReplayInfoOptions info_;
  ReplayVerifyOptions verify_;
  ReplayWatchOptions watch_;
  ReplayDiffOptions diff_;
  ReplayExportOptions export_;
  ContentCheckOptions check_;
  MapGenerateOptions generate_;
  MapPreviewOptions preview_;
  BenchBattleOptions battle_;
  BenchSkirmishOptions skirmish_;
};

}  // namespace

Invocation parse_command_line(int argc, const char* const* argv) {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  // Looked for by hand, so that wrong usage is answered in JSON too.
  const bool json = std::ranges::count(arguments, std::string_view("--json")) > 0;
  return {Parser(arguments.front()).parse(argc, argv), json};
}

}  // namespace muster::cli
