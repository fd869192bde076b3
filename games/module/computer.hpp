#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "games/module/state.hpp"

namespace muster::module {

// One of a module's computer players. It is given the state anew for each call.
class Computer {
 public:
  static Result<Computer> create(const State& state, Seat seat, std::string_view name);
  // A new player, with the save loaded into it.
  static Result<Computer> restore(const State& state, Seat seat, std::string_view name, BytesView save);

  Result<std::vector<Bytes>> think(const State& state);
  // Empty for a player that keeps nothing.
  Result<Bytes> save() const;

 private:
  struct Destroyer {
    SharedModule module;
    void operator()(void* mind) const { module->calls().computer_destroy(mind); }
  };

  Computer(SharedModule module, void* mind, Seat seat);
  const Module& module() const { return *mind_.get_deleter().module; }

  std::unique_ptr<void, Destroyer> mind_;
  Seat seat_;
};

}  // namespace muster::module
