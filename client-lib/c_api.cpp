// The functions of muster.h.
#include <new>
#include <utility>

#include <muster.h>

#include "client-lib/c_boundary.hpp"

using muster::client::bad_argument;
using muster::client::Client;
using muster::client::Outcome;
using muster::client::with_client;

muster_status muster::client::open_client(const muster_config* config, Platform platform,
                                          muster_client** out) noexcept {
  if (out == nullptr) return MUSTER_ERROR_ARGUMENT;
  *out = new (std::nothrow) muster_client;
  if (*out == nullptr) return MUSTER_ERROR_SYSTEM;
  return guarded(*out, [&]() -> Outcome<muster_status> {
    if (config == nullptr) return bad_argument("the config is null");
    auto client = Client::open(*config, std::move(platform));
    if (!client) return pass_on(client);
    (*out)->client = std::move(*client);
    return MUSTER_OK;
  });
}

muster::client::Session& muster::client::session_of(muster_client& client) {
  return client.client->session();
}

extern "C" {

uint32_t muster_version(void) {
  return MUSTER_VERSION;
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
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (out == nullptr) return bad_argument("there is nowhere to put the event");
    const auto event = open.poll(std::chrono::milliseconds(timeout_ms));
    if (!event) return muster::pass_on(event);
    *out = *event;
    return *event != nullptr ? MUSTER_OK : MUSTER_NO_EVENT;
  });
}

muster_status muster_client_submit(muster_client* client, const void* payload, size_t size,
                                   uint32_t* sequence) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (payload == nullptr && size > 0) return bad_argument("the payload is null");
    const auto submitted = open.session().submit(muster::view_of(payload, size));
    if (!submitted) return muster::pass_on(submitted);
    if (sequence != nullptr) *sequence = *submitted;
    return MUSTER_OK;
  });
}

muster_status muster_client_flush(muster_client* client) {
  return with_client(client, [](Client& open) {
    open.flush();
    return MUSTER_OK;
  });
}

muster_status muster_client_report_checksum(muster_client* client, uint32_t tick, uint64_t checksum) {
  return with_client(client, [&](Client& open) {
    return open.session().report_checksum(tick, muster::Checksum{checksum}).map([] { return MUSTER_OK; });
  });
}

muster_status muster_client_report_state(muster_client* client, const void* state, size_t size) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (state == nullptr && size > 0) return bad_argument("the state is null");
    return open.session().report_state(muster::view_of(state, size)).map([] { return MUSTER_OK; });
  });
}

muster_status muster_client_say(muster_client* client, const char* text, int32_t audience) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (text == nullptr) return bad_argument("the text is null");
    if (audience < MUSTER_AUDIENCE_ALL || audience > MUSTER_AUDIENCE_WATCHERS)
      return bad_argument("a client speaks to all, to its team or to the watchers");
    return open.session().say(text, static_cast<muster_audience>(audience)).map([] { return MUSTER_OK; });
  });
}

muster_status muster_client_leave(muster_client* client) {
  return with_client(client, [](Client& open) {
    open.leave();
    return MUSTER_OK;
  });
}

muster_status muster_client_statistics(muster_client* client, muster_statistics* out) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (out == nullptr || out->size < offsetof(muster_statistics, reconnects) + sizeof out->reconnects) {
      return bad_argument("muster_statistics.size must be set to sizeof(muster_statistics)");
    }
    out->bytes_received = open.traffic().bytes_received;
    out->bytes_sent = open.traffic().bytes_sent;
    out->reconnects = open.session().reconnects();
    return MUSTER_OK;
  });
}

}  // extern "C"
