#include "protocol/datagram_seal.hpp"

#include <set>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "protocol/text.hpp"

namespace muster::protocol {
namespace {

// The bytes 00 to 1b.
Bytes secret() {
  Bytes bytes;
  while (bytes.size() < seal_secret_bytes) bytes.push_back(static_cast<char>(bytes.size()));
  return bytes;
}

Bytes sealed(std::uint32_t counter, BytesView plaintext = "muster") {
  return Sealer(secret(), counter).seal(plaintext).value();
}

// Python's `cryptography` package gives the same bytes.
TEST(DatagramSeal, MatchesTheTestVectors) {
  EXPECT_EQ(to_hex(sealed(0)), "00000000a95b70db6a3dcc88f19c561243446100e0f2c2ff66ec");
  EXPECT_EQ(to_hex(sealed(0x010203)), "030201009b579135ffed4f9e88c3c034d87415a9afe3a1d6fe1c");
}

RC_GTEST_PROP(DatagramSeal, OpensWhatWasSealed, (const std::vector<Bytes>& plaintexts)) {
  Sealer sealer(secret());
  Opener opener(secret());
  for (const Bytes& plaintext : plaintexts) {
    const Bytes packet = sealer.seal(plaintext).value();
    RC_ASSERT(packet.size() == plaintext.size() + seal_overhead_bytes);
    RC_ASSERT(opener.open(packet).value() == plaintext);
  }
}

RC_GTEST_PROP(DatagramSeal, AcceptsEachCounterOnceWithinTheWindow,
              (const std::vector<std::uint8_t>& counters)) {
  Opener opener(secret());
  std::set<int> accepted;
  for (const std::uint8_t counter : counters) {
    const bool in_window = accepted.empty() || *accepted.rbegin() - counter < 64;
    const bool fresh = in_window && accepted.insert(counter).second;
    const auto opened = opener.open(sealed(counter));
    RC_ASSERT(opened.has_value() == fresh);
    RC_ASSERT(fresh || opened.error() == SealFault::replayed);
  }
}

TEST(DatagramSeal, AnyChangeIsAForgeryAndUsesUpNoCounter) {
  const Bytes packet = sealed(5);
  Opener opener(secret());
  const auto is_forged = [&](BytesView bytes) {
    return opener.open(bytes) == tl::unexpected(SealFault::forged);
  };
  for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
    Bytes changed = packet;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
    EXPECT_TRUE(is_forged(changed)) << bit;
    EXPECT_TRUE(is_forged(packet.substr(0, bit / 8))) << bit;
  }
  EXPECT_EQ(opener.open(packet).value(), "muster");
}

TEST(DatagramSeal, StopsWhenTheKeyIsUsedUp) {
  Sealer sealer(secret(), max_sealed_datagrams - 1);
  EXPECT_TRUE(sealer.seal("last"));
  EXPECT_TRUE(sealer.used_up());
  EXPECT_FALSE(sealer.seal("one more"));
}

}  // namespace
}  // namespace muster::protocol
