#include "games/frontline/order_codec.hpp"

#include "games/frontline/v1/orders.pb.h"
#include "protocol/wire.hpp"

namespace muster::frontline {
namespace {

void write_place(v1::Place& out, sim::Vec2 place) {
  out.set_x(place.x.raw);
  out.set_z(place.z.raw);
}

sim::Vec2 read_place(const v1::Place& place) {
  return {{place.x()}, {place.z()}};
}

struct CommandWriter {
  v1::Order* out;

  void operator()(const sim::Stop& /*stop*/) const { out->mutable_stop(); }
  void operator()(const sim::Move& move) const { write_place(*out->mutable_move(), move.place); }
  void operator()(const sim::AttackMove& move) const { write_place(*out->mutable_attack_move(), move.place); }
  void operator()(const sim::Attack& attack) const { out->set_attack(attack.target.raw); }
};

std::optional<sim::Command> read_command(const v1::Order& order) {
  switch (order.command_case()) {
    case v1::Order::kStop: return sim::Stop{};
    case v1::Order::kMove: return sim::Move{read_place(order.move())};
    case v1::Order::kAttackMove: return sim::AttackMove{read_place(order.attack_move())};
    case v1::Order::kAttack: return sim::Attack{{order.attack()}};
    case v1::Order::COMMAND_NOT_SET: break;
  }
  return std::nullopt;
}

}  // namespace

Bytes encode_order(const sim::Order& order) {
  v1::Order out;
  for (const sim::UnitHandle unit : order.units) out.add_units(unit.raw);
  std::visit(CommandWriter{&out}, order.command);
  return out.SerializeAsString();
}

std::optional<sim::Order> decode_order(sim::SeatId seat, BytesView payload) {
  const auto message = protocol::parse<v1::Order>(payload);
  const auto command = message ? read_command(*message) : std::nullopt;
  if (!command) return std::nullopt;
  sim::Order order{seat, {}, *command};
  for (const std::uint32_t unit : message->units()) order.units.push_back({unit});
  return order;
}

}  // namespace muster::frontline
