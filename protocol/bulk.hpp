#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/limits.hpp"
#include "protocol/result.hpp"
#include "protocol/v1/control.pb.h"

// Large messages travel in chunks against receipts, so that a slow reader holds one window of the sender's
// memory and never keeps a small message waiting for long.
namespace muster::protocol {

// Compressed once, however many links carry it.
using PackedBulk = std::shared_ptr<const Bytes>;

PackedBulk pack(const v1::Bulk& bulk);
Result<v1::Bulk> unpack(BytesView packed);

class BulkSender {
 public:
  static constexpr std::size_t chunk_bytes = 8 * kib;
  static constexpr std::size_t window_bytes = 64 * kib;

  void enqueue(PackedBulk bulk) { queue_.push_back(std::move(bulk)); }
  // False if it claims bytes that were never sent.
  bool acknowledge(const v1::BulkReceipt& receipt);
  // Nothing while the window is full.
  std::optional<v1::BulkChunk> next_chunk();
  bool idle() const { return queue_.empty(); }
  std::uint64_t acknowledged_bytes() const { return acknowledged_; }

 private:
  std::deque<PackedBulk> queue_;
  std::size_t sent_of_first_ = 0;
  std::uint64_t sent_ = 0;
  std::uint64_t acknowledged_ = 0;
};

class BulkReceiver {
 public:
  explicit BulkReceiver(std::size_t max_bytes = max_bulk_bytes) : max_bytes_(max_bytes) {}

  void set_limit(std::size_t max_bytes) { max_bytes_ = max_bytes; }
  // The packed bulk, once its last chunk is in.
  Result<std::optional<Bytes>> receive(const v1::BulkChunk& chunk);
  v1::BulkReceipt receipt() const;

 private:
  std::size_t max_bytes_;
  Bytes partial_;
  std::uint64_t received_ = 0;
};

}  // namespace muster::protocol
