#include "server/web/access.hpp"

#include <gmock/gmock.h>

#include "tests/server/web/running_server.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

using WebAccess = RunningServer;

TEST_F(WebAccess, RefusesForeignOrigins) {
  start();
  const std::string host = fmt::format("127.0.0.1:{}", port());
  EXPECT_EQ(WebClient(port()).upgrade("Origin: http://" + host + "\r\n"), 101);
  for (const std::string& origin :
       std::vector<std::string>{"http://foreign.example", "null", "http://127.0.0.1:1",
                                "http://" + host + ".foreign.example", "ftp://" + host, host}) {
    EXPECT_EQ(WebClient(port()).upgrade("Origin: " + origin + "\r\n"), 403) << origin;
    EXPECT_EQ(get("/api/rooms", "Origin: " + origin + "\r\n").status, 403) << origin;
  }
  wait_on_server([&] { return site.sockets.size() == 1; });
}

TEST_F(WebAccess, RefusesForeignHostNamesOnLoopback) {
  start();
  for (const std::string host : {"LocalHost:1", "127.0.0.1", "[::1]:80"})
    EXPECT_EQ(get("/", "Host: " + host + "\r\n").status, 200) << host;
  for (const std::string host :
       {"foreign.example", "localhost.foreign.example", "127.0.0.1.foreign.example", ""})
    EXPECT_EQ(get("/", "Host: " + host + "\r\n").status, 403) << host;
  EXPECT_EQ(WebClient(port()).upgrade("Host: foreign.example\r\nOrigin: http://foreign.example\r\n"), 403);
}

TEST(PublicWebAccess, TakesAnyHostNameButOnlyItsOwnOrigin) {
  const web::Access access = must(web::Access::make({}, 80, false));
  const web::Request request{"/", {}};
  EXPECT_FALSE(access.intercept(request, {"play.example", "https://play.example", ""}));
  EXPECT_TRUE(access.intercept(request, {"play.example", "https://foreign.example", ""}));
}

TEST_F(WebAccess, AdmitsAnAllowedOriginThroughAProxy) {
  options.allowed_origins = {"HTTPS://Play.example:443/"};
  start();
  EXPECT_EQ(WebClient(port()).upgrade("Origin: https://play.example\r\n"), 101);
  EXPECT_EQ(WebClient(port()).upgrade("Host: play.example\r\nOrigin: https://play.example\r\n"), 101);
  EXPECT_EQ(WebClient(port()).upgrade("Origin: http://play.example\r\n"), 403);
}

TEST_F(WebAccess, SaysHowToWriteAnOrigin) {
  for (const char* origin : {"play.example", "https://play.example/muster", "https://*"}) {
    options.allowed_origins = {origin};
    EXPECT_THAT(error_of(try_start()), HasSubstr("write it as https://HOST")) << origin;
  }
}

TEST_F(WebAccess, TradesTheTokenForACookie) {
  const std::string token = web::make_token();
  options.token = token;
  start();
  EXPECT_EQ(server->url(), fmt::format("http://127.0.0.1:{}/?token={}", port(), token));
  const HttpAnswer welcome = get("/?token=" + token);
  const std::string cookie = fmt::format("muster_{}={}", port(), token);
  EXPECT_EQ(welcome.status, 303);
  EXPECT_EQ(welcome.fields.at("location"), "./");
  EXPECT_EQ(welcome.fields.at("set-cookie"), cookie + "; HttpOnly; SameSite=Strict");

  const std::string cookies = "Cookie: other=1; " + cookie + "\r\n";
  EXPECT_EQ(get("/", cookies).status, 200);
  EXPECT_EQ(get("/api/site", cookies).status, 200);
  EXPECT_EQ(WebClient(port()).upgrade(cookies), 101);
  // A page on another port of this machine is sent the cookie too.
  EXPECT_EQ(WebClient(port()).upgrade(cookies + "Origin: http://127.0.0.1:1\r\n"), 403);
}

TEST_F(WebAccess, RefusesEverythingWithoutTheToken) {
  options.token = "abcd";
  start();
  for (const char* target : {"/", "/page.js", "/api/site", "/?token=", "/?token=abc", "/?token=abcde"})
    EXPECT_EQ(get(target).status, 403) << target;
  EXPECT_EQ(WebClient(port()).upgrade(), 403);
  EXPECT_EQ(get("/", fmt::format("Cookie: muster_{}=abce\r\n", port())).status, 403);
  EXPECT_EQ(get("/", "Cookie: muster_1=abcd\r\n").status, 403);
  EXPECT_NE(web::make_token(), web::make_token());
}

}  // namespace
}  // namespace muster::test
