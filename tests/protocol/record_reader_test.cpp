#include "protocol/record_reader.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "protocol/v1/match.pb.h"
#include "tests/support/results.hpp"

namespace muster::protocol {
namespace {

std::string error_reading(BytesView bytes) {
  RecordReader reader(100);
  reader.append(bytes);
  return test::error_of(reader.next<v1::Order>());
}

RC_GTEST_PROP(RecordReader, GivesTheSameRecordsHoweverTheBytesAreCut,
              (const std::vector<Bytes>& payloads, std::uint8_t cut)) {
  Bytes stream;
  for (const Bytes& payload : payloads) {
    v1::Order order;
    order.set_payload(payload + payload);  // Some need a length of two bytes.
    stream += as_record(order);
  }
  RecordReader reader(stream.size());
  std::vector<Bytes> read;
  for (std::size_t at = 0; at < stream.size(); at += cut + 1U) {
    reader.append(stream.substr(at, cut + 1U));
    while (const auto order = test::must(reader.next<v1::Order>())) {
      read.push_back(order->payload().substr(order->payload().size() / 2));
    }
  }
  RC_ASSERT(read == payloads);
  RC_ASSERT(reader.unread_bytes() == 0U);
}

TEST(RecordReader, RefusesAnOversizedRecordBeforeItArrives) {
  EXPECT_EQ(error_reading("d"), "(no error)");
  EXPECT_EQ(error_reading("e"), "a message of 101 bytes is over the limit of 100");
}

TEST(RecordReader, RefusesAnEndlessLength) {
  EXPECT_EQ(error_reading("\x80\x80\x80\x80\x80"), "a message's length is longer than 5 bytes");
}

TEST(RecordReader, NamesTheTypeThatDoesNotParse) {
  EXPECT_EQ(error_reading("\x01\xFF"), "a message is not a valid muster.v1.Order");
}

}  // namespace
}  // namespace muster::protocol
