#include "games/frontline/content/faults.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_message_bytes = 400;
constexpr std::size_t max_names_listed = 24;

// Letters added, dropped or changed.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Fault::text() const {
  return fmt::format("{}{}: {}{}{}", file, line == 0 ? "" : fmt::format(":{}", line), key,
                     key.empty() ? "" : ": ", message);
}

bool operator<(const Fault& a, const Fault& b) {
  return std::tie(a.file, a.line, a.key, a.message) < std::tie(b.file, b.line, b.key, b.message);
}

void Faults::add(const Fault& fault) {
  if (full()) return;
  all_.insert(
      {printable(fault.file), fault.line, printable(fault.key), printable(fault.message, max_message_bytes)});
}

Result<> Faults::verdict() const {
  if (empty()) return {};
  std::string report;
  for (const Fault& fault : all_) report.append(report.empty() ? "" : "\n").append(fault.text());
  if (full()) report += fmt::format("\nstopped after {} faults", most);
  return tl::unexpected(Error{report});
}

std::string suggestion(std::string_view written, const std::vector<std::string>& names) {
  const std::string* nearest = nullptr;
  std::size_t least = std::min<std::size_t>(written.size() / 2, 2) + 1;
  for (const std::string& name : names) {
    if (name.size() >= written.size() + least || written.size() >= name.size() + least) continue;
    if (const std::size_t distance = edit_distance(written, name); distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  if (nearest != nullptr) return fmt::format("did you mean '{}'?", *nearest);
  if (names.empty()) return "there are none to choose from";
  const auto listed = static_cast<std::ptrdiff_t>(std::min(names.size(), max_names_listed));
  return fmt::format("choose from: {}{}", fmt::join(names.begin(), names.begin() + listed, ", "),
                     names.size() > max_names_listed ? ", ..." : "");
}

}  // namespace muster::frontline
