#include "client-lib/pins.hpp"

#include <gmock/gmock.h>

#include "tests/support/harness.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

// Every harness is a server with a new key, at the same address.
class Pins : public testing::Test {
 protected:
  const TestClient& visit(Harness& server, const std::string& key = {}) {
    return server.join_and_finish(
        {.name = "ann", .create = {"toy"}, .follow_ticks = 1, .adjust = [&](muster_config& config) {
           config.data_dir = data_dir.c_str();
           config.server_key = key.empty() ? nullptr : key.c_str();
         }});
  }

  static std::string key_of(const Harness& server) { return server.server_identity().fingerprint().hex(); }
  static std::string pin_of(const Harness& server) { return "muster-pin 1 " + key_of(server); }

  ScratchDirectory home;
  std::string data_dir = home.path();
  std::string pin_file = "servers/127.0.0.1_27420.pin";
  Harness first;
  Harness second;
};

TEST_F(Pins, TheFirstKeyMetIsKeptAndAChangedOneRefused) {
  EXPECT_EQ(visit(first).close_reason, MUSTER_CLOSE_LEFT);
  const TestClient& refused = visit(second);
  EXPECT_EQ(refused.close_reason, MUSTER_CLOSE_SERVER_KEY_CHANGED);
  EXPECT_THAT(refused.close_text, testing::AllOf(HasSubstr("expected " + key_of(first)),
                                                 HasSubstr("found " + key_of(second)), HasSubstr(pin_file)));
  EXPECT_THAT(second.log().lines("joined"), testing::IsEmpty());
  EXPECT_EQ(home.read(pin_file), pin_of(first) + "\n");
}

TEST_F(Pins, AGivenKeyReplacesThePinOnlyOnceItIsProven) {
  visit(first);
  EXPECT_EQ(visit(second, std::string(64, '0')).close_reason, MUSTER_CLOSE_SERVER_KEY_CHANGED);
  EXPECT_EQ(home.read(pin_file), pin_of(first) + "\n");
  EXPECT_EQ(visit(second, key_of(second)).close_reason, MUSTER_CLOSE_LEFT);
  EXPECT_EQ(home.read(pin_file), pin_of(second) + "\n");
}

TEST_F(Pins, AFileThatWindowsSavedIsRead) {
  home.write(pin_file, "\xEF\xBB\xBF" + pin_of(first) + "\r\n");
  EXPECT_EQ(visit(first).close_reason, MUSTER_CLOSE_LEFT);
}

TEST_F(Pins, ADamagedFileIsNoReasonToTrustAnew) {
  for (const std::string& damaged : {std::string(), key_of(first), std::string("muster-pin 1\n"),
                                     "muster-pin 0 " + key_of(first), pin_of(first) + "0"}) {
    home.write(pin_file, damaged);
    EXPECT_THAT([&] { visit(first); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("mend the file")))
        << damaged;
  }
}

TEST_F(Pins, ALaterFormatIsRefusedAndLeftAlone) {
  const std::string later = "muster-pin 2\n" + key_of(first) + "\n";
  home.write(pin_file, later);
  EXPECT_THAT([&] { visit(first); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("it has format 2")));
  EXPECT_EQ(home.read(pin_file), later);
}

TEST(PinPath, StaysInItsDirectory) {
  EXPECT_EQ(client::pin_path("data", {"../Host", 1}), "data/servers/_._host_1.pin");
}

}  // namespace
}  // namespace muster::test
