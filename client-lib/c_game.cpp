// The functions of muster.h that a game's loop calls.
#include <utility>

#include <muster.h>

#include "client-lib/c_boundary.hpp"
#include "client-lib/config.hpp"

namespace muster::client {
namespace {

constexpr std::size_t first_pace_size = offsetof(muster_pace, fraction) + sizeof(double);
constexpr std::size_t first_result_size = offsetof(muster_result, outcome_size) + sizeof(size_t);
constexpr std::size_t first_playback_size = offsetof(muster_playback, complete) + sizeof(int32_t);

Result<v1::Standing> standing_of(const muster_result* given) {
  if (given == nullptr) return fail("the result is null");
  const auto result = read_sized(*given, first_result_size, "muster_result");
  if (!result) return pass_on(result);
  if (result->winner < MUSTER_NONE || std::cmp_greater_equal(result->winner, protocol::max_seats))
    return fail("the winner must be a team from 0 to {}, or MUSTER_NONE", protocol::max_seats - 1);
  v1::Standing standing;
  if (result->winner != MUSTER_NONE) standing.set_winner(static_cast<std::uint32_t>(result->winner));
  standing.mutable_decided_at()->set_tick(result->tick);
  standing.mutable_decided_at()->set_checksum(result->checksum);
  return copy_bytes("muster_result.outcome", {result->outcome, result->outcome_size},
                    protocol::max_outcome_bytes, *standing.mutable_outcome())
      .map([&] { return standing; });
}

}  // namespace
}  // namespace muster::client

using muster::client::as_status;
using muster::client::bad_argument;
using muster::client::Client;
using muster::client::Outcome;
using muster::client::Playback;
using muster::client::Source;
using muster::client::with_client;
using muster::client::with_playback;
using muster::client::with_source;
using muster::client::write_sized;

extern "C" {

muster_status muster_client_pace(muster_client* client, muster_pace* out) {
  return with_source(client, [&](Source& source) -> Outcome<muster_status> {
    // Zeroed first, so that a caller who passes over a failure runs no ticks.
    constexpr std::size_t least = muster::client::first_pace_size;
    return as_status(write_sized(muster_pace{}, out, least, "muster_pace"))
        .and_then([&](muster_status /*zeroed*/) { return source.pace(); })
        .and_then(
            [&](const muster_pace& pace) { return as_status(write_sized(pace, out, least, "muster_pace")); });
  });
}

muster_status muster_client_set_input(muster_client* client, const void* input, size_t size) {
  return with_client(client, [&](Client& open) -> Outcome<muster_status> {
    if (input == nullptr && size > 0) return bad_argument("the input is null");
    return as_status(open.session().set_input(muster::view_of(input, size)));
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

muster_status muster_client_report_checksum(muster_client* client, uint32_t tick, uint64_t checksum) {
  return with_source(client, [&](Source& source) {
    return as_status(source.report_checksum(tick, muster::Checksum{checksum}));
  });
}

muster_status muster_client_report_state(muster_client* client, const void* state, size_t size) {
  return with_source(client, [&](Source& source) -> Outcome<muster_status> {
    if (state == nullptr && size > 0) return bad_argument("the state is null");
    return as_status(source.report_state(muster::view_of(state, size)));
  });
}

muster_status muster_client_report_result(muster_client* client, const muster_result* result) {
  return with_source(client, [&](Source& source) -> Outcome<muster_status> {
    auto standing = muster::client::standing_of(result);
    if (!standing) return bad_argument(standing.error().message);
    return as_status(source.report_result(std::move(*standing)));
  });
}

muster_status muster_client_playback(muster_client* client, muster_playback* out) {
  return with_playback(client, [&](Playback& playback) {
    return as_status(
        write_sized(playback.describe(), out, muster::client::first_playback_size, "muster_playback"));
  });
}

muster_status muster_client_seek(muster_client* client, uint32_t tick) {
  return with_playback(client, [&](Playback& playback) { return as_status(playback.seek(tick)); });
}

muster_status muster_client_set_speed(muster_client* client, uint32_t percent) {
  return with_playback(client, [&](Playback& playback) { return as_status(playback.set_speed(percent)); });
}

}  // extern "C"
