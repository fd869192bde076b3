#pragma once

#include <cstdint>
#include <vector>

#include "protocol/bytes.hpp"
#include "sim/state.hpp"

namespace muster::frontline {

// Which unit handles and wreck ids a state had issued.
class Horizon {
 public:
  explicit Horizon(const sim::State& state);

  // Whether the order names one that it had not.
  bool operator()(BytesView payload) const;

 private:
  bool is_later(sim::UnitHandle unit) const;

  std::vector<std::uint32_t> last_generation_;  // By slot.
  sim::WreckId last_wreck_;
};

}  // namespace muster::frontline
