#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/ids.hpp"

// A table is a struct of columns with a columns() function that lists them. That one list serves the
// checksum, snapshot, load and diff alike, and a member that is missing from it does not compile.
namespace muster::sim {

template <class Given, class Wanted>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, Wanted>;

template <class T>
using Column = std::vector<T>;

// Adds a row of zeros to every column.
Row add_row(auto& table) {
  columns(table, [](std::string_view, auto& column) { column.emplace_back(); });
  return table.size() - 1;
}

void set_rows(auto& table, std::size_t rows) {
  columns(table, [rows](std::string_view, auto& column) { column.resize(rows); });
}

// The last row takes its place.
void remove_row(auto& table, Row row) {
  columns(table, [row](std::string_view, auto& column) {
    column[row] = column.back();
    column.pop_back();
  });
}

}  // namespace muster::sim
