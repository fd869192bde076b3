#include "games/frontline/order_codec.hpp"

#include <algorithm>
#include <limits>

#include "games/frontline/v1/orders.pb.h"
#include "protocol/wire.hpp"

namespace muster::frontline {
namespace {

using sim::Verb;

void write_place(v1::Place& out, sim::Vec2 place) {
  out.set_x(place.x.raw);
  out.set_z(place.z.raw);
}

sim::Vec2 read_place(const v1::Place& place) {
  return {{place.x()}, {place.z()}};
}

// A number that is too large stays out of range, and the simulation refuses it.
template <class Id>
Id saturated(std::uint32_t number) {
  return static_cast<Id>(
      std::min<std::uint32_t>(number, std::numeric_limits<std::underlying_type_t<Id>>::max()));
}

// On the wire, stances count from 1, and 0 leaves one as it is.
template <class Wire, class Stance>
Wire write_stance(std::optional<Stance> stance) {
  return static_cast<Wire>(stance ? static_cast<int>(*stance) + 1 : 0);
}

template <class Stance>
std::optional<Stance> read_stance(int wire) {
  return wire == 0 ? std::nullopt : std::optional(saturated<Stance>(static_cast<std::uint32_t>(wire) - 1));
}

// A verb that its command cannot have leaves the command unset, which no decoder accepts.
struct CommandWriter {
  v1::Order* out;

  void operator()(const sim::Stop& /*stop*/) const { out->mutable_stop(); }
  void operator()(const sim::SelfDestruct& /*command*/) const { out->mutable_self_destruct(); }
  void operator()(const sim::Resign& /*resign*/) const { out->mutable_resign(); }
  void operator()(const sim::Reclaim& reclaim) const {
    out->set_reclaim(static_cast<std::uint32_t>(reclaim.wreck));
  }
  void operator()(const sim::JoinSquad& join) const { out->set_join_squad(join.squad); }
  void operator()(const sim::AdvanceSharedStream& advance) const {
    out->set_advance_shared_stream(advance.draws);
  }

  void operator()(const sim::AtPlace& command) const {
    switch (command.verb) {
      case Verb::move: write_place(*out->mutable_move(), command.place); break;
      case Verb::attack_move: write_place(*out->mutable_attack_move(), command.place); break;
      case Verb::patrol: write_place(*out->mutable_patrol(), command.place); break;
      case Verb::attack_ground: write_place(*out->mutable_attack_ground(), command.place); break;
      case Verb::unload: write_place(*out->mutable_unload(), command.place); break;
      default: break;
    }
  }

  void operator()(const sim::AtUnit& command) const {
    switch (command.verb) {
      case Verb::attack: out->set_attack(command.target.raw); break;
      case Verb::guard: out->set_guard(command.target.raw); break;
      case Verb::assist: out->set_assist(command.target.raw); break;
      case Verb::repair: out->set_repair(command.target.raw); break;
      case Verb::capture: out->set_capture(command.target.raw); break;
      case Verb::load: out->set_load(command.target.raw); break;
      default: break;
    }
  }

  void operator()(const sim::Build& build) const {
    out->mutable_build()->set_type(static_cast<std::uint32_t>(build.type));
    write_place(*out->mutable_build()->mutable_place(), build.place);
  }

  void operator()(const sim::Produce& produce) const {
    out->mutable_produce()->set_type(static_cast<std::uint32_t>(produce.type));
    out->mutable_produce()->set_count(produce.count);
  }

  void operator()(const sim::Stance& stance) const {
    out->mutable_stance()->set_move(write_stance<v1::Order::Stance::Move>(stance.move));
    out->mutable_stance()->set_fire(write_stance<v1::Order::Stance::Fire>(stance.fire));
    out->mutable_stance()->set_direct(stance.direct);
  }

  void operator()(const sim::March& march) const {
    out->mutable_march()->set_start_tick(march.start_at);
    out->mutable_march()->set_loop(march.loop);
    for (const sim::Waypoint& waypoint : march.route) {
      v1::Order::March::Waypoint& written = *out->mutable_march()->add_route();
      write_place(*written.mutable_place(), waypoint.place);
      written.set_battle(waypoint.battle);
    }
  }

  void operator()(const sim::Task& task) const {
    v1::Order::Task& written = *out->mutable_task();
    written.set_kind(static_cast<v1::TaskKind>(task.kind));
    for (const sim::Waypoint& waypoint : task.route) {
      v1::Order::Task::Waypoint& point = *written.add_route();
      write_place(*point.mutable_place(), waypoint.place);
      point.set_battle(waypoint.battle);
      point.set_height(waypoint.height.raw);
    }
    for (const sim::Vec2 target : task.targets) write_place(*written.add_targets(), target);
    written.set_subject(task.subject.raw);
    written.set_start_tick(task.start_at);
    written.set_loop(task.loop);
  }

