#include "games/frontline/seats/seat_log.hpp"

#include <algorithm>
#include <string>

#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

// `print` puts tabs between its arguments, and a traceback has lines.
std::string printable_with_layout(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < SeatLog::max_line_bytes) {
    const std::size_t gap = std::min(text.find_first_of("\t\n"), text.size());
    shown += printable(text.substr(0, gap), SeatLog::max_line_bytes - shown.size());
    shown += text.substr(gap, 1);
    text.remove_prefix(std::min(gap + 1, text.size()));
  }
  return shown;
}

}  // namespace

void SeatLog::add(Tick tick, protocol::LogLine::Kind kind, std::string_view text) {
  using Kind = protocol::LogLine::Kind;
  if (bytes_ >= max_bytes && kind != Kind::stop) return;
  lines_.push_back({tick, kind, printable_with_layout(text)});
  bytes_ += lines_.back().text.size() + bytes_per_line;
  if (bytes_ >= max_bytes && kind != Kind::stop)
    lines_.push_back({tick, Kind::limit, "the log has reached 4 MiB, and further lines are dropped"});
}

}  // namespace muster::frontline
