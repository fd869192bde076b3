#include "cli/replay/other_games.hpp"

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "cli/terminal.hpp"
#include "games/module/game.hpp"
#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "replay/relay_audit.hpp"
#include "replay/relay_verify.hpp"

namespace muster::cli {
namespace {

using FrameVisitor = std::function<bool(const v1::Frame&)>;

// Until the visitor returns false.
Result<> for_each_frame(replay::Reader& reader, const FrameVisitor& visit) {
  if (const auto rewound = reader.seek(0); !rewound) return pass_on(rewound);
  for (;;) {
    const auto frame = reader.next_frame();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr || !visit(**frame)) return {};
  }
}

// The checksums that the file has in this frame.
std::vector<v1::TickChecksum> checksums_in(const v1::Frame& frame, const replay::Reader& reader) {
  if (protocol::is_relayed(reader.header().launch())) return {frame.agreed().begin(), frame.agreed().end()};
  v1::TickChecksum own;
  own.set_tick(reader.tick());
  own.set_checksum(frame.checksum());
  return {own};
}

std::optional<v1::TickChecksum> checksum_up_to(replay::Reader& reader, const ReplaySummary& summary,
                                               Tick tick) {
  if (tick == summary.last_tick && summary.ending && summary.ending->standing().has_decided_at())
    return summary.ending->standing().decided_at();
  if (tick == summary.last_tick && protocol::is_relayed(reader.header().launch())) return summary.last_agreed;
  std::optional<v1::TickChecksum> found;
  // The summary tells of any damage.
  static_cast<void>(for_each_frame(reader, [&](const v1::Frame& frame) {
    for (const v1::TickChecksum& checksum : checksums_in(frame, reader)) {
      if (checksum.tick() > tick) return false;
      found = checksum;
    }
    return true;
  }));
  return found;
}

Json hex_or_null(BytesView bytes) {
  return text_or_null(to_hex(bytes));
}

void add_terms(Report& report, const v1::MatchSettings& settings) {
  const v1::GameTerms& terms = settings.terms();
  report.facts["seed"] = settings.seed();
  report.facts["seats"] = Json::array();
  for (const v1::SeatSettings& seat : settings.seats()) {
    report.facts["seats"].push_back({{"player", seat.player()},
                                     {"name", text_or_null(seat.name())},
                                     {"team", seat.team()},
                                     {"data", hex_or_null(seat.data())}});
  }
  report.facts["relayed"] = terms.relayed();
  report.facts["tick_us"] = terms.tick_us();
  report.facts["input_every_tick"] = terms.input_every_tick();
  report.facts["checksum_interval"] = terms.checksum_interval();
  report.facts["content_hash"] = hex_or_null(terms.content_hash());
  report.facts["settings"] = hex_or_null(terms.settings());
}

Result<> add_modules_verdict(Report& report, replay::Reader& reader, const std::string& module_file,
                             Tick last_tick) {
  const auto game = load_module_for(reader, module_file);
  if (!game) return pass_on(game);
  if (const auto rewound = reader.seek(0); !rewound) return pass_on(rewound);
  ProgressLine progress;
  const auto found = replay::verify_relayed(reader, **game, last_tick, [&](Tick tick) {
    if (progress.due()) progress.show(tick);
  });
  if (!found) return pass_on(found);
  report.facts["verified"] = !found->first_desync_tick;
  report.facts["checksums_matched"] = found->checksums_matched;
  report.facts["first_desync_tick"] = value_or_null(found->first_desync_tick);
  if (found->first_desync_tick)
    report.failure = Error{fmt::format("{} does not verify: {}", reader.name(), found->disagreement)};
  return {};
}

}  // namespace

bool is_of_other_game(const replay::Reader& reader) {
  return !reader.header().launch().settings().game().empty();
}

Result<std::unique_ptr<protocol::Game>> load_module_for(const replay::Reader& reader,
                                                        const std::string& file) {
  auto module = module::Module::open(file);
  if (!module) return pass_on(module);
  auto game = std::make_unique<module::ModuleGame>(std::move(*module));
  if (const auto fits = game->check_launch(reader.header().launch()); !fits) return pass_on(fits);
  return game;
}

