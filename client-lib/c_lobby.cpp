// The requests of muster_lobby.h, and the player's key.
#include <algorithm>
#include <string>
#include <utility>

#include <muster_lobby.h>

#include "client-lib/c_request.hpp"
#include "client-lib/config.hpp"
#include "protocol/wire.hpp"

namespace muster::client {
namespace {

constexpr std::size_t first_choice_size = offsetof(muster_seat_choice, start) + sizeof(int32_t);

Result<> copy_choice(const muster_seat_choice& given, v1::SeatChoice& out) {
  const auto choice = read_sized(given, first_choice_size, "muster_seat_choice");
  if (!choice) return pass_on(choice);
  if (std::min({choice->seat, choice->team, choice->colour, choice->start}) < MUSTER_NONE)
    return fail("a seat, team, colour or start is negative");
  if (choice->seat != MUSTER_NONE) out.set_seat(static_cast<std::uint32_t>(choice->seat));
  if (choice->team != MUSTER_NONE) out.set_team(static_cast<std::uint32_t>(choice->team));
  if (choice->colour != MUSTER_NONE) out.set_colour(static_cast<std::uint32_t>(choice->colour));
  if (choice->start != MUSTER_NONE) out.set_start(static_cast<std::uint32_t>(choice->start));
  if (choice->data == nullptr && choice->data_size == 0) return {};
  return copy_bytes("muster_seat_choice.data", {choice->data, choice->data_size},
                    protocol::max_seat_data_bytes, *out.mutable_data());
}

}  // namespace
}  // namespace muster::client

using muster::fail;
using muster::Result;
using muster::client::ask_lobby;
using muster::v1::LobbyRequest;

extern "C" {

const muster_room* muster_client_room(const muster_client* client) {
  return client != nullptr && client->client ? client->client->room() : nullptr;
}

muster_status muster_client_list(muster_client* client, uint32_t* request) {
  return ask_lobby(client, request, [](LobbyRequest& out) { out.set_list(true); });
}

muster_status muster_client_sit(muster_client* client, int32_t seat, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (seat < MUSTER_NONE) return fail("the seat is negative");
    muster::v1::Sit& sit = *out.mutable_sit();
    if (seat != MUSTER_NONE) sit.set_seat(static_cast<uint32_t>(seat));
    return {};
  });
}

muster_status muster_client_choose(muster_client* client, const muster_seat_choice* choice,
                                   uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (choice == nullptr) return fail("the choice is null");
    return muster::client::copy_choice(*choice, *out.mutable_choose());
  });
}

muster_status muster_client_ready(muster_client* client, int32_t ready, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) { out.set_ready(ready != 0); });
}

muster_status muster_client_set_match(muster_client* client, const muster_match* match, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (match == nullptr) return fail("the match is null");
    return muster::client::copy_match(*match, *out.mutable_set_match());
  });
}

muster_status muster_client_set_options(muster_client* client, const muster_room_options* options,
                                        uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (options == nullptr) return fail("the options are null");
    return muster::client::copy_options(*options, *out.mutable_set_options());
  });
}

muster_status muster_client_set_password(muster_client* client, const char* password, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) {
    return muster::client::copy_text("the room's password", password, muster::protocol::max_password_bytes,
                                     *out.mutable_set_password());
  });
}

muster_status muster_client_start(muster_client* client, uint32_t* request) {
  return ask_lobby(client, request, [](LobbyRequest& out) { out.set_start(true); });
}

muster_status muster_client_kick(muster_client* client, uint32_t member, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) { out.set_kick(member); });
}

muster_status muster_client_give_ownership(muster_client* client, uint32_t member, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) { out.set_give_ownership(member); });
}

muster_status muster_client_pause(muster_client* client, int32_t paused, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) { out.set_pause(paused != 0); });
}

muster_status muster_client_call_vote(muster_client* client, int32_t motion, uint32_t member,
                                      uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (motion < MUSTER_MOTION_KICK || motion > MUSTER_MOTION_SURRENDER)
      return fail("{} is not a muster_motion", motion);
    out.mutable_call_vote()->set_kind(static_cast<muster::v1::Motion::Kind>(motion));
    if (motion == MUSTER_MOTION_KICK) out.mutable_call_vote()->set_member(member);
    return {};
  });
}

muster_status muster_client_vote(muster_client* client, int32_t in_favour, uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) { out.set_vote(in_favour != 0); });
}

muster_status muster_client_rematch(muster_client* client, uint32_t* request) {
  if (request != nullptr) *request = 0;
  return muster::client::with_client(client, [&](muster::client::Client& open) {
    return muster::client::hand_over(open.session().rematch(), request);
  });
}

muster_status muster_client_reserve(muster_client* client, uint32_t seat, const char* key,
                                    uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    out.mutable_reserve()->set_seat(seat);
    if (key == nullptr || *key == '\0') return {};
    return muster::protocol::Fingerprint::parse(key).map(
        [&](const auto& parsed) { out.mutable_reserve()->set_key(parsed.hex()); });
  });
}

muster_status muster_client_restart(muster_client* client, const char* match_id, uint32_t tick,
                                    uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (match_id == nullptr) return fail("the match's id is null");
    out.mutable_restart()->set_tick(tick);
    return muster::client::copy_text("a match's id", match_id, 4 * muster::protocol::max_name_bytes,
                                     *out.mutable_restart()->mutable_match_id());
  });
}

muster_status muster_client_request(muster_client* client, const void* message, size_t size,
                                    uint32_t* request) {
  return ask_lobby(client, request, [&](LobbyRequest& out) -> Result<> {
    if (message == nullptr || !muster::protocol::parse_into(out, muster::view_of(message, size)))
      return fail("the message is not a valid muster.v1.LobbyRequest");
    return {};
  });
}

muster_status muster_player_key(const char* data_dir, char* out, size_t size) {
  using muster::client::bad_argument;
  if (out == nullptr || size == 0) return MUSTER_ERROR_ARGUMENT;
  struct {
    std::string error;
  } attempt;
  const muster_status status =
      muster::client::guarded(&attempt, [&]() -> muster::client::Outcome<muster_status> {
        if (data_dir == nullptr || *data_dir == '\0') return bad_argument("no data directory is given");
        const auto identity = muster::client::player_key_in(data_dir);
        if (!identity)
          return tl::unexpected(muster::client::Failure{MUSTER_ERROR_SYSTEM, identity.error().message});
        const std::string key = identity->fingerprint().hex();
        if (key.size() >= size) return bad_argument("a fingerprint needs 65 bytes");
        out[key.copy(out, key.size())] = '\0';
        return MUSTER_OK;
      });
  if (status != MUSTER_OK) out[attempt.error.copy(out, size - 1)] = '\0';
  return status;
}

}  // extern "C"
