#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include <muster_frontline.h>

#include "games/frontline/c-api/followed_match.hpp"
#include "games/frontline/c-api/order_payload.hpp"
#include "games/frontline/records/measures.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

struct muster_frontline {
  std::unique_ptr<muster::frontline::c_api::FollowedMatch> match;  // Null if opening failed.
  // Of a fixed size, so that a lack of memory can be told too.
  std::array<char, 1024> error{};
  muster::Bytes save;
  muster::Bytes payload;
};

namespace muster::frontline::c_api {
namespace {

static_assert(static_cast<int>(sim::Ground::drivable) == MUSTER_FRONTLINE_DRIVABLE &&
              static_cast<int>(sim::Ground::sailable) == MUSTER_FRONTLINE_SAILABLE &&
              static_cast<int>(sim::Ground::wet) == MUSTER_FRONTLINE_WET &&
              static_cast<int>(sim::Ground::road) == MUSTER_FRONTLINE_ROAD &&
              static_cast<int>(sim::Ground::rail) == MUSTER_FRONTLINE_RAIL);

enum class Needs { nothing, an_open_match, a_game, lockstep, records };

muster_status refuse(muster_frontline& game, muster_status status, const char* why) {
  std::snprintf(game.error.data(), game.error.size(), "%s", why);
  return status;
}

const char* unmet(const muster_frontline& game, Needs needs) {
  if (needs == Needs::nothing) return nullptr;
  if (!game.match) return "the game failed to open";
  if (needs == Needs::lockstep && !game.match->in_lockstep())
    return "the game follows the record feed: apply updates instead";
  if (needs == Needs::records && game.match->in_lockstep()) return "the game is in lockstep: step it instead";
  if (needs != Needs::an_open_match && game.match->empty()) return "the game is empty: load a keyframe first";
  return nullptr;
}

// Checks the handle's state, and lets no exception out. What the call itself refuses is a bad argument.
template <class Call>
muster_status attempt(muster_frontline* game, Needs needs, Call call) noexcept {
  if (game == nullptr) return MUSTER_ERROR_ARGUMENT;
  if (const char* const why = unmet(*game, needs)) return refuse(*game, MUSTER_ERROR_STATE, why);
  try {
    const Result<> done = call();
    if (done) return MUSTER_OK;
    return refuse(*game, MUSTER_ERROR_ARGUMENT, printable(done.error().message).c_str());
  } catch (const std::exception& error) {
    return refuse(*game, MUSTER_ERROR_SYSTEM, error.what());
  }
}

template <class Value, class Read>
Value read_or(Value otherwise, muster_frontline* game, Read read) noexcept {
  Value value = otherwise;
  attempt(game, Needs::a_game, [&] {
    value = read(*game->match);
    return Result<>();
  });
  return value;
}

template <class Row>
const Row* row_or_null(const std::vector<Row>& rows, std::size_t index) {
  return index < rows.size() ? &rows[index] : nullptr;
}

template <class Row>
const Row* row_at(muster_frontline* game, std::vector<Row> Reading::* rows, std::size_t index) noexcept {
  return read_or<const Row*>(nullptr, game,
                             [&](FollowedMatch& match) { return row_or_null(match.reading().*rows, index); });
}

template <class Row>
const Row* row_at(muster_frontline* game, std::vector<Row> Almanac::* rows, std::size_t index) noexcept {
  return read_or<const Row*>(nullptr, game,
                             [&](FollowedMatch& match) { return row_or_null(match.almanac().*rows, index); });
}

Result<BytesView> bytes_at(const void* data, std::size_t size, const char* what) {
  if (data == nullptr && size > 0) return fail("{} is null", what);
  if (size > 2 * protocol::max_bulk_bytes)
    return fail("{} is over {} bytes", what, 2 * protocol::max_bulk_bytes);
  return view_of(data, size);
}

Result<> hand_over(const Bytes& kept, const void** data, std::size_t* size) {
  if (data == nullptr || size == nullptr)
    return fail("the pointer for the bytes, or for their size, is null");
  *data = kept.data();
  *size = kept.size();
  return {};
}

Result<> step_with(FollowedMatch& match, const muster_order* orders, std::size_t count) {
  if (orders == nullptr && count > 0) return fail("the orders are null");
  if (count > protocol::max_frame_bytes) return fail("no frame has {} orders", count);
  std::vector<protocol::OrderView> views;
  for (const muster_order& order : std::span(orders, count)) {
    const auto payload = bytes_at(order.payload, order.payload_size, "an order's payload");
    if (!payload) return pass_on(payload);
    views.push_back({Seat{order.seat}, *payload});
  }
  match.step(views);
  return {};
}

Result<> describe_ground(FollowedMatch& match, records::Point point, muster_frontline_ground* out) {
  if (out == nullptr || out->size < sizeof *out)
    return fail("the ground's struct is null, or its size is not set");
  const records::Point size = match.almanac().legend.map_size;
  if (point.x < 0 || point.z < 0 || point.x >= size.x || point.z >= size.z)
    return fail("({}, {}) is off the map", point.x, point.z);
  return match.terrain().map([&](const sim::Terrain* terrain) {
    const sim::Vec2 place = records::place_of(point);
    out->height = records::steps_of(terrain->height_at(place));
    out->surface = 0;
    for (std::uint32_t bit = 1; bit <= MUSTER_FRONTLINE_RAIL; bit *= 2) {
      if (terrain->is(sim::cell_at(place), static_cast<sim::Ground>(bit))) out->surface |= bit;
    }
  });
}

}  // namespace
}  // namespace muster::frontline::c_api

