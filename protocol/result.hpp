#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

namespace muster {

// Written for the person who will read it: the cause and, where there is one, the mend.
struct Error {
  std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

// Hands a failed result's error on to the caller.
template <class T, class E>
tl::unexpected<E> pass_on(const tl::expected<T, E>& failed) {
  return tl::unexpected(failed.error());
}

}  // namespace muster
