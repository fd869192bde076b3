// Frontline's C library, beside the game that it wraps.
#include <memory>
#include <vector>

#include <gmock/gmock.h>
#include <muster_frontline.h>

#include "games/frontline/game.hpp"
#include "games/frontline/order_codec.hpp"
#include "protocol/v1/match.pb.h"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;
using FrontlineHandle = std::unique_ptr<muster_frontline, decltype(&muster_frontline_close)>;

class FrontlineLibrary : public testing::Test {
 protected:
  FrontlineLibrary() {
    v1::MatchSettings settings;
    settings.set_map("clash");
    launch = must(game.prepare(settings));
    simulation = must(game.launch(launch));
  }

  FrontlineHandle open(std::int32_t feed, muster_status expected = MUSTER_OK) const {
    const Bytes message = launch.SerializeAsString();
    muster_frontline* opened = nullptr;
    EXPECT_EQ(muster_frontline_open(message.data(), message.size(), feed, &opened), expected);
    return {opened, muster_frontline_close};
  }

  static Checksum checksum_of(const FrontlineHandle& handle) {
    std::uint64_t checksum = 0;
    EXPECT_EQ(muster_frontline_checksum(handle.get(), &checksum), MUSTER_OK);
    return Checksum{checksum};
  }

  static Result<Bytes> encode(const FrontlineHandle& handle, muster_frontline_order order) {
    const void* payload = nullptr;
    std::size_t size = 0;
    order.size = sizeof order;
    if (muster_frontline_encode(handle.get(), &order, &payload, &size) != MUSTER_OK)
      return fail("{}", muster_frontline_error(handle.get()));
    return Bytes(view_of(payload, size));
  }

  frontline::Frontline game;
  v1::Launch launch;
  std::unique_ptr<protocol::Simulation> simulation;
};

TEST_F(FrontlineLibrary, BothFeedsFollowABattleAndReadTheSameOfIt) {
  const FrontlineHandle peer = open(MUSTER_FEED_LOCKSTEP);
  const FrontlineHandle viewer = open(MUSTER_FEED_RECORDS);
  const auto recorder = simulation->record({}, {});
  const Bytes keyframe = recorder->keyframe();
  ASSERT_EQ(muster_frontline_load(viewer.get(), keyframe.data(), keyframe.size()), MUSTER_OK);

  std::vector<std::uint32_t> army;
  for (std::size_t index = 0; const auto* unit = muster_frontline_unit_at(peer.get(), index); ++index) {
    if (unit->seat == 0) army.push_back(unit->id);
  }
  muster_frontline_order charge{};
  charge.verb = MUSTER_FRONTLINE_ATTACK_MOVE;
  charge.units = army.data();
  charge.unit_count = army.size();
  charge.place = muster_frontline_seat_at(peer.get(), 1)->start;
  const Bytes payload = must(encode(peer, charge));
  const muster_order order{0, 1, payload.data(), payload.size()};
  const protocol::OrderView same_order{Seat{0}, payload};
  while (muster_frontline_wreck_at(viewer.get(), 0) == nullptr ||
         muster_frontline_round_at(viewer.get(), 0) == nullptr) {
    const std::size_t orders = simulation->tick() == 0 ? 1 : 0;
    ASSERT_LT(simulation->tick(), 3000);
    EXPECT_TRUE(simulation->step({&same_order, orders}).empty());
    ASSERT_EQ(muster_frontline_step(peer.get(), &order, orders), MUSTER_OK);
    recorder->observe();
    if (simulation->tick() % 15 != 0) continue;
    const Bytes records = recorder->take_records();
    ASSERT_EQ(muster_frontline_apply(viewer.get(), records.data(), records.size()), MUSTER_OK);
  }

  EXPECT_EQ(checksum_of(peer), simulation->checksum());
  EXPECT_EQ(checksum_of(viewer), recorder->checksum());
  EXPECT_NE(muster_frontline_round_at(peer.get(), 0), nullptr);
  EXPECT_EQ(muster_frontline_wreck_at(peer.get(), 0)->id, muster_frontline_wreck_at(viewer.get(), 0)->id);
  for (std::size_t index = 0; const auto* unit = muster_frontline_unit_at(peer.get(), index); ++index) {
    const muster_frontline_unit* const seen = muster_frontline_find_unit(viewer.get(), unit->id);
    ASSERT_NE(seen, nullptr);
    EXPECT_EQ(std::tie(seen->type, seen->seat, seen->health, seen->verb),
              std::tie(unit->type, unit->seat, unit->health, unit->verb));
    EXPECT_NEAR(seen->place.x, unit->place.x, 3 * MUSTER_FRONTLINE_WORLD_UNIT);
  }
  for (const FrontlineHandle* const handle : {&peer, &viewer}) {
    muster_frontline* const match = handle->get();
    EXPECT_EQ(muster_frontline_get_match(match)->tick, simulation->tick());
    EXPECT_EQ(muster_frontline_get_match(match)->winner, MUSTER_NONE);
    EXPECT_EQ(muster_frontline_seat_at(match, 1)->kills, simulation->standing().seats(1).kills());
    EXPECT_EQ(muster_frontline_seat_at(match, 2), nullptr);
    EXPECT_EQ(muster_frontline_allied(match, 0, 1), 0);
    const auto* tank =
        muster_frontline_type_at(match, static_cast<std::size_t>(muster_frontline_type_named(match, "tank")));
    EXPECT_STREQ(tank->mobility, "ground");
    EXPECT_EQ(tank->range, 300 * MUSTER_FRONTLINE_WORLD_UNIT);
    muster_frontline_ground ground{sizeof ground, 0, 0};
    EXPECT_EQ(muster_frontline_ground_at(match, charge.place.x, charge.place.z, &ground), MUSTER_OK);
    EXPECT_NE(ground.surface & MUSTER_FRONTLINE_DRIVABLE, 0);
    EXPECT_EQ(muster_frontline_ground_at(match, -1, 0, &ground), MUSTER_ERROR_ARGUMENT);
  }

  const void* state = nullptr;
  std::size_t size = 0;
  const FrontlineHandle joiner = open(MUSTER_FEED_LOCKSTEP);
  ASSERT_EQ(muster_frontline_save(peer.get(), &state, &size), MUSTER_OK);
  ASSERT_EQ(muster_frontline_load(joiner.get(), state, size), MUSTER_OK);
  EXPECT_EQ(checksum_of(joiner), simulation->checksum());
}

