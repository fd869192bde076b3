#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include <muster.h>

#include "protocol/ids.hpp"

namespace muster::client {

struct ChecksumTally {
  std::uint64_t matched = 0;
  std::uint64_t desyncs = 0;
};

// Pairs the caller's checksums with those that they should be, whichever comes first: the caller may report
// late, and a relayed match's majority always does.
class ChecksumBook {
 public:
  static constexpr std::size_t max_kept = 8192;

  explicit ChecksumBook(ChecksumTally& tally) : tally_(&tally) {}

  // Both return the difference, if this completes a pair that differs.
  std::optional<muster_desync> note_own(Tick tick, Checksum checksum);
  std::optional<muster_desync> note_expected(Tick tick, Checksum checksum);
  std::optional<Checksum> own(Tick tick) const;

 private:
  using Column = std::map<Tick, Checksum>;

  std::optional<muster_desync> note(Column& column, Tick tick, Checksum checksum);

  ChecksumTally* tally_;
  Column own_;
  Column expected_;
};

}  // namespace muster::client
