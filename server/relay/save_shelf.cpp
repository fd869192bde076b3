#include "server/relay/save_shelf.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace muster::server {

protocol::PackedBulk pack_snapshot(v1::Snapshot snapshot, FeedId feed) {
  v1::Bulk bulk;
  *bulk.mutable_snapshot() = std::move(snapshot);
  bulk.mutable_snapshot()->set_feed_number(raw(feed));
  return protocol::pack(bulk);
}

void SaveShelf::add(PeerSave save, Tick shown_to_all) {
  save.id = SaveId{++added_};
  saves_.push_back(std::move(save));
  std::size_t bytes = 0;
  for (const PeerSave& kept : saves_) bytes += kept.packed->size();
  while (saves_.size() > 1 &&
         (bytes > max_bytes || (saves_.size() > spare_saves && saves_[spare_saves].tick <= shown_to_all))) {
    bytes -= saves_.front().packed->size();
    saves_.erase(saves_.begin());
  }
}

PeerSave* SaveShelf::find(SaveId id) {
  const auto save = std::ranges::find(saves_, id, &PeerSave::id);
  return save == saves_.end() ? nullptr : &*save;
}

PeerSave* SaveShelf::choose(Reach reach, const std::set<SaveId>& refused) {
  const auto merit = [&](const PeerSave& save) {
    return std::tuple(save.trust >= PeerSave::Trust::backed && save.tick >= reach.recent,
                      save.trust != PeerSave::Trust::doubted, save.tick);
  };
  PeerSave* best = reach.first == 0 ? &launch_ : nullptr;
  for (PeerSave& save : saves_) {
    if (save.tick < reach.first || save.tick > reach.last || refused.contains(save.id)) continue;
    if (best == nullptr || merit(save) > merit(*best)) best = &save;
  }
  return best;
}

// One player's word cannot take a good save from the others.
bool SaveShelf::note_failure(SaveId id, Seat seat) {
  PeerSave* const save = find(id);
  if (save == nullptr || save->failed_by == seat) return false;
  if (save->failed_by) {
    const bool was_in_use = save->trust != PeerSave::Trust::doubted;
    std::erase_if(saves_, [id](const PeerSave& candidate) { return candidate.id == id; });
    return was_in_use;
  }
  save->failed_by = seat;
  if (save->trust == PeerSave::Trust::confirmed) return false;
  save->trust = PeerSave::Trust::doubted;
  return true;
}

FeedId SaveShelf::last_feed() const {
  return saves_.empty() ? FeedId::none : std::ranges::max_element(saves_, {}, &PeerSave::feed)->feed;
}

}  // namespace muster::server
