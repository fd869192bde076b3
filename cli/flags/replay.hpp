#pragma once

#include "cli/flags/readers.hpp"
#include "cli/replay/options.hpp"

namespace muster::cli::flags {

inline void add_replay_watch(Verbs& verbs, CLI::App& replay) {
  auto& watching = verbs.keep<ReplayWatchOptions>();
  CLI::App& verb = verbs.add(replay, "watch", "Play a replay in the browser, until stopped", watching);
  verb.add_option("file", watching.file, "The replay")->required()->type_name("FILE");
  add_own_page(verb, "--port", watching.page);
}

inline void add_replay_export(Verbs& verbs, CLI::App& replay) {
  auto& exporting = verbs.keep<ReplayExportOptions>();
  CLI::App& verb = verbs.add(replay, "export", "Write a replay's tables as JSON or CSV", exporting, [&] {
    require(exporting.table || exporting.chosen_format() != ExportFormat::csv,
            "CSV holds one table; add --table orders, events, statistics, units or log");
  });
  verb.add_option("file", exporting.file, "The replay")->required()->type_name("FILE");
  add_choice<ExportTable>(verb, "--table", exporting.table,
                          {{"orders", ExportTable::orders},
                           {"events", ExportTable::events},
                           {"statistics", ExportTable::statistics},
                           {"units", ExportTable::units},
                           {"checksums", ExportTable::checksums},
                           {"log", ExportTable::log}},
                          "Only this table [orders, events, statistics, and a brain's log]")
      ->type_name("NAME");
  add_choice<ExportFormat>(verb, "--format", exporting.format,
                           {{"json", ExportFormat::json}, {"csv", ExportFormat::csv}},
                           "The format [that of --output's extension, else json]")
      ->type_name("NAME");
  add_text(verb, "--output", exporting.output, "Write here [standard output]")->type_name("FILE");
  add_count<Tick>(verb, "--at-tick", exporting.at_tick, 0, max_ticks,
                  "The match as it stood at this tick [the last]");
}

inline void add_replay(Verbs& verbs) {
  auto& describing = verbs.keep<ReplayInfoOptions>();
  auto& verifying = verbs.keep<ReplayVerifyOptions>();
  auto& comparing = verbs.keep<ReplayDiffOptions>();
  CLI::App& replay = verbs.add_family("replay", "Read replays");
  CLI::App& info = verbs.add(replay, "info", "Describe a replay, or one moment of it", describing);
  info.add_option("file", describing.file, "The replay")->required()->type_name("FILE");
  add_count<Tick>(info, "--at-tick", describing.at_tick, 0, max_ticks, "Seek to this tick");

  CLI::App& verify =
      verbs.add(replay, "verify", "Simulate a replay again and check every tick", verifying, [&] {
        require(verifying.from_tick <= verifying.to_tick.value_or(max_ticks),
                "--from-tick is after --to-tick");
      });
  verify.add_option("file", verifying.file, "The replay")->required()->type_name("FILE");
  add_count<Tick>(verify, "--from-tick", verifying.from_tick, 0, max_ticks,
                  "Begin at the checkpoint before this tick");
  add_count<Tick>(verify, "--to-tick", verifying.to_tick, 0, max_ticks, "Stop at this tick");
  add_text(verify, "--module", verifying.module, "The module of its game, if that is not Frontline")
      ->type_name("FILE");

  CLI::App& diff = verbs.add(replay, "diff", "Print a desync report, or compare two replays", comparing);
  diff.add_option("file", comparing.file, "A desync report, or a replay")->required()->type_name("FILE");
  CLI::Option* const other =
      add_text(diff, "other", comparing.other_file, "The replay to compare it with")->type_name("FILE");
  add_text(diff, "--module", comparing.module, "The module of their game, if that is not Frontline")
      ->type_name("FILE")
      ->needs(other);
  add_replay_watch(verbs, replay);
  add_replay_export(verbs, replay);
}

}  // namespace muster::cli::flags
