#include "protocol/identity.hpp"

#include <algorithm>
#include <future>

#include <gmock/gmock.h>

#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::protocol {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using test::must;
using testing::HasSubstr;

TEST(Identity, IsMadeOnFirstUseForItsOwnerAloneAndThenKept) {
  const test::ScratchDirectory scratch;
  const std::string path = scratch.path("new/key.pem");
  const Fingerprint first = must(Identity::load_or_create(path)).fingerprint();
  EXPECT_EQ(must(Identity::load_or_create(path)).fingerprint(), first);
  EXPECT_NE(Identity::generate().fingerprint(), first);
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::ranges::distance(fs::directory_iterator(scratch.path("new"))), 1);
}

TEST(Identity, RacersEndUpWithOneKey) {
  const test::ScratchDirectory scratch;
  const auto load = [&] {
    return must(Identity::load_or_create(scratch.path("key.pem"))).fingerprint().hex();
  };
  std::vector<std::future<std::string>> racers(8);
  for (auto& racer : racers) racer = std::async(std::launch::async, load);
  for (auto& racer : racers) EXPECT_EQ(racer.get(), load());
}

TEST(Identity, ADamagedFileIsNamedAndNeverReplaced) {
  const test::ScratchDirectory scratch;
  for (const char* content : {"", "not a key"}) {
    const std::string path = scratch.write("key.pem", content);
    EXPECT_THAT(error_of(Identity::load_or_create(path)), HasSubstr(path + " is not an unencrypted Ed25519"));
    EXPECT_EQ(scratch.read("key.pem"), content);
  }
}

TEST(Identity, AFileThatCannotBeMadeFailsWithTheSystemsReason) {
  const test::ScratchDirectory scratch;
  EXPECT_THAT(error_of(Identity::load_or_create(scratch.path(std::string(300, 'k')))),
              HasSubstr("name too long"));
}

TEST(Fingerprint, ParsesSixtyFourHexDigitsInEitherCase) {
  EXPECT_EQ(must(Fingerprint::parse(" " + std::string(64, 'A') + "\r\n")).hex(), std::string(64, 'a'));
  for (const std::string& text :
       {std::string(), std::string(63, 'a'), std::string(65, 'a'), std::string(64, 'g')}) {
    EXPECT_FALSE(Fingerprint::parse(text)) << text;
  }
}

}  // namespace
}  // namespace muster::protocol
