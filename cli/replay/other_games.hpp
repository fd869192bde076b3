#pragma once

#include <memory>
#include <string>

#include "cli/replay/options.hpp"
#include "cli/replay/summary.hpp"
#include "cli/replay/table_writer.hpp"
#include "protocol/game.hpp"

// What the replay verbs can do with a relayed game's file, or a module's.
namespace muster::cli {

bool is_of_other_game(const replay::Reader& reader);
// A replay never names code to load: only the user does.
Result<std::unique_ptr<protocol::Game>> load_module_for(const replay::Reader& reader,
                                                        const std::string& file);
// The match as it stood at the tick, with its terms. The summary is of the whole file.
Result<Report> describe_other_game(replay::Reader& reader, const ReplaySummary& summary, Tick tick);
Result<Report> verify_relayed(replay::Reader& reader, const ReplayVerifyOptions& options);

Result<> check_table_of_other_game(const replay::Reader& reader, ExportTable table);
// The orders with their payloads as they are, or the checksums of any game.
Result<> write_plain_table(ExportTable table, replay::Reader& reader, Tick last_tick, TableWriter& out);

}  // namespace muster::cli
