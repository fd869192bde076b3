#include "client-lib/checksum_book.hpp"

namespace muster::client {

std::optional<muster_desync> ChecksumBook::note_own(Tick tick, Checksum checksum) {
  return note(own_, tick, checksum);
}

std::optional<muster_desync> ChecksumBook::note_expected(Tick tick, Checksum checksum) {
  return note(expected_, tick, checksum);
}

std::optional<Checksum> ChecksumBook::own(Tick tick) const {
  const auto found = own_.find(tick);
  return found != own_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<muster_desync> ChecksumBook::note(Column& column, Tick tick, Checksum checksum) {
  const auto [entry, added] = column.try_emplace(tick, checksum);
  if (!added && entry->second == checksum) return std::nullopt;
  entry->second = checksum;
  if (column.size() > max_kept + 1) column.erase(column.begin());

  const auto ours = own_.find(tick);
  const auto theirs = expected_.find(tick);
  if (ours == own_.end() || theirs == expected_.end()) return std::nullopt;
  if (ours->second != theirs->second) return muster_desync{tick, raw(theirs->second), raw(ours->second)};
  ++tally_->matched;
  return std::nullopt;
}

}  // namespace muster::client
