#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/report.hpp"
#include "replay/reader.hpp"

namespace muster::cli {

// What reading a replay to its end, or to its damage, has found.
struct ReplaySummary {
  Tick last_tick = 0;
  Checksum checksum{};
  std::optional<v1::Ending> ending{};
  // These count from where the reader was.
  std::uint64_t orders = 0;
  std::uint64_t checkpoints = 0;
  std::uint64_t saves = 0;
  std::optional<v1::TickChecksum> last_agreed{};
  std::vector<v1::SeatLogLine> stops{};
  std::optional<Error> damage{};
};

ReplaySummary read_to_end(replay::Reader& reader);
// A simulation does not know which brains had been stopped by a tick, but the seats' logs do.
v1::Standing with_stops(v1::Standing standing, const ReplaySummary& summary, Tick tick);

// Which match it is, and who wrote it down.
void add_origin(Report& report, const v1::ReplayHeader& header);

// For the rows of an export. In seconds, and null for a seat that the match lacks.
double time_of(Tick tick, const v1::Launch& launch);
Json name_of_seat(std::uint32_t seat, const v1::Launch& launch);

}  // namespace muster::cli
