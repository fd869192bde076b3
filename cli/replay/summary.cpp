#include "cli/replay/summary.hpp"

#include <cmath>
#include <utility>

#include "protocol/text.hpp"

namespace muster::cli {

ReplaySummary read_to_end(replay::Reader& reader) {
  ReplaySummary summary;
  auto entry = reader.next();
  for (; entry && !entry->is_end(); entry = reader.next()) {
    if (entry->frame) summary.orders += static_cast<std::uint64_t>(entry->frame->orders_size());
    if (entry->checkpoint) ++summary.checkpoints;
    if (entry->save) ++summary.saves;
    if (entry->frame && !entry->frame->agreed().empty())
      summary.last_agreed = *entry->frame->agreed().rbegin();
    if (entry->log == nullptr) continue;
    for (const v1::SeatLogLine& line : *entry->log) {
      if (line.kind() == v1::SeatLogLine::KIND_STOP && summary.stops.size() < protocol::max_seats)
        summary.stops.push_back(line);
    }
  }
  if (!entry) summary.damage = entry.error();
  summary.last_tick = reader.tick();
  summary.checksum = reader.checksum();
  summary.ending = reader.ending();
  return summary;
}

v1::Standing with_stops(v1::Standing standing, const ReplaySummary& summary, Tick tick) {
  for (const v1::SeatLogLine& stop : summary.stops) {
    if (stop.tick() > tick || std::cmp_greater_equal(stop.seat(), standing.seats_size())) continue;
    standing.mutable_seats(static_cast<int>(stop.seat()))
        ->set_stopped(stop.text().substr(0, stop.text().find('\n')));
  }
  return standing;
}

void add_origin(Report& report, const v1::ReplayHeader& header) {
  report.facts["game"] = header.launch().game();
  report.facts["rules_version"] = header.launch().rules_version();
  report.facts["match_id"] = text_or_null(header.match_id());
  report.facts["room"] = text_or_null(header.room());
  report.facts["started_at"] = utc_text(header.started_at(), "%Y-%m-%dT%H:%M:%SZ");
  report.facts["recorder"] = header.recorder();
}

double time_of(Tick tick, const v1::Launch& launch) {
  // A tick's length is rounded to microseconds, so finer digits would be noise.
  return std::round(static_cast<double>(tick) * launch.tick_us() / 10'000) / 100;
}

Json name_of_seat(std::uint32_t seat, const v1::Launch& launch) {
  const auto& seats = launch.settings().seats();
  if (std::cmp_greater_equal(seat, seats.size())) return {};
  const v1::SeatSettings& settings = seats[static_cast<int>(seat)];
  return settings.name().empty() ? settings.player() : settings.name();
}

}  // namespace muster::cli
