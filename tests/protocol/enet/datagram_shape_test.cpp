#include "protocol/enet/datagram_shape.hpp"

#include <gmock/gmock.h>

#include "tests/support/enet_bytes.hpp"
#include "tests/support/noise.hpp"

namespace muster::protocol::enet {
namespace {

using namespace test::enet_bytes;

TEST(DatagramShape, AcceptsTheCommandsThatTheProtocolUses) {
  const auto shape = inspect(header(0x3007) + ping() + reliable(1, "abc") + unsequenced("de"));
  EXPECT_EQ(shape.value().slot, 7);
  EXPECT_FALSE(shape.value().connect);
}

TEST(DatagramShape, ReadsAConnectWhichMustBeAloneAndNameNoSlot) {
  EXPECT_THAT(inspect(connect(11, 22)).value().connect.value(), testing::FieldsAre(11, 22));
  EXPECT_FALSE(inspect(connect(11, 22) + ping()));
  EXPECT_FALSE(inspect(header(0x8001) + connect(11, 22).substr(2)));
  EXPECT_FALSE(inspect(header(0x0FFF) + ping()));
}

TEST(DatagramShape, RefusesFragmentsWhereverTheyAre) {
  EXPECT_FALSE(inspect(header(0) + fragment()));
  EXPECT_FALSE(inspect(header(0) + ping() + fragment()));
  EXPECT_FALSE(inspect(header(0) + fragment(0x0C)));
}

TEST(DatagramShape, RefusesPacketsOnTheWrongChannel) {
  EXPECT_FALSE(inspect(header(0) + reliable(1, "x", 1)));
  EXPECT_FALSE(inspect(header(0) + unsequenced("x", 0)));
}

TEST(DatagramShape, RefusesWhatIsCompressedCutTooLongOrTooCrowded) {
  EXPECT_FALSE(inspect(header(0x4000) + ping()));
  const Bytes whole = header(0) + reliable(1, "abc");
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_FALSE(inspect(whole.substr(0, size))) << size;
  EXPECT_TRUE(inspect(header(0) + reliable(1, Bytes(1192, 'x'))));
  EXPECT_FALSE(inspect(header(0) + reliable(1, Bytes(1193, 'x'))));

  Bytes crowded = header(0);
  for (int count = 0; count < 32; ++count) crowded += ping();
  EXPECT_TRUE(inspect(crowded));
  EXPECT_FALSE(inspect(crowded + ping()));
}

TEST(DatagramShape, NoiseAlmostNeverPasses) {
  int passed = 0;
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) passed += inspect(test::noise(seed % 64, seed)) ? 1 : 0;
  EXPECT_LT(passed, 100);
}

TEST(DatagramShape, TheReliableWindowWrapsAndLetsOldNumbersPass) {
  const auto within = [](std::uint16_t number, std::uint16_t delivered) {
    return within_reliable_window(header(0) + reliable(number, "x"), delivered);
  };
  EXPECT_TRUE(within(512, 0));
  EXPECT_FALSE(within(513, 0));
  EXPECT_TRUE(within(3, 65'530));
  EXPECT_TRUE(within(65'530, 3));
}

}  // namespace
}  // namespace muster::protocol::enet
