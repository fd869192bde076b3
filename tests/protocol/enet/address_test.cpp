#include "protocol/enet/address.hpp"

#include <gmock/gmock.h>

#include "tests/support/results.hpp"

namespace muster::protocol::enet {
namespace {

using test::must;

TEST(Address, ThePortIsOptional) {
  EXPECT_THAT(must(parse_host_and_port("example.org")), testing::FieldsAre("example.org", 27420));
  EXPECT_THAT(must(parse_host_and_port(" 127.0.0.1:65535 ")), testing::FieldsAre("127.0.0.1", 65535));
}

TEST(Address, OtherFormsAreRefused) {
  for (const char* text : {"", ":1", "a:", "a:0", "a:65536", "a:x", "::1", "udp://a"}) {
    EXPECT_FALSE(parse_host_and_port(text)) << text;
  }
}

TEST(Address, ANumericOneComesBackAsItWasWritten) {
  EXPECT_EQ(to_text(must(resolve({"127.0.0.1", 258}))), "127.0.0.1:258");
}

}  // namespace
}  // namespace muster::protocol::enet
