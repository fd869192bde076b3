#include "games/frontline/brain_source.hpp"

#include <utility>

#include "protocol/v1/match.pb.h"

namespace muster::frontline {
namespace {

tl::unexpected<Error> no_brains() {
  return fail("this program runs no brains; choose builtin");
}

}  // namespace

Result<> complete_brain(const BrainSource* brains, muster::v1::SeatSettings& seat, std::string_view rules) {
  if (brains == nullptr) return no_brains();
  return brains->complete(seat, rules);
}

Result<std::unique_ptr<protocol::ComputerPlayer>> seat_brain(const BrainSource* brains,
                                                             std::string_view player, Chair chair) {
  if (brains == nullptr) return no_brains();
  muster::v1::SeatSettings chosen = chair.settings.seats(static_cast<int>(index_of(chair.seat)));
  if (chosen.player() != player) {
    chosen.Clear();
    chosen.set_player(std::string(player));
    if (const auto known = brains->complete(chosen, chair.settings.rules()); !known) return pass_on(known);
  }
  return brains->seat(chosen, std::move(chair));
}

}  // namespace muster::frontline
