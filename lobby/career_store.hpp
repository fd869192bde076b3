#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lobby/career.hpp"
#include "lobby/registry.hpp"

namespace muster::lobby {

// Names a write. Writes reach the disk in the order of their tickets.
enum class Ticket : std::uint64_t {};

// Where a server's careers outlive it. No call waits for a disk.
class CareerStore {
 public:
  virtual ~CareerStore() = default;

  // Those that it held when it was opened. For one caller, once.
  virtual std::vector<Career> take_careers() = 0;
  // In seconds since 1970.
  virtual std::int64_t wall_time() const = 0;

  // These two fail while the disk does.
  virtual Result<Ticket> put_career(Career career) = 0;
  virtual Result<Ticket> remove_career(std::string id) = 0;
  // In one transaction: the result, as Registry::note_result() has it, and the career that it led to. Only a
  // career of the revision before is replaced. It waits for as long as the disk fails.
  virtual Ticket conclude_mission(MatchResult result, Career career) = 0;
  virtual bool has_stored(Ticket ticket) const = 0;
};

}  // namespace muster::lobby
