#include "games/frontline/order_codec.hpp"

#include <set>
#include <vector>

#include <gtest/gtest.h>

namespace muster::frontline {
namespace {

using sim::Verb;

constexpr sim::SeatId seat{5};
constexpr sim::Vec2 place{{-1}, sim::world_units(16'000)};
constexpr sim::UnitHandle unit = sim::UnitHandle::of(7, sim::UnitHandle::max_generation);

// Zeros as well, since Protocol Buffers leaves those off the wire.
std::vector<sim::Command> every_command() {
  std::vector<sim::Command> commands{
      sim::Stop{},
      sim::Build{sim::UnitTypeId{300}, place},
      sim::Build{},
      sim::Produce{sim::UnitTypeId{2}, 200},
      sim::Reclaim{sim::WreckId{70'000}},
      sim::Reclaim{},
      sim::SelfDestruct{},
      sim::Stance{},
      sim::Stance{sim::MoveStance::hold, sim::FireStance::at_will, true},
      sim::Stance{sim::MoveStance::roam, sim::FireStance::hold},
      sim::JoinSquad{9},
      sim::JoinSquad{},
      sim::March{{{place, true}, {}}, 900, true},
      sim::Task{},
      sim::Task{sim::TaskKind::artillery, {{place, true, {7}}, {}}, {place}, unit, 9, true},
      sim::Give{sim::SeatId{31}, 1, 0xFFFF'FFFF},
      sim::Ally{sim::SeatId{1}, true},
      sim::Ally{sim::SeatId{0}, false},
      sim::Resign{},
      sim::AdvanceSharedStream{3}};
  for (const Verb verb : {Verb::move, Verb::attack_move, Verb::patrol, Verb::attack_ground, Verb::unload})
    commands.emplace_back(sim::AtPlace{verb, place});
  for (const Verb verb : {Verb::attack, Verb::guard, Verb::assist, Verb::repair, Verb::capture, Verb::load})
    commands.emplace_back(sim::AtUnit{verb, unit});
  return commands;
}

TEST(OrderCodec, EveryCommandSurvivesTheWire) {
  std::set<std::size_t> kinds;
  for (const sim::Command& command : every_command()) {
    kinds.insert(command.index());
    for (const sim::Order& order : {sim::Order{seat, {}, command}, {seat, {unit, {1}}, command, true}})
      EXPECT_TRUE(decode_order(seat, encode_order(order)) == order) << command.index();
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<sim::Command>);
}

TEST(OrderCodec, MatchesTheDocumentedBytes) {
  const sim::AtPlace move{Verb::move, {sim::world_units(1), sim::world_units(2)}};
  EXPECT_EQ(encode_order({seat, {{131'072}}, move, true}),
            "\x0A\x03\x80\x80\x08\x10\x01\x22\x08\x08\x80\x80\x08\x10\x80\x80\x10");
}

TEST(OrderCodec, RefusesWhatHoldsNoCommand) {
  EXPECT_FALSE(decode_order(seat, ""));
  EXPECT_FALSE(decode_order(seat, "\x22\x08\x08"));
  EXPECT_FALSE(decode_order(seat, encode_order({seat, {unit}, sim::AtPlace{Verb::attack, place}})));
}

TEST(OrderCodec, ANumberTooLargeDoesNotWrapRoundToAValidOne) {
  // An alliance with seat 257.
  const auto order = decode_order(seat, "\xBA\x01\x03\x08\x81\x02");
  ASSERT_TRUE(order);
  EXPECT_EQ(std::get<sim::Ally>(order->command).with, sim::SeatId{255});
}

}  // namespace
}  // namespace muster::frontline
