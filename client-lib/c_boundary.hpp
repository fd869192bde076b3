#pragma once

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include <muster.h>

#include "client-lib/client.hpp"

struct muster_client {
  std::unique_ptr<muster::client::Client> client;  // Null if opening failed.
  std::string error;
};

// What the functions of the C interface share.
namespace muster::client {

inline tl::unexpected<Failure> bad_argument(std::string why) {
  return tl::unexpected(Failure{MUSTER_ERROR_ARGUMENT, std::move(why)});
}

// The one place where failures and exceptions become a status.
template <class Handle, class Call>
muster_status guarded(Handle* handle, Call call) noexcept {
  if (handle == nullptr) return MUSTER_ERROR_ARGUMENT;
  try {
    try {
      Outcome<muster_status> outcome = call();
      if (outcome) return *outcome;
      handle->error = std::move(outcome.error().text);
      return outcome.error().status;
    } catch (const std::exception& error) {
      handle->error = error.what();
    }
  } catch (const std::bad_alloc&) {
    handle->error.clear();
  }
  return MUSTER_ERROR_SYSTEM;
}

template <class Call>
muster_status with_client(muster_client* handle, Call call) noexcept {
  return guarded(handle, [&]() -> Outcome<muster_status> {
    if (!handle->client) return not_now("the client failed to open");
    return call(*handle->client);
  });
}

}  // namespace muster::client
