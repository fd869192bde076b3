#include "cli/replay_options.hpp"
#include "cli/replay_other_games.hpp"
#include "cli/replay_summary.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "protocol/terms.hpp"
#include "replay/verify.hpp"

namespace muster::cli {

Result<Report> run(const ReplayVerifyOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  if (protocol::is_relayed(reader->header().launch())) return verify_relayed(*reader, options);
  ProgressLine progress;
  const auto verified =
      replay::verify(*reader, frontline::Frontline{}, {options.from_tick, options.to_tick}, [&](Tick tick) {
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