TEST_F(FrontlineLibrary, EachVerbGivesItsCommandAndNonsenseIsRefused) {
  const FrontlineHandle handle = open(MUSTER_FEED_RECORDS);
  const std::uint32_t unit = 9;
  muster_frontline_order order{
      0, &unit, 1, 0, 1, {16, 32}, 5, 6, 7, MUSTER_NONE, MUSTER_FRONTLINE_RETURN_FIRE, 8};
  const sim::Vec2 place{sim::world_units(1), sim::world_units(2)};
  const std::vector<std::pair<std::int32_t, sim::Command>> commands{
      {MUSTER_FRONTLINE_STOP, sim::Stop{}},
      {MUSTER_FRONTLINE_PATROL, sim::AtPlace{sim::Verb::patrol, place}},
      {MUSTER_FRONTLINE_REPAIR, sim::AtUnit{sim::Verb::repair, {5}}},
      {MUSTER_FRONTLINE_BUILD, sim::Build{sim::UnitTypeId{6}, place}},
      {MUSTER_FRONTLINE_PRODUCE, sim::Produce{sim::UnitTypeId{6}, 7}},
      {MUSTER_FRONTLINE_RECLAIM, sim::Reclaim{sim::WreckId{5}}},
      {MUSTER_FRONTLINE_SELF_DESTRUCT, sim::SelfDestruct{}},
      {MUSTER_FRONTLINE_SET_STANCE, sim::Stance{std::nullopt, sim::FireStance::return_fire}},
      {MUSTER_FRONTLINE_JOIN_SQUAD, sim::JoinSquad{8}},
      {MUSTER_FRONTLINE_RESIGN, sim::Resign{}}};
  for (const auto& [verb, command] : commands) {
    order.verb = verb;
    EXPECT_EQ(must(encode(handle, order)), frontline::encode_order({{}, {{unit}}, command, true})) << verb;
  }

  const auto error_with = [&](std::int32_t verb, const auto& change) {
    muster_frontline_order wrong = order;
    wrong.verb = verb;
    change(wrong);
    return error_of(encode(handle, wrong));
  };
  EXPECT_THAT(error_with(-1, [](auto&) {}), HasSubstr("cannot have the verb -1"));
  EXPECT_THAT(error_with(MUSTER_FRONTLINE_MOVE, [](auto& o) { o.place.x = 1 << 30; }),
              HasSubstr("on no map"));
  EXPECT_THAT(error_with(MUSTER_FRONTLINE_BUILD, [](auto& o) { o.type = 1U << 16; }),
              HasSubstr("no type 65536"));
  EXPECT_THAT(error_with(MUSTER_FRONTLINE_SET_STANCE, [](auto& o) { o.move_stance = 3; }),
              HasSubstr("stance 3"));
  EXPECT_THAT(error_with(MUSTER_FRONTLINE_STOP, [](auto& o) { o.units = nullptr; }),
              HasSubstr("units are null"));
  EXPECT_THAT(error_with(MUSTER_FRONTLINE_STOP, [](auto& o) { o.unit_count = 10'001; }),
              HasSubstr("at most 10000"));
}

TEST_F(FrontlineLibrary, NullPointersAndWrongStatesGetErrors) {
  std::uint64_t checksum = 0;
  EXPECT_EQ(muster_frontline_open("", 0, 0, nullptr), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_frontline_checksum(nullptr, &checksum), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_frontline_unit_at(nullptr, 0), nullptr);
  EXPECT_STRNE(muster_frontline_error(nullptr), "");
  muster_frontline_close(nullptr);

  const FrontlineHandle peer = open(MUSTER_FEED_LOCKSTEP);
  const muster_order hollow{0, 1, nullptr, 5};
  for (const muster_status status :
       {muster_frontline_load(peer.get(), nullptr, 5), muster_frontline_load(peer.get(), "junk", 4),
        muster_frontline_step(peer.get(), nullptr, 1), muster_frontline_step(peer.get(), &hollow, 1),
        muster_frontline_checksum(peer.get(), nullptr), muster_frontline_save(peer.get(), nullptr, nullptr),
        muster_frontline_ground_at(peer.get(), 0, 0, nullptr),
        muster_frontline_encode(peer.get(), nullptr, nullptr, nullptr)}) {
    EXPECT_EQ(status, MUSTER_ERROR_ARGUMENT);
  }
  EXPECT_EQ(muster_frontline_type_named(peer.get(), nullptr), MUSTER_NONE);
  EXPECT_EQ(muster_frontline_apply(peer.get(), "", 0), MUSTER_ERROR_STATE);
  EXPECT_EQ(checksum_of(peer), simulation->checksum());

  const FrontlineHandle viewer = open(MUSTER_FEED_RECORDS);
  EXPECT_EQ(muster_frontline_step(viewer.get(), nullptr, 0), MUSTER_ERROR_STATE);
  const Bytes keyframe = simulation->record({protocol::Viewpoint::Kind::team, 0}, {})->keyframe();
  ASSERT_EQ(muster_frontline_load(viewer.get(), keyframe.data(), keyframe.size()), MUSTER_OK);
  EXPECT_EQ(muster_frontline_seat_at(viewer.get(), 1)->known, 0);
  EXPECT_EQ(muster_frontline_apply(viewer.get(), "junk", 4), MUSTER_ERROR_ARGUMENT);
  EXPECT_EQ(muster_frontline_get_match(viewer.get()), nullptr);
  EXPECT_THAT(muster_frontline_error(viewer.get()), HasSubstr("load a keyframe first"));

  open(7, MUSTER_ERROR_ARGUMENT);
  launch.set_rules_version(muster_frontline_rules_version() + 1);
  open(MUSTER_FEED_RECORDS);
  const FrontlineHandle failed = open(MUSTER_FEED_LOCKSTEP, MUSTER_ERROR_ARGUMENT);
  EXPECT_THAT(muster_frontline_error(failed.get()), HasSubstr("rules version"));
  EXPECT_EQ(muster_frontline_load(failed.get(), "", 0), MUSTER_ERROR_STATE);
}

}  // namespace
}  // namespace muster::test
