#include "server/relay/frame_log.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "protocol/compression.hpp"
#include "protocol/limits.hpp"
#include "protocol/record_reader.hpp"
#include "protocol/v1/datagram.pb.h"
#include "protocol/wire.hpp"

namespace muster::server {
namespace {

// Small enough to unpack and parse on the network thread.
constexpr std::size_t full_block_bytes = 64 * protocol::kib;
constexpr std::size_t full_block_frames = 1024;

}  // namespace

std::size_t FrameLog::Block::cost() const {
  std::size_t bytes = sizeof(Block) + items.size() + ends.size() * sizeof(std::uint32_t);
  for (const Bytes& input : ledger.last_inputs) bytes += sizeof(Bytes) + input.size();
  return bytes;
}

Result<> FrameLog::append(const v1::Frame& frame) {
  if (auto noted = ledger_.note(frame); !noted) return noted;
  v1::FeedItem item;
  *item.mutable_frame() = frame;
  Block& open = blocks_.back();
  open.items += protocol::as_record(item);
  open.ends.push_back(static_cast<std::uint32_t>(open.items.size()));
  if (open.items.size() < full_block_bytes && open.ends.size() < full_block_frames) return {};

  Bytes packed = protocol::compress(open.items);
  open.items.swap(packed);
  open.ends.shrink_to_fit();
  packed_bytes_ += open.cost();
  blocks_.push_back({open.through(), ledger_});
  return {};
}

void FrameLog::trim_to(std::size_t max_bytes) {
  // The last packed block stays, for those who are a moment behind.
  for (; packed_bytes_ > max_bytes && blocks_.size() > 2; blocks_.pop_front())
    packed_bytes_ -= blocks_.front().cost();
}

FrameLog::Stretch FrameLog::read(Tick after, Tick at_most_through) {
  assert(holds(after) && after < at_most_through && at_most_through <= last_tick());
  const Block& block = block_after(after);
  const Tick through = std::min(at_most_through, block.through());
  const std::size_t begin = after == block.after ? 0 : block.ends[after - block.after - 1];
  return {items_of(block).substr(begin, block.ends[through - block.after - 1] - begin), through};
}

v1::Snapshot FrameLog::ledger_at(Tick tick) {
  assert(holds(tick));
  const Block& block = block_after(tick);
  protocol::Ledger ledger = block.ledger;
  if (tick > block.after) {
    protocol::RecordReader items(protocol::max_bulk_bytes);
    items.append(read(block.after, tick).items);
    // They were all noted once before.
    while (const auto item = items.next<v1::FeedItem>().value())
      static_cast<void>(ledger.note(item->frame()));
  }
  v1::Snapshot snapshot;
  snapshot.set_tick(tick);
  ledger.write_to(snapshot);
  return snapshot;
}

const FrameLog::Block& FrameLog::block_after(Tick tick) const {
  return *std::prev(std::ranges::upper_bound(blocks_, tick, {}, &Block::after));
}

BytesView FrameLog::items_of(const Block& block) {
  if (&block == &blocks_.back()) return block.items;
  if (unpacked_after_ != block.after)
    unpacked_ = protocol::decompress(block.items, block.ends.back()).value();
  unpacked_after_ = block.after;
  return unpacked_;
}

}  // namespace muster::server
