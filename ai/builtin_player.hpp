#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ai/army.hpp"
#include "ai/preferences.hpp"
#include "ai/sites.hpp"
#include "sim/world.hpp"

namespace muster::ai {

// The copy of the match's shared stream that the server's computer players draw from, in seat order. It is
// taken afresh each tick; their orders then advance the real one by as much.
class SharedStreamCopy {
 public:
  sim::Random& for_tick(const sim::Globals& globals) {
    if (tick_ != globals.tick) copy_ = globals.shared_random;
    tick_ = globals.tick;
    return copy_;
  }

 private:
  std::optional<sim::Tick> tick_;
  sim::Random copy_;
};

// Ten squads, each with a task on a timetable. docs/computer-player.md describes them.
class BuiltinPlayer {
 public:
  // On the server it has the shared stream and the server-only commands. Elsewhere it has a stream of its
  // own.
  enum class Seating { server, client };

  // All that it keeps from one tick to the next.
  struct Memory {
    bool army_attacking = false;
    bool navy_attacking = false;
    sim::Vec2 siege_aim;
    // Until each squad's turn. Being relative, they suit a match that resumes earlier or later.
    std::array<sim::Tick, sim::squad_count> waits{};
  };

  BuiltinPlayer(const View& view, sim::Level level, Seating seating);

  // Call it once a tick.
  std::vector<sim::Order> think(sim::Random& stream);
  // For a seat that somebody else has played: its next sort also undoes what would keep units from their
  // tasks.
  void take_over() { taking_over_ = true; }

  Memory memory() const;
  // Any values will do.
  void recall(const Memory& memory);

 private:
  void sort(Turn& turn) const;
  // Returns the ticks until the squad's next turn.
  sim::Tick run(Turn& turn, Squad squad);

  View view_;
  Seating seating_;
  Preferences preferences_;
  Sites sites_;
  Force army_{Squad::land_strike, Squad::land_rally, sim::Mobility::ground, 20'000, 1};
  Force navy_{Squad::sea_strike, Squad::sea_rally, sim::Mobility::ship, 50'000, 3};
  sim::Vec2 siege_aim_;
  std::array<sim::Tick, sim::squad_count> next_turn_{};
  bool taking_over_ = false;
};

}  // namespace muster::ai
