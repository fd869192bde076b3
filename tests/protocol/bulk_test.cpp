#include "protocol/bulk.hpp"

#include <gmock/gmock.h>

#include "protocol/compression.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::protocol {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

TEST(Bulk, TransfersOfAnySizeArriveWholeAndInOrder) {
  std::vector<Bytes> sent;
  BulkSender sender;
  for (const std::size_t size : {0U, 1U, 8191U, 8192U, 8193U, 65'536U, 300'000U}) {
    sender.enqueue(std::make_shared<const Bytes>(sent.emplace_back(test::noise(size, size))));
  }
  BulkReceiver receiver;
  std::vector<Bytes> received;
  while (const auto chunk = sender.next_chunk()) {
    if (auto whole = must(receiver.receive(*chunk))) received.push_back(std::move(*whole));
    EXPECT_TRUE(sender.acknowledge(receiver.receipt()));
  }
  EXPECT_TRUE(sender.idle());
  EXPECT_TRUE(received == sent);
}

TEST(Bulk, WithoutReceiptsOneWindowIsSent) {
  BulkSender sender;
  sender.enqueue(std::make_shared<const Bytes>(mib, 'x'));
  std::size_t sent = 0;
  while (const auto chunk = sender.next_chunk()) sent += chunk->data().size();
  EXPECT_EQ(sent, BulkSender::window_bytes);

  v1::BulkReceipt receipt;
  receipt.set_bytes(sent + 1);
  EXPECT_FALSE(sender.acknowledge(receipt));
  EXPECT_FALSE(sender.next_chunk());
}

TEST(Bulk, TheReceiverHasALimit) {
  BulkReceiver receiver(10);
  v1::BulkChunk chunk;
  chunk.set_data("12345");
  EXPECT_TRUE(receiver.receive(chunk));
  EXPECT_TRUE(receiver.receive(chunk));
  EXPECT_THAT(error_of(receiver.receive(chunk)), HasSubstr("over the limit of 10"));
}

TEST(Bulk, UnpacksWhatWasPackedAndNothingElse) {
  v1::Bulk bulk;
  bulk.mutable_snapshot()->set_state(Bytes(100'000, 'x'));
  const Bytes packed = *pack(bulk);
  EXPECT_LT(packed.size(), 100);
  EXPECT_EQ(must(unpack(packed)).snapshot().state().size(), 100'000);
  for (std::size_t size = 0; size < packed.size(); ++size)
    EXPECT_FALSE(unpack(packed.substr(0, size))) << size;
  EXPECT_THAT(error_of(unpack(compress("\xFF"))), HasSubstr("not a valid"));
}

TEST(Compression, RefusesABombByItsStatedSize) {
  const Bytes bomb = compress(Bytes(mib, '\0'));
  EXPECT_THAT(error_of(decompress(bomb, mib - 1)), HasSubstr("over the limit"));
  EXPECT_FALSE(decompress(bomb + bomb, mib));
}

}  // namespace
}  // namespace muster::protocol
