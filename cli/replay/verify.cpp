#include "replay/verify.hpp"

#include "cli/replay/options.hpp"
#include "cli/replay/other_games.hpp"
#include "cli/replay/summary.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

Result<std::unique_ptr<protocol::Game>> game_to_verify_with(const replay::Reader& reader,
                                                            const std::optional<std::string>& module_file) {
  if (module_file) return load_module_for(reader, *module_file);
  if (!is_of_other_game(reader)) return std::make_unique<frontline::Frontline>();
  return fail("{} is a replay of {}; give that game's module with --module", reader.name(),
              printable(reader.header().launch().game(), 80));
}

}  // namespace

Result<Report> run(const ReplayVerifyOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  if (protocol::is_relayed(reader->header().launch())) return verify_relayed(*reader, options);
  const auto game = game_to_verify_with(*reader, options.module);
  if (!game) return pass_on(game);
  ProgressLine progress;
  const auto verified = replay::verify(*reader, **game, {options.from_tick, options.to_tick}, [&](Tick tick) {
    if (progress.due()) progress.show(tick);
  });
  if (!verified) return pass_on(verified);

  Report report;
  if (!verified->agrees)
    report.failure = Error{fmt::format("{} does not verify: {}", reader->name(), verified->disagreement)};
  report.add_position(verified->tick, verified->checksum);
  report.facts["from_tick"] = verified->first_tick;
  report.facts["verified"] = verified->agrees;
  // Damage past the tick asked for fails nothing.
  report.facts["complete"] = read_to_end(*reader).ending.has_value();
  report.facts["first_desync_tick"] = verified->agrees ? Json() : Json(verified->tick);
  report.add_match(reader->header().launch().settings(), verified->standing);
  return report;
}

}  // namespace muster::cli
