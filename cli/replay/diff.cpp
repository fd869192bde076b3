#include "cli/replay/options.hpp"
#include "cli/replay/other_games.hpp"
#include "cli/replay/summary.hpp"
#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "replay/compare.hpp"
#include "replay/desync_report.hpp"

namespace muster::cli {
namespace {

Result<Report> describe_desync(const std::string& file) {
  if (replay::is_container(file, replay::replay_container))
    return fail("{} is a replay; name a second one to compare it with", printable(file));
  const auto desync = replay::read_desync_report(file);
  if (!desync) return pass_on(desync);

  Report report;
  report.facts["name"] = text_or_null(desync->name());
  report.facts["seat"] = desync->has_seat() ? Json(desync->seat()) : Json();
  report.facts["room"] = text_or_null(desync->room());
  report.facts["match_id"] = text_or_null(desync->match_id());
  report.facts["game"] = desync->launch().game();
  report.facts["rules_version"] = desync->launch().rules_version();
  report.facts["first_desync_tick"] = desync->first_bad_tick();
  report.facts["checksum_here"] = to_hex(Checksum{desync->server_checksum()});
  report.facts["checksum_there"] = to_hex(Checksum{desync->client_checksum()});
  const bool of_players = !desync->other_name().empty();
  report.facts["here"] = of_players ? desync->other_name() : "the server";
  report.facts["there"] = of_players ? desync->name() : "the client";
  if (of_players) report.facts["outvoted"] = !desync->undecided();
  report.facts["compared_tick"] = desync->compared_tick();
  report.facts["differences"] = Json::array();
  for (const std::string& line : desync->differences()) report.facts["differences"].push_back(line);
  return report;
}

std::string verdict(const replay::Comparison& comparison) {
  if (comparison.first_desync_tick) return fmt::format("from tick {}", *comparison.first_desync_tick);
  return comparison.frames.empty() ? "in their setup only" : "in how they end";
}

Result<Report> compare_replays(const std::string& file, const std::string& other_file,
                               const std::optional<std::string>& module_file) {
  auto here = replay::Reader::open(file);
  if (!here) return pass_on(here);
  auto there = replay::Reader::open(other_file);
  if (!there) return pass_on(there);
  Result<std::unique_ptr<protocol::Game>> game = std::make_unique<frontline::Frontline>();
  if (module_file) game = load_module_for(*here, *module_file);
  if (!game) return pass_on(game);
  const auto comparison = replay::compare(*here, *there, **game);
  if (!comparison) return pass_on(comparison);

  Report report;
  report.facts["same"] = comparison->same();
  report.facts["here"] = here->name();
  report.facts["there"] = there->name();
  report.facts["setup"] = comparison->setup;
  report.facts["first_desync_tick"] = value_or_null(comparison->first_desync_tick);
  report.facts["frames"] = comparison->frames;
  report.facts["compared_tick"] = value_or_null(comparison->compared_tick);
  report.facts["differences"] = comparison->fields.value_or(std::vector<std::string>());
  if (!comparison->fields) report.facts["differences_unknown"] = comparison->fields.error().message;
  if (!comparison->same()) report.failure = Error{"the replays differ " + verdict(*comparison)};
  return report;
}

}  // namespace

Result<Report> run(const ReplayDiffOptions& options) {
  return options.other_file ? compare_replays(options.file, *options.other_file, options.module)
                            : describe_desync(options.file);
}

}  // namespace muster::cli
