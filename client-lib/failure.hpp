#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <muster.h>

#include "protocol/result.hpp"

namespace muster::client {

struct Failure {
  muster_status status;
  std::string text;
};

template <class T = void>
using Outcome = tl::expected<T, Failure>;

inline tl::unexpected<Failure> bad_argument(std::string why) {
  return tl::unexpected(Failure{MUSTER_ERROR_ARGUMENT, std::move(why)});
}

inline tl::unexpected<Failure> not_now(std::string why) {
  return tl::unexpected(Failure{MUSTER_ERROR_STATE, std::move(why)});
}

inline tl::unexpected<Failure> too_large(std::string_view what, std::size_t size, std::size_t limit) {
  return bad_argument(fmt::format("{} of {} bytes is over the limit of {}", what, size, limit));
}

template <class T>
tl::unexpected<Failure> failure(muster_status status, const Result<T>& failed) {
  return tl::unexpected(Failure{status, failed.error().message});
}

}  // namespace muster::client