Result<Report> describe_other_game(replay::Reader& reader, const ReplaySummary& summary, Tick tick) {
  if (tick > summary.last_tick) {
    if (summary.damage) return tl::unexpected(*summary.damage);
    return fail("the replay ends at tick {}, before tick {}", summary.last_tick, tick);
  }
  const std::optional<v1::TickChecksum> checksum = checksum_up_to(reader, summary, tick);
  const v1::Standing standing =
      summary.ending && tick == summary.last_tick ? summary.ending->standing() : v1::Standing{};
  Report report;
  report.facts["ticks"] = tick;
  report.add_checksum("checksum", checksum ? std::optional(Checksum{checksum->checksum()}) : std::nullopt);
  report.facts["checksum_tick"] = checksum ? Json(checksum->tick()) : Json();
  report.facts["winner"] = standing.has_winner() ? Json(standing.winner()) : Json();
  report.facts["outcome"] = hex_or_null(standing.outcome());
  add_terms(report, reader.header().launch().settings());
  return report;
}

Result<Report> verify_relayed(replay::Reader& reader, const ReplayVerifyOptions& options) {
  if (options.from_tick != 0) return fail("a relayed match is checked from its start; leave out --from-tick");
  const auto audit = replay::audit_relayed(reader, options.to_tick);
  if (!audit) return pass_on(audit);
  const bool consistent = audit->contradiction.empty();
  const Tick tick = reader.tick();
  if (const auto rewound = reader.seek(0); !rewound) return pass_on(rewound);
  const ReplaySummary summary = read_to_end(reader);
  auto report = describe_other_game(reader, summary, tick);
  if (!report) return report;
  if (!consistent)
    report->failure = Error{fmt::format("{} does not verify: {}", reader.name(), audit->contradiction)};
  report->facts["verified"] = consistent ? Json() : Json(false);
  report->facts["consistent"] = consistent;
  report->facts["complete"] = summary.ending.has_value();
  report->facts["agreed_checksums"] = audit->agreed_checksums;
  report->facts["saves"] = audit->saves;
  if (options.module && consistent) {
    if (const auto added = add_modules_verdict(*report, reader, *options.module, tick); !added)
      return pass_on(added);
  } else if (consistent) {
    report->facts["note"] =
        fmt::format("nothing was simulated; to check the checksums, play it back in {}, or give --module",
                    printable(reader.header().launch().game()));
  }
  return report;
}

Result<> check_table_of_other_game(const replay::Reader& reader, ExportTable table) {
  if (table == ExportTable::orders || table == ExportTable::checksums) return {};
  return fail("{} is a replay of the game '{}', of which Muster knows only the tables orders and checksums",
              reader.name(), printable(reader.header().launch().game()));
}

Result<> write_plain_table(ExportTable table, replay::Reader& reader, Tick last_tick, TableWriter& out) {
  const v1::Launch& launch = reader.header().launch();
  if (table == ExportTable::checksums) {
    out.begin_table("checksums", {"checksum"});
    return for_each_frame(reader, [&](const v1::Frame& frame) {
      for (const v1::TickChecksum& row : checksums_in(frame, reader)) {
        if (row.tick() > last_tick) return false;
        out.add_row(row.tick(), time_of(row.tick(), launch), Json::array({to_hex(Checksum{row.checksum()})}));
      }
      return out.good();
    });
  }
  out.begin_table("orders", {"seat", "name", "sequence", "voided", "payload"});
  return for_each_frame(reader, [&](const v1::Frame& frame) {
    if (reader.tick() > last_tick) return false;
    for (const v1::Order& order : frame.orders()) {
      out.add_row(reader.tick(), time_of(reader.tick(), launch),
                  Json::array({order.seat(), name_of_seat(order.seat(), launch),
                               order.sequence() == 0 ? Json() : Json(order.sequence()), order.voided(),
                               hex_or_null(order.payload())}));
    }
    return out.good();
  });
}

}  // namespace muster::cli
