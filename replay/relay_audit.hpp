#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "replay/reader.hpp"

namespace muster::replay {

struct RelayAudit {
  std::uint64_t agreed_checksums = 0;
  std::uint64_t saves = 0;
  // Empty unless the file contradicts itself, at the reader's tick.
  std::string contradiction{};
};

// All that can be checked of a relayed match without its game: that orders are numbered without gaps, and
// that checkpoints and players' saves fit the frames and the agreed checksums. The reader must not have moved
// yet.
Result<RelayAudit> audit_relayed(Reader& reader, std::optional<Tick> to = {});

}  // namespace muster::replay
