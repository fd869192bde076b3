#include "cli/terminal.hpp"
#include "cli/verbs.hpp"
#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "replay/verify.hpp"

namespace muster::cli {
namespace {

// Returns the number of orders passed.
Result<std::uint64_t> read_to_end(replay::Reader& reader) {
  std::uint64_t orders = 0;
  for (;;) {
    const auto frame = reader.next_frame();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr) return orders;
    orders += static_cast<std::uint64_t>((*frame)->orders_size());
  }
}

}  // namespace

Result<Report> run(const ReplayInfoOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  const auto orders = read_to_end(*reader);
  const v1::ReplayHeader& header = reader->header();

  Report report;
  report.add_position(reader->tick(), reader->checksum());
  report.facts["complete"] = reader->ending().has_value();
  report.add_ending(reader->ending());
  report.add_match(header.launch().settings(), reader->ending().value_or(v1::Ending{}).standing());
  report.facts["orders"] = orders ? Json(*orders) : Json();
  report.facts["game"] = header.launch().game();
  report.facts["rules_version"] = header.launch().rules_version();
  report.facts["room"] = header.room().empty() ? Json() : Json(header.room());
  report.facts["started_at"] = utc_text(header.started_at(), "%Y-%m-%dT%H:%M:%SZ");
  report.facts["recorder"] = header.recorder();
  if (!orders) report.failure = orders.error();
  return report;
}

Result<Report> run(const ReplayVerifyOptions& options) {
  auto reader = replay::Reader::open(options.file);
  if (!reader) return pass_on(reader);
  ProgressLine progress;
  const auto verified = replay::verify(*reader, frontline::Frontline{}, options.to_tick, [&](Tick tick) {
    if (progress.due()) progress.show(tick);
  });
  if (!verified) return pass_on(verified);

  Report report;
  if (!verified->agrees) {
    report.failure = Error{
        fmt::format("{} does not verify: at tick {} it records {}, but the simulation gives {}", options.file,
                    verified->tick, to_hex(reader->checksum()), to_hex(verified->checksum))};
  }
  // Only to learn whether it is complete. Damage past the tick asked for fails nothing.
  const bool whole = read_to_end(*reader).has_value();
  report.add_position(verified->tick, verified->checksum);
  report.facts["verified"] = verified->agrees;
  report.facts["complete"] = whole && reader->ending().has_value();
  report.facts["first_desync_tick"] = verified->agrees ? Json() : Json(verified->tick);
  report.add_match(reader->header().launch().settings(), verified->standing);
  return report;
}

}  // namespace muster::cli
