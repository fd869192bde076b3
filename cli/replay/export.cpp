#include <cstdio>
#include <filesystem>
#include <vector>

#include "cli/replay/options.hpp"
#include "cli/replay/other_games.hpp"
#include "cli/replay/summary.hpp"
#include "cli/replay/tables.hpp"
#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "replay/seat_logs.hpp"
#include "replay/track_player.hpp"

namespace muster::cli {
namespace {

// Null for standard output.
Result<File> open_output(const ReplayExportOptions& options) {
  if (!options.output) return File();
  return write_output(*options.output, export_kind(options.chosen_format()), "").and_then([&] {
    return open_file(*options.output, "wb");
  });
}

// The match as it stood at the tick.
Result<Report> describe_match(replay::Reader& reader, const protocol::Game& game, Tick tick,
                              const ReplaySummary& summary) {
  if (is_of_other_game(reader)) {
    auto match = describe_other_game(reader, summary, tick);
    if (match) add_origin(*match, reader.header());
    return match;
  }
  auto track = replay::TrackPlayer::open(reader, game);
  if (!track) return pass_on(track);
  if (const auto reached = track->seek(tick); !reached) return pass_on(reached);
  Report match;
  match.add_position(tick, reader.checksum());
  match.add_match(reader.header().launch().settings(), with_stops(track->view().standing(), summary, tick));
  add_origin(match, reader.header());
  return match;
}

std::vector<ExportTable> chosen_tables(const ReplayExportOptions& options, const v1::Launch& launch) {
  if (options.table) return {*options.table};
  if (!launch.settings().game().empty()) return {ExportTable::orders, ExportTable::checksums};
  std::vector tables{ExportTable::orders, ExportTable::events, ExportTable::statistics};
  if (replay::has_seat_logs(launch.settings())) tables.push_back(ExportTable::log);
  return tables;
}

}  // namespace

ExportFormat ReplayExportOptions::chosen_format() const {
  const bool named_csv = output && lower_case(std::filesystem::path(*output).extension().string()) == ".csv";
  return format.value_or(named_csv ? ExportFormat::csv : ExportFormat::json);
}

Result<Report> run(const ReplayExportOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  if (options.table && is_of_other_game(*reader)) {
    if (const auto known = check_table_of_other_game(*reader, *options.table); !known) return pass_on(known);
  }
  const frontline::Frontline game;
  // Settled first, so that the tables of a file that is still growing all end at one tick.
  const ReplaySummary summary = read_to_end(*reader);
  const Tick last_tick = options.at_tick.value_or(summary.last_tick);
  auto match = describe_match(*reader, game, last_tick, summary);
  if (!match) return match;
  match->facts["complete"] = summary.ending.has_value();
  match->add_ending(summary.ending);

  const auto file = open_output(options);
  if (!file) return pass_on(file);
  TableWriter out(*file ? file->get() : stdout, options.chosen_format(), match->facts);
  Report report{.failure = options.at_tick ? std::nullopt : summary.damage};
  for (const ExportTable table : chosen_tables(options, reader->header().launch())) {
    if (const auto read = write_table(table, *reader, game, last_tick, out); !read)
      report.failure = read.error();
  }
  if (const auto written = out.finish(); !written) {
    return fail("cannot write {}: {}", printable(options.output.value_or("to standard output")),
                written.error().message);
  }

  // People who send the export to standard output want nothing else there.
  Json& facts = options.output ? report.facts : report.details;
  for (const char* key : {"ticks", "checksum", "winner", "complete"}) facts[key] = match->facts[key];
  facts["rows"] = out.row_counts();
  facts["output"] = value_or_null(options.output);
  return report;
}

}  // namespace muster::cli
