#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "protocol/result.hpp"

namespace muster::test {

// The value of a result that has to succeed. Otherwise the test ends, with the error's text.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "(no error)" : result.error().message;
}

}  // namespace muster::test
