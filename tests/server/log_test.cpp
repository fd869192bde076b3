#include "server/log.hpp"

#include <gmock/gmock.h>

namespace muster::server {
namespace {

TEST(Logfmt, QuotesOnlyWhatNeedsIt) {
  EXPECT_EQ(to_logfmt("joined", {{"seat", 2}, {"name", "Zoë"}, {"room", "two words"}, {"key", ""}}),
            R"(event=joined seat=2 name=Zoë room="two words" key="")");
}

TEST(Logfmt, NoValueEndsTheLineOrPosesAsAField) {
  EXPECT_EQ(to_logfmt("joined", {{"name", "a\"\nadmin=1\\"}}), R"(event=joined name="a\"?admin=1\\")");
}

TEST(Logfmt, CutsALongValue) {
  EXPECT_LT(to_logfmt("joined", {{"name", std::string(100'000, 'x')}}).size(), 1100);
}

}  // namespace
}  // namespace muster::server
