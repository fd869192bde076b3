#include <algorithm>
#include <span>

#include "bench/battle_scene.hpp"
#include "cli/flag_readers.hpp"
#include "games/frontline/game.hpp"
#include "protocol/enet/address.hpp"
#include "protocol/identity.hpp"

namespace muster::cli {
namespace flags {
namespace {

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
                             "The UDP and TCP port; 0 picks a free one [27420]");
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
    add_served_page(verb, serve_);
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
    CLI::Option* const ui = verb.add_flag("--ui", join_.ui, "Play or watch in the browser");
    for (CLI::Option* flag : add_own_page(verb, "--ui-port", join_.page)) flag->needs(ui);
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
    const bool plays = join_.ai || (join_.ui && !join_.watch);
    if (join_.create && plays && join_.match.seats.empty()) join_.match.seats = {{"human"}, {"builtin"}};
    if (!join_.ai) return;
    require(frontline::Frontline{}.check_computer(*join_.ai), "--ai");
    if (!join_.create) return;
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
    add_own_page(verb, "--port", watch_.page);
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
}  // namespace flags

Invocation parse_command_line(int argc, const char* const* argv) {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  // Looked for by hand, so that wrong usage is answered in JSON too.
  const bool json = std::ranges::count(arguments, std::string_view("--json")) > 0;
  return {flags::Parser(arguments.front()).parse(argc, argv), json};
}

}  // namespace muster::cli
