#pragma once

#include <optional>

#include "sim/battlefield.hpp"

namespace muster::sim {

// Income, then the work of builders and factories, then the limit of storage.
void run_economy(Battlefield& field);

// Where a builder must be to get on with its step: within `reach` of `place`.
struct Workplace {
  Vec2 place;
  Length reach;
  std::optional<Row> subject{};
};
// Nothing if the step is not one of work, or there is none left to do.
std::optional<Workplace> workplace_of(const Battlefield& field, Row builder);

// Building, repairing or producing, which may have to wait for resources.
struct Job {
  Row subject = 0;
  SeatId payer{};
  std::int32_t work = 0;  // For this tick, and no more than is left to do.
};
// Does what is free at once, and returns what is not.
std::optional<Job> work(Battlefield& field, Row builder);
// What that much more work on the job's subject costs, and doing it.
Resources cost_of(const Battlefield& field, Row subject, std::int32_t work);
void advance(Battlefield& field, Row subject, std::int32_t work);

}  // namespace muster::sim
