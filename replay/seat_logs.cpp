#include "replay/seat_logs.hpp"

#include <algorithm>

namespace muster::replay {

bool has_seat_logs(const v1::MatchSettings& settings) {
  return std::ranges::any_of(settings.seats(), &v1::SeatSettings::has_package);
}

Result<> read_seat_logs(Reader& reader, Tick last_tick,
                        const std::function<void(const v1::SeatLogLine&)>& visit) {
  for (;;) {
    const auto entry = reader.next();
    if (!entry) return pass_on(entry);
    if (entry->is_end()) return {};
    if (entry->log == nullptr) continue;
    for (const v1::SeatLogLine& line : *entry->log) {
      if (line.tick() <= last_tick) visit(line);
    }
    if (reader.tick() >= last_tick) return {};
  }
}

std::string_view kind_of(const v1::SeatLogLine& line) {
  switch (line.kind()) {
    case v1::SeatLogLine::KIND_SAY: return "say";
    case v1::SeatLogLine::KIND_STOP: return "stop";
    case v1::SeatLogLine::KIND_LIMIT: return "limit";
    default: return "print";
  }
}

}  // namespace muster::replay
