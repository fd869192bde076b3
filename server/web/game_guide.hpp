#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/game.hpp"

namespace muster::web {

struct ContentList {
  struct Map {
    std::string name;
    std::size_t starts = 0;
  };

  std::vector<Map> maps;
  std::vector<std::string> rules;
};

struct SeatFigures {
  // In a second.
  double metal_income = 0;
  double energy_income = 0;
  std::int64_t army_value = 0;
  std::uint32_t units = 0;
  std::uint32_t kills = 0;
};

// A unit that was destroyed. The place is in world units.
struct Loss {
  Tick tick = 0;
  double x = 0;
  double z = 0;
};

// What the page needs to be told of a game, beside its records. Safe to call from several threads.
// cli/page/frontline_guide.hpp has Frontline's.
class GameGuide {
 public:
  virtual ~GameGuide() = default;

  virtual ContentList content() const = 0;
  // In the game's own encoding. It tells nothing of the seed.
  virtual Result<Bytes> scenery(const v1::Launch& launch) const = 0;
  // These read an all-seeing view: the first as it stands, and the second what its last update told.
  virtual std::vector<SeatFigures> figures(const protocol::View& view) const = 0;
  virtual std::vector<Loss> losses(const protocol::View& view) const = 0;
};

}  // namespace muster::web