using namespace muster;
using namespace muster::frontline::c_api;

uint32_t muster_frontline_rules_version(void) {
  return sim::rules_version;
}

muster_status muster_frontline_open(const void* launch, size_t size, int32_t feed, muster_frontline** out) {
  if (out == nullptr) return MUSTER_ERROR_ARGUMENT;
  *out = new (std::nothrow) muster_frontline;
  if (*out == nullptr) return MUSTER_ERROR_SYSTEM;
  return attempt(*out, Needs::nothing, [&]() -> Result<> {
    if (feed < MUSTER_FEED_LOCKSTEP || feed > MUSTER_FEED_LOCKSTEP_WITH_ROUNDS)
      return fail("there is no feed {}", feed);
    return bytes_at(launch, size, "the launch")
        .and_then([&](BytesView bytes) { return FollowedMatch::open(bytes, feed != MUSTER_FEED_RECORDS); })
        .map([&](std::unique_ptr<FollowedMatch> match) { (*out)->match = std::move(match); });
  });
}

void muster_frontline_close(muster_frontline* game) {
  delete game;
}

const char* muster_frontline_error(const muster_frontline* game) {
  return game == nullptr ? "the game is null" : game->error.data();
}

muster_status muster_frontline_load(muster_frontline* game, const void* data, size_t size) {
  return attempt(game, Needs::an_open_match, [&] {
    return bytes_at(data, size, "the state").and_then([&](BytesView bytes) {
      return game->match->load(bytes);
    });
  });
}

muster_status muster_frontline_step(muster_frontline* game, const muster_order* orders, size_t order_count) {
  return attempt(game, Needs::lockstep, [&] { return step_with(*game->match, orders, order_count); });
}

muster_status muster_frontline_apply(muster_frontline* game, const void* records, size_t size) {
  return attempt(game, Needs::records, [&] {
    return bytes_at(records, size, "the update").and_then([&](BytesView bytes) {
      return game->match->apply(bytes);
    });
  });
}

muster_status muster_frontline_checksum(muster_frontline* game, uint64_t* out) {
  return attempt(game, Needs::a_game, [&]() -> Result<> {
    if (out == nullptr) return fail("the pointer for the checksum is null");
    *out = raw(game->match->checksum());
    return {};
  });
}

muster_status muster_frontline_save(muster_frontline* game, const void** data, size_t* size) {
  return attempt(game, Needs::a_game,
                 [&] { return hand_over(game->save = game->match->save(), data, size); });
}

const muster_frontline_match* muster_frontline_get_match(muster_frontline* game) {
  return read_or<const muster_frontline_match*>(nullptr, game,
                                                [](FollowedMatch& match) { return &match.reading().match; });
}

const muster_frontline_seat* muster_frontline_seat_at(muster_frontline* game, size_t seat) {
  return row_at(game, &Reading::seats, seat);
}

int32_t muster_frontline_allied(muster_frontline* game, uint32_t seat, uint32_t other) {
  return read_or(0, game, [&](FollowedMatch& match) { return match.reading().allied(seat, other) ? 1 : 0; });
}

const muster_frontline_type* muster_frontline_type_at(muster_frontline* game, size_t type) {
  return row_at(game, &Almanac::types, type);
}

int32_t muster_frontline_type_named(muster_frontline* game, const char* name) {
  if (name == nullptr) return MUSTER_NONE;
  return read_or<int32_t>(MUSTER_NONE, game, [&](FollowedMatch& match) {
    const auto& types = match.almanac().legend.unit_types;
    const auto found = std::ranges::find(types, name, &frontline::records::Legend::UnitType::name);
    return found == types.end() ? MUSTER_NONE : static_cast<int32_t>(found - types.begin());
  });
}

const muster_frontline_unit* muster_frontline_unit_at(muster_frontline* game, size_t index) {
  return row_at(game, &Reading::units, index);
}

const muster_frontline_unit* muster_frontline_find_unit(muster_frontline* game, uint32_t id) {
  return read_or<const muster_frontline_unit*>(nullptr, game, [&](FollowedMatch& match) {
    return frontline::records::find_row(match.reading().units, id);
  });
}

const muster_frontline_contact* muster_frontline_contact_at(muster_frontline* game, size_t index) {
  return row_at(game, &Reading::contacts, index);
}

const muster_frontline_wreck* muster_frontline_wreck_at(muster_frontline* game, size_t index) {
  return row_at(game, &Reading::wrecks, index);
}

const muster_frontline_round* muster_frontline_round_at(muster_frontline* game, size_t index) {
  return row_at(game, &Reading::rounds, index);
}

const muster_frontline_point* muster_frontline_metal_spot_at(muster_frontline* game, size_t index) {
  return row_at(game, &Almanac::metal_spots, index);
}

muster_status muster_frontline_ground_at(muster_frontline* game, int32_t x, int32_t z,
                                         muster_frontline_ground* out) {
  return attempt(game, Needs::a_game, [&] { return describe_ground(*game->match, {x, z}, out); });
}

muster_status muster_frontline_encode(muster_frontline* game, const muster_frontline_order* order,
                                      const void** payload, size_t* size) {
  return attempt(game, Needs::an_open_match, [&]() -> Result<> {
    if (order == nullptr) return fail("the order is null");
    return payload_of(*order).and_then(
        [&](Bytes made) { return hand_over(game->payload = std::move(made), payload, size); });
  });
}
