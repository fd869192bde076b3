#include "cli/admin/answer_text.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace muster::cli::admin {
namespace {

using Row = std::vector<std::string>;

std::string plain_cell(const Json& value) {
  if (value.is_null()) return "-";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  return value.is_string() ? printable(value.get<std::string>()) : value.dump();
}

// Or a career's player.
std::string seat_cell(const Json& seat) {
  if (!seat.contains("team")) return plain_cell(seat.at(seat.at("name").is_null() ? "key" : "name"));
  const Json& change = seat.at("rating_change");
  return fmt::format("{} (team {}{})", plain_cell(seat.at(seat.at("name").is_null() ? "player" : "name")),
                     plain_cell(seat.at("team")),
                     change.is_null() ? "" : fmt::format(", {:+}", change.get<int>()));
}

std::string cell(const Json& value) {
  if (!value.is_array()) return plain_cell(value);
  Row items;
  for (const Json& item : value) items.push_back(item.is_object() ? seat_cell(item) : plain_cell(item));
  return items.empty() ? "-" : fmt::to_string(fmt::join(items, ", "));
}

std::string aligned(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row.at(column).size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column)
      text += fmt::format("{:<{}}  ", row[column], widths[column]);
    text += row.back() + "\n";
  }
  return text;
}

std::string list_text(const std::string& name, const Json& items) {
  if (items.empty()) return fmt::format("No {}.\n", name);
  std::vector<Row> rows(1);
  for (const auto& [heading, value] : items.front().items()) rows.front().push_back(heading);
  for (const Json& item : items) {
    Row& row = rows.emplace_back();
    for (const Json& value : item) row.push_back(cell(value));
  }
  return aligned(rows);
}

}  // namespace

std::string answer_text(const Json& answer) {
  if (answer.empty()) return {};
  if (answer.contains("text")) return answer.at("text");
  if (answer.size() == 1 && answer.front().is_array()) return list_text(answer.begin().key(), answer.front());
  std::vector<Row> rows;
  for (const auto& [key, value] : answer.items()) rows.push_back({key, cell(value)});
  return aligned(rows);
}

}  // namespace muster::cli::admin
