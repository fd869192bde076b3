#include <gmock/gmock.h>

#include "tests/server/web/running_server.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Listening : public RunningServer {
 protected:
  // Writes NAME.crt and NAME.key, and has the options use them.
  void certify(const std::string& name) {
    options.certificate = files.path(name + ".crt");
    options.key = files.path(name + ".key");
    make_certificate(*options.certificate, *options.key);
  }
};

TEST_F(Listening, SpeaksTlsWithACertificate) {
  certify("server");
  start();
  EXPECT_THAT(server->url(), StartsWith("https://"));
  EXPECT_EQ(get("/").status, 0);
  WebClient client(port());
  ASSERT_TRUE(client.start_tls(*options.certificate));
  EXPECT_EQ(client.get("/").body, "<p>page</p>");
  ASSERT_EQ(client.upgrade(), 101);
  const Bytes message(60'000, 'x');
  client.send_frame(message);
  EXPECT_TRUE(client.receive_frame().value().payload == message);
  client.send_frame("bye");
  EXPECT_EQ(client.receive_close_code(), 1000);
}

TEST_F(Listening, HangsUpOnAHandshakeThatStalls) {
  certify("server");
  options.limits.request_time = std::chrono::milliseconds(20);
  start();
  EXPECT_EQ(WebClient(port()).receive_to_end(), "");
}

TEST_F(Listening, NamesWhatIsWrongWithACertificate) {
  certify("other");
  certify("server");
  options.key = files.path("other.key");
  EXPECT_THAT(error_of(try_start()), HasSubstr("other.key is not the key of"));
  options.certificate = files.write("text", "text");
  EXPECT_THAT(error_of(try_start()), HasSubstr("text is not a certificate"));
  options.key.reset();
  EXPECT_THAT(error_of(try_start()), HasSubstr("both a certificate and its key"));
}

TEST_F(Listening, TakesIpv6BesideIpv4) {
  if (!has_ipv6_loopback()) GTEST_SKIP() << "this machine has no IPv6";
  start();
  WebClient client(port(), "::1");
  ASSERT_EQ(client.upgrade(), 101);
  wait_on_server([&] { return !site.sockets.empty(); });
  on_server([&] { EXPECT_EQ(site.sockets[0]->address(), "::1"); });
}

TEST_F(Listening, TakesIpv6Alone) {
  if (!has_ipv6_loopback()) GTEST_SKIP() << "this machine has no IPv6";
  options.bind = "::1";
  start();
  EXPECT_EQ(server->url(), fmt::format("http://[::1]:{}/", port()));
  EXPECT_EQ(WebClient(port(), "::1").get("/").status, 200);
}

TEST_F(Listening, RefusesAPortInUseAndTakesItBackAtOnce) {
  start();
  options.port = port();
  EXPECT_THAT(error_of(try_start()), HasSubstr(fmt::format("cannot listen on TCP 127.0.0.1:{}", port())));
  {
    // The server closes first, which leaves its end of the connection waiting in the kernel.
    WebClient client(port());
    EXPECT_EQ(client.get("/").status, 200);
    stop();
  }
  start();
  EXPECT_EQ(get("/").status, 200);
}

TEST_F(Listening, RefusesAPageDirectoryThatIsNotThere) {
  options.page_dir = files.path("absent");
  EXPECT_THAT(error_of(try_start()), HasSubstr("absent is not a directory"));
}

}  // namespace
}  // namespace muster::test
