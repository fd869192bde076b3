#include "games/frontline/order_summary.hpp"

#include <fmt/core.h>

#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/measures.hpp"
#include "games/frontline/records/names.hpp"

namespace muster::frontline {
namespace {

using records::name_of;
using records::point_of;

template <class Recorded>
std::string_view stance_name(auto stance) {
  return stance ? name_of(static_cast<Recorded>(*stance)) : "unchanged";
}

struct Summariser {
  const records::Legend* legend;

  std::string type_name(sim::UnitTypeId type) const {
    return index_of(type) < legend->unit_types.size() ? legend->unit_types[index_of(type)].name : "unknown";
  }

  OrderSummary operator()(const sim::Stop& /*stop*/) const { return {"stop"}; }
  OrderSummary operator()(const sim::SelfDestruct& /*command*/) const { return {"self_destruct"}; }
  OrderSummary operator()(const sim::Resign& /*resign*/) const { return {"resign"}; }
  OrderSummary operator()(const sim::AtPlace& at) const {
    return {.command = std::string(name_of(records::verb_of(at.verb))), .place = point_of(at.place)};
  }
  OrderSummary operator()(const sim::AtUnit& at) const {
    return {.command = std::string(name_of(records::verb_of(at.verb))), .target = at.target.raw};
  }
  OrderSummary operator()(const sim::Build& build) const {
    return {.command = "build", .place = point_of(build.place), .type = type_name(build.type)};
  }
  OrderSummary operator()(const sim::Produce& produce) const {
    return {.command = "produce",
            .type = type_name(produce.type),
            .detail = fmt::format("count={}", produce.count)};
  }
  OrderSummary operator()(const sim::Reclaim& reclaim) const {
    return {.command = "reclaim", .target = static_cast<std::uint32_t>(reclaim.wreck)};
  }
  OrderSummary operator()(const sim::Stance& stance) const {
    return {.command = "stance",
            .detail = fmt::format("move={} fire={}", stance_name<records::MoveStance>(stance.move),
                                  stance_name<records::FireStance>(stance.fire))};
  }
  OrderSummary operator()(const sim::JoinSquad& join) const {
    return {.command = "join_squad", .detail = fmt::format("squad={}", join.squad)};
  }
  OrderSummary operator()(const sim::March& march) const {
    return {.command = "march",
            .place = march.route.empty() ? std::nullopt : std::optional(point_of(march.route.back().place)),
            .detail = fmt::format("waypoints={} start_tick={} loop={}", march.route.size(), march.start_at,
                                  march.loop)};
  }
  OrderSummary operator()(const sim::Task& task) const {
    const std::size_t kind = index_of(task.kind);
    return {.command = "task",
            .target = task.subject == sim::UnitHandle{} ? std::nullopt : std::optional(task.subject.raw),
            .place = task.route.empty() ? std::nullopt : std::optional(point_of(task.route.back().place)),
            .detail = fmt::format("kind={} waypoints={} targets={} start_tick={} loop={}",
                                  kind < sim::task_kind_count ? sim::task_names[kind] : "unknown",
                                  task.route.size(), task.targets.size(), task.start_at, task.loop)};
  }
  OrderSummary operator()(const sim::Give& give) const {
    return {
        .command = "give",
        .detail = fmt::format("to_seat={} metal={} energy={}", index_of(give.to), give.metal, give.energy)};
  }
  OrderSummary operator()(const sim::Ally& ally) const {
    return {.command = "ally",
            .detail = fmt::format("with_seat={} offered={}", index_of(ally.with), ally.offered)};
  }
  OrderSummary operator()(const sim::AdvanceSharedStream& advance) const {
    return {.command = "advance_shared_stream", .detail = fmt::format("draws={}", advance.draws)};
  }
};

}  // namespace

std::optional<OrderSummary> summarise_order(BytesView payload, const records::Legend& legend) {
  const auto order = decode_order({}, payload);
  if (!order) return std::nullopt;
  OrderSummary summary = std::visit(Summariser{&legend}, order->command);
  for (const sim::UnitHandle unit : order->units) summary.units.push_back(unit.raw);
  summary.queued = order->queued;
  return summary;
}

}  // namespace muster::frontline
