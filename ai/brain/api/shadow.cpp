#include "ai/brain/api/shadow.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "ai/brain/api/order_names.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t most_units_described = 12;

Seating with_privileges(Seating seating) {
  seating.privileged = true;
  return seating;
}

// Exact, so that places which differ are written differently.
std::string written(sim::Vec2 place) {
  const auto units = [](sim::Length length) {
    return static_cast<double>(length.raw) / sim::Length::per_unit;
  };
  return fmt::format("({}, {})", units(place.x), units(place.z));
}

struct CommandWriter {
  const sim::Rules& rules;

  std::string operator()(const sim::Stop& /*stop*/) const { return "stop"; }
  std::string operator()(const sim::AtPlace& at) const {
    return fmt::format("{} {}", order_name(at.verb), written(at.place));
  }
  std::string operator()(const sim::AtUnit& at) const {
    return fmt::format("{} unit {}", order_name(at.verb), at.target.raw);
  }
  std::string operator()(const sim::Build& build) const {
    return fmt::format("build {} at {}", rules[build.type].name, written(build.place));
  }
  std::string operator()(const sim::Produce& produce) const {
    return fmt::format("queue {} {}", produce.count, rules[produce.type].name);
  }
  std::string operator()(const sim::Reclaim& /*reclaim*/) const { return "reclaim"; }
  std::string operator()(const sim::SelfDestruct& /*command*/) const { return "self_destruct"; }
  std::string operator()(const sim::Stance& stance) const {
    return fmt::format("{}stance {}/{}", stance.direct ? "direct " : "",
                       stance.move ? move_stance_names[sim::index_of(*stance.move)] : "-",
                       stance.fire ? fire_stance_names[sim::index_of(*stance.fire)] : "-");
  }
  std::string operator()(const sim::JoinSquad& join) const {
    return fmt::format("assign to squad {}", join.squad);
  }
  std::string operator()(const sim::Task& task) const {
    return fmt::format("task {}", sim::task_names[sim::index_of(task.kind)]);
  }
  std::string operator()(const sim::AdvanceSharedStream& advance) const {
    return fmt::format("{} draws from the shared stream", advance.draws);
  }
  std::string operator()(const auto& /*command*/) const { return "an order that no brain gives"; }
};

}  // namespace

std::string describe(const sim::Order& order, const sim::Rules& rules) {
  std::string text = (order.queued ? "then " : "") + std::visit(CommandWriter{rules}, order.command);
  const std::size_t count = order.units.size();
  if (count > 0) text += count == 1 ? ": unit " : fmt::format(": {} units, ", count);
  for (std::size_t index = 0; index < std::min(count, most_units_described); ++index)
    text += fmt::format("{}{}", index == 0 ? "" : ", ", order.units[index].raw);
  return count > most_units_described ? text + ", ..." : text;
}

std::string Difference::text() const {
  return fmt::format("tick {}, seat {}, order {}: the built-in player gave [{}], the shadow [{}]", tick,
                     sim::index_of(seat), index + 1, builtin, shadow);
}

Shadow::Shadow(Seating seating, const sim::World& world)
    : seat_(seating.seat), brain_(with_privileges(std::move(seating)), world) {}

Thoughts Shadow::follow(const sim::World& world, sim::Random shared, std::span<const sim::Order> builtin) {
  Thoughts thoughts = brain_.observe(world) ? brain_.think(&shared) : Thoughts{};
  const std::span<const sim::Order> own = thoughts.orders;
  const auto [theirs, ours] = std::ranges::mismatch(builtin, own);
  differs_ = theirs != builtin.end() || ours != own.end();
  if (differs_) ++differing_ticks_;
  if (differs_ && !first_) {
    const sim::Rules& rules = world.scenario().rules;
    first_ = {world.state().globals.tick, seat_, static_cast<std::size_t>(ours - own.begin()),
              theirs == builtin.end() ? "nothing" : describe(*theirs, rules),
              ours == own.end() ? "nothing" : describe(*ours, rules)};
  }
  return thoughts;
}

}  // namespace muster::ai::brain
