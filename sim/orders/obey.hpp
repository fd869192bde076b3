#pragma once

#include <optional>
#include <vector>

#include "sim/battlefield.hpp"

namespace muster::sim {

// Nothing means that it was carried out.
using Outcome = std::optional<Refusal>;

Outcome obey(Battlefield& field, const Order& order);

// An order whose units have been found: alive, the seat's own, each once, in the order given.
struct Assignment {
  Battlefield& field;
  SeatId seat;
  std::vector<Row> group;
  bool queued;
};

// Of units.
Outcome carry_out(Assignment& job, const Stop& stop);
Outcome carry_out(Assignment& job, const AtPlace& command);
Outcome carry_out(Assignment& job, const AtUnit& command);
Outcome carry_out(Assignment& job, const Build& build);
Outcome carry_out(Assignment& job, const Produce& produce);
Outcome carry_out(Assignment& job, const Reclaim& reclaim);
Outcome carry_out(Assignment& job, const SelfDestruct& command);
Outcome carry_out(Assignment& job, const Stance& stance);
Outcome carry_out(Assignment& job, const JoinSquad& join);
Outcome carry_out(Assignment& job, const March& march);
Outcome carry_out(Assignment& job, const Task& task);

// Of the seat.
Outcome carry_out(Assignment& job, const Give& give);
Outcome carry_out(Assignment& job, const Ally& ally);
Outcome carry_out(Assignment& job, const Resign& resign);
Outcome carry_out(Assignment& job, const AdvanceSharedStream& advance);

inline bool on_the_server(const Assignment& job) {
  return job.field.scenario.seats[index_of(job.seat)].computer.has_value();
}

}  // namespace muster::sim
