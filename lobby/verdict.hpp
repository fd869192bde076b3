#pragma once

#include <string>
#include <utility>

#include "protocol/result.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::lobby {

// Why a connection is ended.
struct Refusal {
  v1::Goodbye::Reason reason;
  std::string text;
};

template <class T = void>
using Verdict = tl::expected<T, Refusal>;

template <class... Args>
tl::unexpected<Refusal> refuse(v1::Goodbye::Reason reason, fmt::format_string<Args...> format,
                               Args&&... args) {
  return tl::unexpected(Refusal{reason, fmt::format(format, std::forward<Args>(args)...)});
}

inline Verdict<> as_request(const Result<>& checked) {
  if (!checked) return refuse(v1::Goodbye::REASON_BAD_REQUEST, "{}", checked.error().message);
  return {};
}

}  // namespace muster::lobby
