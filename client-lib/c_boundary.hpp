#pragma once

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include <muster.h>

#include "client-lib/client.hpp"
#include "client-lib/playback.hpp"

struct muster_client {
  // One of the two, unless opening failed.
  std::unique_ptr<muster::client::Client> client;
  std::unique_ptr<muster::client::Playback> playback;
  std::string error;
};

// What the functions of the C interface share.
namespace muster::client {

inline Outcome<muster_status> as_status(const Outcome<>& done) {
  return done.map([] { return MUSTER_OK; });
}

// For the checks of what the caller has given.
inline Outcome<muster_status> as_status(const Result<>& checked) {
  if (!checked) return failure(MUSTER_ERROR_ARGUMENT, checked);
  return MUSTER_OK;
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
muster_status with_source(muster_client* handle, Call call) noexcept {
  return guarded(handle, [&]() -> Outcome<muster_status> {
    Source* const source =
        handle->client ? static_cast<Source*>(handle->client.get()) : handle->playback.get();
    if (source == nullptr) return not_now("the client failed to open");
    return call(*source);
  });
}

template <class Call>
muster_status with_client(muster_client* handle, Call call) noexcept {
  return with_source(handle, [&](const Source& /*source*/) -> Outcome<muster_status> {
    if (!handle->client) return not_now("the client plays a replay, and has no server");
    return call(*handle->client);
  });
}

template <class Call>
muster_status with_playback(muster_client* handle, Call call) noexcept {
  return with_source(handle, [&](const Source& /*source*/) -> Outcome<muster_status> {
    if (!handle->playback) return not_now("the client does not play a replay");
    return call(*handle->playback);
  });
}

}  // namespace muster::client
