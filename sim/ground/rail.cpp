#include "sim/ground/rail.hpp"

#include <algorithm>
#include <utility>

namespace muster::sim {

Rail::Rail(Line line) : line_(std::move(line)), along_(1) {
  for (std::size_t leg = 1; leg < line_.size(); ++leg) {
    along_.push_back(along_.back() + length(line_[leg] - line_[leg - 1]));
  }
}

Rail::Point Rail::at(Length along) const {
  const auto leg = static_cast<std::size_t>(std::upper_bound(along_.begin() + 1, along_.end() - 1, along) -
                                            along_.begin());
  const Vec2 run = line_[leg] - line_[leg - 1];
  return {line_[leg - 1] + scaled(run, along - along_[leg - 1], along_[leg] - along_[leg - 1]),
          direction_of(run)};
}

Length Rail::nearest_to(Vec2 place) const {
  Length best{};
  Area best_distance = squared(line_.front() - place);
  for (std::size_t leg = 1; leg < line_.size(); ++leg) {
    const Vec2 start = line_[leg - 1] - place;
    const Vec2 nearest = nearest_to_origin(start, line_[leg] - line_[leg - 1]);
    if (squared(nearest) >= best_distance) continue;
    best_distance = squared(nearest);
    best = along_[leg - 1] + length(nearest - start);
  }
  return best;
}

}  // namespace muster::sim
