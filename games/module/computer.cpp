#include "games/module/computer.hpp"

#include <string>
#include <utility>

#include "games/module/output.hpp"

namespace muster::module {

Computer::Computer(SharedModule module, void* mind, Seat seat)
    : mind_(mind, Destroyer{std::move(module)}), seat_(seat) {}

Result<Computer> Computer::create(const State& state, Seat seat, std::string_view name) {
  const Module& module = *state.module();
  if (const auto known = module.check_computer(name); !known) return pass_on(known);
  void* mind = nullptr;
  if (const auto make = module.calls().computer_create) {
    const auto made =
        module.verdict("computer_create", make(std::string(name).c_str(), state.get(), raw(seat), &mind));
    if (!made) return pass_on(made);
  }
  return Computer(state.module(), mind, seat);
}

Result<Computer> Computer::restore(const State& state, Seat seat, std::string_view name, BytesView save) {
  auto computer = create(state, seat, name);
  const Module& module = *state.module();
  if (!computer || save.empty() || module.calls().computer_load == nullptr) return computer;
  const auto loaded = module.verdict(
      "computer_load", module.calls().computer_load(computer->mind_.get(), save.data(), save.size()));
  if (!loaded) return pass_on(loaded);
  return computer;
}

Result<std::vector<Bytes>> Computer::think(const State& state) {
  const bool one_input = module().input_every_tick();
  Output out(one_input ? MUSTER_MODULE_MAX_INPUT_BYTES : MUSTER_MODULE_MAX_ORDERS_BYTES,
             one_input ? 1 : MUSTER_MODULE_MAX_ORDERS);
  const char* const returned =
      module().calls().computer_think(mind_.get(), state.get(), raw(seat_), out.writer());
  return module().verdict("computer_think", out.failure(returned)).map([&] { return out.take_pieces(); });
}

Result<Bytes> Computer::save() const {
  if (module().calls().computer_save == nullptr) return Bytes();
  Output out(MUSTER_MODULE_MAX_COMPUTER_SAVE_BYTES);
  const char* const returned = module().calls().computer_save(mind_.get(), out.writer());
  return module().verdict("computer_save", out.failure(returned)).map([&] { return out.take_bytes(); });
}

}  // namespace muster::module
