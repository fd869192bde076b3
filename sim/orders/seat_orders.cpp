#include <algorithm>

#include "sim/lifecycle.hpp"
#include "sim/orders/obey.hpp"

namespace muster::sim {
namespace {

bool is_another_player(const Assignment& job, SeatId other) {
  return other != job.seat && index_of(other) < job.field.scenario.seats.size() &&
         job.field.state.seats.status[index_of(other)] != SeatStatus::defeated;
}

}  // namespace

Outcome carry_out(Assignment& job, const Give& give) {
  Battlefield& field = job.field;
  if (!is_another_player(job, give.to)) return Refusal::no_such_seat;
  if (field.enemies_of(field.scenario.team_of(job.seat)).has(field.scenario.team_of(give.to)))
    return Refusal::not_an_ally;
  const bool named_units = !job.group.empty();
  std::erase_if(job.group, [&](Row row) { return !can_change_hands(field, row); });
  if (named_units && job.group.empty()) return Refusal::none_able;

  for (const Row row : job.group) change_hands(field, row, give.to);
  // No more than the giver has, or than the other has room for.
  Seats& seats = field.state.seats;
  Resources& from = seats.stock[index_of(job.seat)];
  Resources& to = seats.stock[index_of(give.to)];
  const Resources asked = Resources::whole(give.metal, give.energy);
  const Resources room = seats.storage[index_of(give.to)] - to;
  const Resources given{std::clamp<std::int64_t>(room.metal, 0, std::min(asked.metal, from.metal)),
                        std::clamp<std::int64_t>(room.energy, 0, std::min(asked.energy, from.energy))};
  from = from - given;
  to += given;
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const Ally& ally) {
  if (!is_another_player(job, ally.with)) return Refusal::no_such_seat;
  const TeamId own = job.field.scenario.team_of(job.seat);
  const TeamId other = job.field.scenario.team_of(ally.with);
  if (own == other) return Refusal::unfit_target;
  TeamSet& offered = job.field.state.teams.alliances_offered[index_of(own)];
  if (ally.offered) {
    offered.add(other);
  } else {
    offered.remove(other);
  }
  job.field.update_hostility();
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const Resign& /*resign*/) {
  job.field.state.seats.status[index_of(job.seat)] = SeatStatus::defeated;
  return std::nullopt;
}

Outcome carry_out(Assignment& job, const AdvanceSharedStream& advance) {
  if (!on_the_server(job)) return Refusal::server_only;
  job.field.state.globals.shared_random.skip(advance.draws);
  return std::nullopt;
}

}  // namespace muster::sim
