#include "cli/csv.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace muster::cli {
namespace {

constexpr std::size_t max_cell_bytes = 10'000;

std::string csv_text(const std::string& raw_text) {
  std::string text = raw_text;
  // A row is one line, whatever a brain prints.
  std::ranges::replace_if(text, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  text = printable(text, max_cell_bytes);
  // A spreadsheet would run it, quoted or not.
  if (trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string csv_cell(const Json& cell) {
  if (cell.is_null()) return "";
  if (cell.is_string()) return csv_text(cell.get_ref<const std::string&>());
  if (!cell.is_array()) return cell.dump();
  std::string list;
  for (const Json& number : cell) list.append(list.empty() ? "" : " ").append(number.dump());
  return list;
}

}  // namespace muster::cli
