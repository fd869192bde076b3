#pragma once

#include <vector>

#include "sim/map.hpp"

namespace muster::sim {

// A line measured along its length.
class Rail {
 public:
  struct Point {
    Vec2 place;
    Angle heading;
  };

  explicit Rail(Line line);

  Length total() const { return along_.back(); }
  Point at(Length along) const;
  Length nearest_to(Vec2 place) const;

 private:
  Line line_;
  std::vector<Length> along_;
};

}  // namespace muster::sim
