#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "games/module/module.hpp"
#include "protocol/game.hpp"

namespace muster::module {

struct Decision {
  std::optional<std::uint32_t> winner{};
  Bytes outcome{};
};

// One of a module's states. Nothing that the module returns is taken on trust.
class State {
 public:
  static Result<State> create(SharedModule module, const v1::Launch& launch);
  // A new state, with the save loaded into it.
  static Result<State> restore(SharedModule module, const v1::Launch& launch, BytesView save);

  Result<> step(Tick tick, std::span<const protocol::OrderView> orders);
  Checksum checksum() const { return Checksum{module()->calls().checksum(get())}; }
  Result<Bytes> save() const;
  Result<std::string> dump() const;
  // Nothing while the match is undecided.
  Result<std::optional<Decision>> decision() const;

  const SharedModule& module() const { return state_.get_deleter().module; }
  const void* get() const { return state_.get(); }
  // For one that must not be destroyed.
  void* abandon() { return state_.release(); }

 private:
  struct Destroyer {
    SharedModule module;
    void operator()(void* state) const { module->calls().destroy(state); }
  };

  State(SharedModule module, void* state, std::vector<std::uint32_t> teams);

  std::unique_ptr<void, Destroyer> state_;
  std::vector<std::uint32_t> teams_;
};

}  // namespace muster::module
