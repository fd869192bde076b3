#include "protocol/bulk.hpp"

#include <algorithm>
#include <utility>

#include "protocol/compression.hpp"
#include "protocol/wire.hpp"

namespace muster::protocol {

PackedBulk pack(const v1::Bulk& bulk) {
  return std::make_shared<const Bytes>(compress(bulk.SerializeAsString()));
}

Result<v1::Bulk> unpack(BytesView packed) {
  const auto plain = decompress(packed, max_bulk_bytes);
  if (!plain) return pass_on(plain);
  auto bulk = parse<v1::Bulk>(*plain);
  if (!bulk) return fail("a bulk transfer is not a valid muster.v1.Bulk");
  return std::move(*bulk);
}

bool BulkSender::acknowledge(const v1::BulkReceipt& receipt) {
  if (receipt.bytes() > sent_) return false;
  acknowledged_ = std::max(acknowledged_, receipt.bytes());
  return true;
}

std::optional<v1::BulkChunk> BulkSender::next_chunk() {
  if (queue_.empty() || sent_ - acknowledged_ + chunk_bytes > window_bytes) return std::nullopt;
  const Bytes& bulk = *queue_.front();
  v1::BulkChunk chunk;
  chunk.set_data(bulk.substr(sent_of_first_, chunk_bytes));
  sent_of_first_ += chunk.data().size();
  sent_ += chunk.data().size();
  if (sent_of_first_ == bulk.size()) {
    chunk.set_last(true);
    sent_of_first_ = 0;
    queue_.pop_front();
  }
  return chunk;
}

Result<std::optional<Bytes>> BulkReceiver::receive(const v1::BulkChunk& chunk) {
  if (partial_.size() + chunk.data().size() > max_bytes_) {
    return fail("a bulk transfer is over the limit of {} bytes", max_bytes_);
  }
  partial_.append(chunk.data());
  received_ += chunk.data().size();
  if (!chunk.last()) return std::nullopt;
  return std::exchange(partial_, {});
}

v1::BulkReceipt BulkReceiver::receipt() const {
  v1::BulkReceipt receipt;
  receipt.set_bytes(received_);
  return receipt;
}

}  // namespace muster::protocol
