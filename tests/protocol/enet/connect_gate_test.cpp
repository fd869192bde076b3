#include "protocol/enet/connect_gate.hpp"

#include <gmock/gmock.h>

#include "tests/support/enet_bytes.hpp"

namespace muster::protocol::enet {
namespace {

using namespace std::chrono_literals;
using Verdict = ConnectGate::Verdict;

constexpr Instant start{1h};
constexpr Address here{1, 1000};

// How many pass at that moment, and the verdict on the next.
std::pair<int, Verdict> flood(ConnectGate& gate, Instant now, Address from, ConnectRequest request) {
  for (int admitted = 0; admitted < 1000; ++admitted) {
    if (const Verdict verdict = gate.judge(now, from, request); verdict != Verdict::admit)
      return {admitted, verdict};
  }
  return {1000, Verdict::admit};
}

TEST(ConnectGate, TrustsABurstAndThenAFewASecond) {
  ConnectGate gate;
  EXPECT_EQ(flood(gate, start, here, {}), std::pair(32, Verdict::challenge));
  EXPECT_EQ(flood(gate, start + 1s, here, {}), std::pair(10, Verdict::challenge));
}

TEST(ConnectGate, ACookieProvesOneAddressForUnderAMinute) {
  ConnectGate gate;
  const ConnectRequest proven = read_challenge(gate.challenge(start, here, {.id = 7})).value();
  EXPECT_EQ(proven.id, 7);
  EXPECT_EQ(flood(gate, start, {2, 1000}, proven).second, Verdict::challenge);
  EXPECT_EQ(flood(gate, start, {1, 1001}, proven).second, Verdict::challenge);
  EXPECT_EQ(flood(gate, start, here, proven), std::pair(200, Verdict::drop));
  EXPECT_EQ(flood(gate, start + 59s, here, proven).second, Verdict::drop);
  EXPECT_EQ(flood(gate, start + 60s, here, proven).second, Verdict::challenge);

  ConnectGate other;
  EXPECT_EQ(flood(other, start, here, proven).second, Verdict::challenge);
}

TEST(ConnectGate, AChallengeAmplifiesNothingAndIsNoEnetDatagram) {
  const Bytes challenge = ConnectGate().challenge(start, here, {});
  EXPECT_LT(challenge.size(), test::enet_bytes::connect(0, 0).size());
  EXPECT_FALSE(inspect(challenge));
  EXPECT_FALSE(read_challenge(challenge + "x"));
  EXPECT_FALSE(read_challenge("x" + challenge.substr(1)));
}

}  // namespace
}  // namespace muster::protocol::enet
