#pragma once

#include <bit>
#include <span>
#include <string_view>
#include <type_traits>

#include "sim/state.hpp"

namespace muster::sim {

static_assert(std::endian::native == std::endian::little,
              "checksums and snapshots are the columns' own bytes");

template <class T>
std::span<const T> cells_of(const Column<T>& column) {
  return column;
}

template <class T>
std::span<const T> cells_of(const T& value) {
  return {&value, 1};
}

template <class T>
std::string_view bytes_of(std::span<const T> cells) {
  static_assert(std::has_unique_object_representations_v<T>, "padding would make equal states differ");
  return {reinterpret_cast<const char*>(cells.data()), cells.size_bytes()};
}

}  // namespace muster::sim
