// The functions of muster.h that open a client, poll it and tend its link.
#include <algorithm>
#include <new>
#include <utility>

#include <muster.h>

#include "client-lib/c_boundary.hpp"
#include "client-lib/config.hpp"

namespace muster::client {
namespace {

constexpr std::size_t first_statistics_size = offsetof(muster_statistics, reconnects) + sizeof(uint64_t);
constexpr std::size_t first_faults_size = offsetof(muster_faults, seed) + sizeof(uint32_t);

Outcome<> open_source(const muster_config& given, Platform platform, muster_client& handle) {
  const auto config = read_sized(given, first_config_size, "muster_config");
  if (!config) return failure(MUSTER_ERROR_ARGUMENT, config);
  if (config->replay == nullptr) {
    return Client::open(given, std::move(platform)).map([&](auto opened) {
      handle.client = std::move(opened);
    });
  }
  const auto hello = hello_of(*config);
  if (!hello) return failure(MUSTER_ERROR_ARGUMENT, hello);
  return Playback::open(config->replay, *hello, std::move(platform.now)).map([&](auto opened) {
    handle.playback = std::move(opened);
  });
}

Result<muster_faults> read_faults(const muster_faults* given) {
  if (given == nullptr) return fail("the faults are null");
  auto faults = read_sized(*given, first_faults_size, "muster_faults");
  if (!faults) return faults;
  if (faults->loss_percent > 100) return fail("the loss is at most 100 percent");
  if (std::max(faults->delay_ms, faults->jitter_ms) > FaultInjector::max_delay_ms)
    return fail("the delay and the jitter are at most {} ms each", FaultInjector::max_delay_ms);
  return faults;
}

}  // namespace

muster_status open_client(const muster_config* config, Platform platform, muster_client** out) noexcept {
  if (out == nullptr) return MUSTER_ERROR_ARGUMENT;
  *out = new (std::nothrow) muster_client;
  if (*out == nullptr) return MUSTER_ERROR_SYSTEM;
  return guarded(*out, [&]() -> Outcome<muster_status> {
    if (config == nullptr) return bad_argument("the config is null");
    return as_status(open_source(*config, std::move(platform), **out));
  });
}

Session& session_of(muster_client& client) {
  return client.client->session();
}

}  // namespace muster::client

using muster::client::as_status;
using muster::client::bad_argument;
using muster::client::Client;
using muster::client::Outcome;
using muster::client::Source;
using muster::client::with_client;
using muster::client::with_source;

extern "C" {

uint32_t muster_version(void) {
  return MUSTER_VERSION_NUMBER;
}

muster_status muster_client_open(const muster_config* config, muster_client** out) {
  return muster::client::open_client(config, {}, out);
}

void muster_client_close(muster_client* client) {
  muster_client_leave(client);
  delete client;
}

const char* muster_client_error(const muster_client* client) {
  return client != nullptr ? client->error.c_str() : "the client is null";
}

muster_status muster_client_poll(muster_client* client, uint32_t timeout_ms, const muster_event** out) {
  if (out != nullptr) *out = nullptr;
  return with_source(client, [&](Source& source) -> Outcome<muster_status> {
    if (out == nullptr) return bad_argument("there is nowhere to put the event");
    const auto event = source.poll(std::chrono::milliseconds(timeout_ms));
    if (!event) return muster::pass_on(event);
    *out = *event;
    return *event != nullptr ? MUSTER_OK : MUSTER_NO_EVENT;
  });
}

muster_status muster_client_flush(muster_client* client) {
  return with_source(client, [](Source& source) {
    source.flush();
    return MUSTER_OK;
  });
}

muster_status muster_client_say(muster_client* client, const char* text, int32_t audience) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (text == nullptr) return bad_argument("the text is null");
    if (audience < MUSTER_AUDIENCE_ALL || audience > MUSTER_AUDIENCE_WATCHERS)
      return bad_argument("a client speaks to all, to its team or to the watchers");
    return as_status(open.session().say(text, static_cast<muster_audience>(audience)));
  });
}

muster_status muster_client_leave(muster_client* client) {
  return with_source(client, [](Source& source) {
    source.leave();
    return MUSTER_OK;
  });
}

muster_status muster_client_statistics(muster_client* client, muster_statistics* out) {
  return with_source(client, [&](const Source& source) {
    return as_status(muster::client::write_sized(source.statistics(), out,
                                                 muster::client::first_statistics_size, "muster_statistics"));
  });
}

muster_status muster_client_set_faults(muster_client* client, const muster_faults* faults) {
  return with_client(client, [&](Client& open) {
    return as_status(
        muster::client::read_faults(faults).map([&](const muster_faults& read) { open.set_faults(read); }));
  });
}

}  // extern "C"