  void operator()(const sim::Give& give) const {
    out->mutable_give()->set_to_seat(static_cast<std::uint32_t>(give.to));
    out->mutable_give()->set_metal(give.metal);
    out->mutable_give()->set_energy(give.energy);
  }

  void operator()(const sim::Ally& ally) const {
    out->mutable_ally()->set_with_seat(static_cast<std::uint32_t>(ally.with));
    out->mutable_ally()->set_offered(ally.offered);
  }
};

sim::March read_march(const v1::Order::March& march) {
  sim::March read{{}, march.start_tick(), march.loop()};
  for (const auto& waypoint : march.route())
    read.route.push_back({read_place(waypoint.place()), waypoint.battle()});
  return read;
}

sim::Task read_task(const v1::Order::Task& task) {
  sim::Task read{.kind = static_cast<sim::TaskKind>(task.kind()),
                 .subject = {task.subject()},
                 .start_at = task.start_tick(),
                 .loop = task.loop()};
  for (const auto& waypoint : task.route())
    read.route.push_back({read_place(waypoint.place()), waypoint.battle(), {waypoint.height()}});
  for (const v1::Place& target : task.targets()) read.targets.push_back(read_place(target));
  return read;
}

std::optional<sim::Command> read_command(const v1::Order& order) {
  switch (order.command_case()) {
    case v1::Order::kStop: return sim::Stop{};
    case v1::Order::kMove: return sim::AtPlace{Verb::move, read_place(order.move())};
    case v1::Order::kAttackMove: return sim::AtPlace{Verb::attack_move, read_place(order.attack_move())};
    case v1::Order::kPatrol: return sim::AtPlace{Verb::patrol, read_place(order.patrol())};
    case v1::Order::kAttackGround:
      return sim::AtPlace{Verb::attack_ground, read_place(order.attack_ground())};
    case v1::Order::kUnload: return sim::AtPlace{Verb::unload, read_place(order.unload())};
    case v1::Order::kAttack: return sim::AtUnit{Verb::attack, {order.attack()}};
    case v1::Order::kGuard: return sim::AtUnit{Verb::guard, {order.guard()}};
    case v1::Order::kAssist: return sim::AtUnit{Verb::assist, {order.assist()}};
    case v1::Order::kRepair: return sim::AtUnit{Verb::repair, {order.repair()}};
    case v1::Order::kCapture: return sim::AtUnit{Verb::capture, {order.capture()}};
    case v1::Order::kLoad: return sim::AtUnit{Verb::load, {order.load()}};
    case v1::Order::kBuild:
      return sim::Build{saturated<sim::UnitTypeId>(order.build().type()), read_place(order.build().place())};
    case v1::Order::kProduce:
      return sim::Produce{saturated<sim::UnitTypeId>(order.produce().type()), order.produce().count()};
    case v1::Order::kReclaim: return sim::Reclaim{sim::WreckId{order.reclaim()}};
    case v1::Order::kSelfDestruct: return sim::SelfDestruct{};
    case v1::Order::kStance:
      return sim::Stance{read_stance<sim::MoveStance>(order.stance().move()),
                         read_stance<sim::FireStance>(order.stance().fire()), order.stance().direct()};
    case v1::Order::kJoinSquad: return sim::JoinSquad{order.join_squad()};
    case v1::Order::kMarch: return read_march(order.march());
    case v1::Order::kTask: return read_task(order.task());
    case v1::Order::kGive:
      return sim::Give{saturated<sim::SeatId>(order.give().to_seat()), order.give().metal(),
                       order.give().energy()};
    case v1::Order::kAlly:
      return sim::Ally{saturated<sim::SeatId>(order.ally().with_seat()), order.ally().offered()};
    case v1::Order::kResign: return sim::Resign{};
    case v1::Order::kAdvanceSharedStream: return sim::AdvanceSharedStream{order.advance_shared_stream()};
    case v1::Order::COMMAND_NOT_SET: break;
  }
  return std::nullopt;
}

}  // namespace

Bytes encode_order(const sim::Order& order) {
  v1::Order out;
  for (const sim::UnitHandle unit : order.units) out.add_units(unit.raw);
  out.set_queued(order.queued);
  std::visit(CommandWriter{&out}, order.command);
  return out.SerializeAsString();
}

std::optional<sim::Order> decode_order(sim::SeatId seat, BytesView payload) {
  const auto message = protocol::parse<v1::Order>(payload);
  auto command = message ? read_command(*message) : std::nullopt;
  if (!command) return std::nullopt;
  sim::Order order{seat, {}, std::move(*command), message->queued()};
  for (const std::uint32_t unit : message->units()) order.units.push_back({unit});
  return order;
}

}  // namespace muster::frontline
