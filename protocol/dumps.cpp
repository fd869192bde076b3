#include "protocol/dumps.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "protocol/text.hpp"

namespace muster::protocol {
namespace {

using DumpLines = std::vector<std::string_view>;

constexpr std::size_t max_dump_lines = 500'000;
constexpr std::size_t max_dump_differences = 40;
constexpr std::size_t max_quoted_bytes = 200;

// The last of too many holds all the rest.
DumpLines lines_of_dump(BytesView text) {
  DumpLines lines;
  while (!text.empty()) {
    const std::size_t end =
        lines.size() == max_dump_lines ? text.size() : std::min(text.find('\n'), text.size());
    lines.push_back(trim(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

void add_unmatched_lines(const DumpLines& lines, const DumpLines& against, std::string_view where,
                         std::vector<std::string>& out) {
  std::map<std::string_view, std::size_t> unmatched;
  for (const std::string_view line : against) ++unmatched[line];
  const std::size_t limit = out.size() + max_dump_differences / 2;
  for (std::size_t index = 0; index < lines.size() && out.size() < limit; ++index) {
    if (const auto match = unmatched.find(lines[index]); match != unmatched.end() && match->second > 0) {
      --match->second;
    } else {
      out.push_back(
          fmt::format("line {}: '{}' only {}", index + 1, printable(lines[index], max_quoted_bytes), where));
    }
  }
}

}  // namespace

std::vector<std::string> diff_dumps(BytesView here, BytesView there) {
  const DumpLines ours = lines_of_dump(here);
  const DumpLines theirs = lines_of_dump(there);
  std::vector<std::string> differences;
  // One line too many would make all that follow it differ.
  if (ours.size() != theirs.size()) {
    add_unmatched_lines(ours, theirs, "here", differences);
    add_unmatched_lines(theirs, ours, "there", differences);
    return differences;
  }
  for (std::size_t index = 0; index < ours.size() && differences.size() < max_dump_differences; ++index) {
    if (ours[index] == theirs[index]) continue;
    differences.push_back(fmt::format("line {}: '{}' here, '{}' there", index + 1,
                                      printable(ours[index], max_quoted_bytes),
                                      printable(theirs[index], max_quoted_bytes)));
  }
  return differences;
}

}  // namespace muster::protocol
