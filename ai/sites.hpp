#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ai/turn.hpp"

namespace muster::ai {

// Where a seat's structures may go: grids round its base, laid out once.
class Sites {
 public:
  explicit Sites(const View& view);

  sim::Vec2 base() const { return base_; }
  // Between the base and the nearest enemy's: where an army gathers, and towers stand.
  sim::Vec2 front() const { return front_; }

  // The best free site for that builder, apart from those that others are on their way to.
  std::optional<sim::Vec2> find(Turn& turn, const OwnUnit& builder, sim::UnitTypeId type,
                                std::span<const sim::Vec2> claimed) const;

 private:
  void lay_out_plots(const View& view);
  void lay_out_harbours(const View& view);
  std::optional<sim::Vec2> find_metal(Turn& turn, const OwnUnit& builder, sim::UnitTypeId type,
                                      std::span<const sim::Vec2> claimed) const;

  sim::Vec2 base_;
  sim::Vec2 front_;
  // Each with the best first.
  std::vector<sim::Vec2> plots_;
  std::vector<sim::Vec2> forward_plots_;
  std::vector<sim::Vec2> harbours_;
  std::vector<sim::Vec2> metal_;
};

}  // namespace muster::ai
