#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "client-lib/c_boundary.hpp"

// What the C functions share that make a request of the lobby.
namespace muster::client {

inline Outcome<muster_status> hand_over(const Outcome<std::uint32_t>& number, std::uint32_t* out) {
  if (!number) return pass_on(number);
  if (out != nullptr) *out = *number;
  return MUSTER_OK;
}

// `fill` writes the request. If it returns a failure, that is the caller's fault.
template <class Fill>
muster_status ask_lobby(muster_client* handle, std::uint32_t* number, Fill fill) noexcept {
  if (number != nullptr) *number = 0;
  return with_client(handle, [&](Client& open) -> Outcome<muster_status> {
    v1::LobbyRequest request;
    if constexpr (std::is_void_v<decltype(fill(request))>) {
      fill(request);
    } else if (const Result<> filled = fill(request); !filled) {
      return bad_argument(filled.error().message);
    }
    return hand_over(open.session().request(std::move(request)), number);
  });
}

}  // namespace muster::client
