#include "games/module/state.hpp"

#include <algorithm>
#include <utility>

#include "games/module/output.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::module {

State::State(SharedModule module, void* state, std::vector<std::uint32_t> teams)
    : state_(state, Destroyer{std::move(module)}), teams_(std::move(teams)) {}

Result<State> State::create(SharedModule module, const v1::Launch& launch) {
  const v1::MatchSettings& settings = launch.settings();
  std::vector<muster_module_seat> seats;
  std::vector<const muster_module_seat*> seat_list;
  std::vector<std::uint32_t> teams;
  seats.reserve(static_cast<std::size_t>(settings.seats_size()));
  for (const v1::SeatSettings& seat : settings.seats()) {
    seats.push_back({sizeof(muster_module_seat), seat.player().c_str(), seat.team(), seat.start(),
                     seat.colour(), seat.data().data(), seat.data().size()});
    seat_list.push_back(&seats.back());
    teams.push_back(seat.team());
  }
  const muster_module_launch given{.size = sizeof(muster_module_launch),
                                   .seed = settings.seed(),
                                   .tick_us = launch.tick_us(),
                                   .seat_count = static_cast<std::uint32_t>(seats.size()),
                                   .seats = seat_list.data(),
                                   .settings = settings.terms().settings().data(),
                                   .settings_size = settings.terms().settings().size()};
  void* state = nullptr;
  const char* failure = module->calls().create(&given, &state);
  if (failure == nullptr && state == nullptr) failure = "it gave neither a state nor a cause";
  if (const auto created = module->verdict("create", failure); !created) return pass_on(created);
  return State(std::move(module), state, std::move(teams));
}

Result<State> State::restore(SharedModule module, const v1::Launch& launch, BytesView save) {
  if (save.size() > MUSTER_MODULE_MAX_SAVE_BYTES)
    return fail("the save is over {} bytes", int{MUSTER_MODULE_MAX_SAVE_BYTES});
  auto state = create(std::move(module), launch);
  if (!state) return state;
  const Module& maker = *state->module();
  const auto loaded =
      maker.verdict("load", maker.calls().load(state->state_.get(), save.data(), save.size()));
  if (!loaded) return pass_on(loaded);
  return state;
}

Result<> State::step(Tick tick, std::span<const protocol::OrderView> orders) {
  std::vector<muster_module_order> given;
  given.reserve(orders.size());
  for (const auto& [seat, payload] : orders) {
    if (raw(seat) < teams_.size()) given.push_back({raw(seat), payload.data(), payload.size()});
  }
  const muster_module_frame frame{sizeof(muster_module_frame), tick, given.data(), given.size()};
  return module()->verdict("step", module()->calls().step(state_.get(), &frame));
}

Result<Bytes> State::save() const {
  Output out(MUSTER_MODULE_MAX_SAVE_BYTES);
  const char* const failure = out.failure(module()->calls().save(get(), out.writer()));
  Bytes saved = out.take_bytes();
  // On the wire, no bytes mean that there is no save.
  const bool wrote_nothing = failure == nullptr && saved.empty();
  if (const auto done = module()->verdict("save", wrote_nothing ? "it wrote nothing" : failure); !done)
    return pass_on(done);
  return saved;
}

Result<std::string> State::dump() const {
  Output out(MUSTER_MODULE_MAX_DUMP_BYTES);
  return module()->verdict("dump", out.failure(module()->calls().dump(get(), out.writer()))).map([&] {
    return out.take_bytes();
  });
}

Result<std::optional<Decision>> State::decision() const {
  Output out(MUSTER_MODULE_MAX_OUTCOME_BYTES);
  muster_module_result result{sizeof(muster_module_result), 0, -1, out.writer()};
  module()->calls().result(get(), &result);
  if (result.decided == 0) return std::nullopt;

  Decision decision{.outcome = out.take_bytes()};
  if (result.winner != -1) decision.winner = static_cast<std::uint32_t>(result.winner);
  const bool stranger = decision.winner && std::ranges::count(teams_, *decision.winner) == 0;
  const std::string misnamed = fmt::format("the winner is team {}, which no seat has", result.winner);
  if (const auto sound = module()->verdict("result", out.failure(stranger ? misnamed.c_str() : nullptr));
      !sound) {
    return pass_on(sound);
  }
  return decision;
}

}  // namespace muster::module
