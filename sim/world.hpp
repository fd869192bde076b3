#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "sim/order.hpp"
#include "sim/scenario.hpp"
#include "sim/state.hpp"

namespace muster::sim {

struct Battlefield;

struct RefusedOrder {
  std::size_t index;
  Refusal reason;
};

// A match of Frontline. Its state follows from the scenario and the orders, bit for bit, on every machine.
class World {
 public:
  explicit World(Scenario scenario);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // One tick. A refused order changes nothing.
  std::vector<RefusedOrder> step(std::span<const Order> orders);

  const Scenario& scenario() const;
  const State& state() const;
  std::optional<Row> find(UnitHandle handle) const;

  // Takes the state only if it breaks no invariant.
  tl::expected<void, std::string> load(State state);

 private:
  std::unique_ptr<Battlefield> field_;
};

}  // namespace muster::sim
