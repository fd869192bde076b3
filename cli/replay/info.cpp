#include <filesystem>
#include <system_error>

#include "cli/replay/options.hpp"
#include "cli/replay/other_games.hpp"
#include "cli/replay/summary.hpp"
#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "replay/simulated_player.hpp"
#include "replay/track_player.hpp"

namespace muster::cli {
namespace {

struct Moment {
  Checksum checksum;
  v1::Standing standing;
  // Of the track's last update, which may be a few ticks earlier.
  Tick view_tick;
  Checksum view_checksum;
  bool simulated;
  Duration seek_time;
};

Result<Moment> seek(replay::Reader& reader, const protocol::Game& game, Tick tick) {
  auto track = replay::TrackPlayer::open(reader, game);
  if (!track) return pass_on(track);
  // It fails under other rules, and then the track has to do.
  auto simulation = replay::SimulatedPlayer::open(reader, game);

  const Instant begun = read_clock();
  if (const auto reached = simulation ? simulation->seek(tick) : Result<>{}; !reached)
    return pass_on(reached);
  if (const auto reached = track->seek(tick); !reached) return pass_on(reached);
  return Moment{
      .checksum = reader.checksum(),
      .standing = simulation ? simulation->state().simulation().standing() : track->view().standing(),
      .view_tick = track->tick(),
      .view_checksum = track->view().checksum(),
      .simulated = simulation.has_value(),
      .seek_time = read_clock() - begun};
}

// A replay that was cut short or closed has no standing in its ending, but its track shows one.
v1::Standing last_standing(replay::Reader& reader, const protocol::Game& game, const ReplaySummary& summary) {
  if (summary.ending && summary.ending->has_standing()) return summary.ending->standing();
  auto track = replay::TrackPlayer::open(reader, game);
  if (!track || !track->seek(summary.last_tick)) return {};
  return with_stops(track->view().standing(), summary, summary.last_tick);
}

Json size_of(const std::string& file) {
  std::error_code error;
  const auto bytes = std::filesystem::file_size(file, error);
  return error ? Json() : Json(bytes);
}

}  // namespace

Result<Report> run(const ReplayInfoOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  const ReplaySummary summary = read_to_end(*reader);
  const v1::MatchSettings& settings = reader->header().launch().settings();
  const frontline::Frontline game;

  Report report{.failure = summary.damage};
  if (is_of_other_game(*reader)) {
    const auto match = describe_other_game(*reader, summary, options.at_tick.value_or(summary.last_tick));
    if (!match) return pass_on(match);
    report.facts = match->facts;
    if (options.at_tick) report.facts["last_tick"] = summary.last_tick;
    report.facts["saves"] = summary.damage ? Json() : Json(summary.saves);
  } else if (options.at_tick) {
    const auto moment = seek(*reader, game, *options.at_tick);
    if (!moment) return pass_on(moment);
    report.add_position(*options.at_tick, moment->checksum);
    report.facts["view_tick"] = moment->view_tick;
    report.facts["view_checksum"] = to_hex(moment->view_checksum);
    report.facts["seek_by"] = moment->simulated ? "simulation" : "track";
    report.facts["seek_ms"] = static_cast<double>(moment->seek_time.count()) / 1000;
    report.add_match(settings, with_stops(moment->standing, summary, *options.at_tick));
    report.facts["last_tick"] = summary.last_tick;
  } else {
    report.add_position(summary.last_tick, summary.checksum);
    report.add_match(settings, last_standing(*reader, game, summary));
  }
  report.facts["complete"] = summary.ending.has_value();
  report.add_ending(summary.ending);
  report.facts["orders"] = summary.damage ? Json() : Json(summary.orders);
  report.facts["checkpoints"] = summary.damage ? Json() : Json(summary.checkpoints);
  report.facts["bytes"] = size_of(options.file);
  add_origin(report, reader->header());
  return report;
}

}  // namespace muster::cli
