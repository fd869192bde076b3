#include <gmock/gmock.h>

#include "tests/server/web/running_server.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Http = RunningServer;

TEST_F(Http, ServesThePageUnderAStrictPolicy) {
  start();
  const HttpAnswer page = get("/");
  EXPECT_EQ(page.body, "<p>page</p>");
  EXPECT_THAT(page.fields.at("content-type"), StartsWith("text/html"));
  EXPECT_THAT(page.fields.at("content-security-policy"), StartsWith("default-src 'self';"));
  EXPECT_THAT(page.fields.at("content-security-policy"), Not(HasSubstr("unsafe")));
  EXPECT_EQ(page.fields.at("x-content-type-options"), "nosniff");
  EXPECT_THAT(get("/page.js").fields.at("content-type"), StartsWith("text/javascript"));
  EXPECT_EQ(get("/absent.js").status, 404);
}

TEST_F(Http, ServesTheBuiltInPage) {
  options.page_dir.reset();
  start();
  EXPECT_THAT(get("/").body, HasSubstr("page.js"));
  EXPECT_EQ(get("/page.js").status, 200);
}

TEST_F(Http, SendsAFileAgainOnlyOnceItHasChanged) {
  start();
  const std::string held = "If-None-Match: W/" + get("/page.js").fields.at("etag") + "\r\n";
  WebClient client(port());
  EXPECT_EQ(client.get("/page.js", held).status, 304);
  files.write("page/page.js", "let other;");
  EXPECT_EQ(client.get("/page.js", held).body, "let other;");
}

TEST_F(Http, DecodesRequestsAndAnswersThemInOrder) {
  start();
  WebClient client(port());
  client.send_request("HEAD", "/");
  client.send_request("GET", "/api/r%6Foms?a=%3C%26&b");
  client.send_request("GET", "/", "Connection: close\r\n");
  EXPECT_EQ(client.receive_header().fields.at("content-length"), "11");
  EXPECT_EQ(client.receive_answer().body, "/api/rooms [a=<&] [b=]");
  EXPECT_EQ(client.receive_answer().body, "<p>page</p>");
  EXPECT_EQ(client.receive_to_end(), "");
}

TEST_F(Http, RefusesPathTricks) {
  const std::string secret = files.write("secret", "secret");
  files.write("page/.hidden", "secret");
  std::filesystem::create_symlink(secret, files.path("page/link"));
  start();
  for (const std::string target :
       {"/../secret", "/%2e%2e/secret", "/..%2fsecret", "/a%2f..%2f..%2fsecret", "/%252e%252e/secret",
        "/..\\secret", "/./page.js", "/.hidden", "/page.js%00.png", "/api/../../secret", "/api//rooms", "/%",
        "/%4", "/%zz", "/?x=%", "page.js", "http://127.0.0.1/page.js"}) {
    EXPECT_EQ(get(target).status, 400) << target;
  }
  EXPECT_EQ(get("/" + secret).status, 400);
  EXPECT_EQ(get("/link").status, 404);
}

TEST_F(Http, RefusesOtherMethodsBodiesAndNonsense) {
  start();
  const auto status_for = [&](BytesView request) {
    WebClient client(port());
    client.send(request);
    const unsigned status = client.receive_answer().status;
    EXPECT_EQ(client.receive_to_end(), "");
    return status;
  };
  EXPECT_EQ(status_for("POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\nx"), 405);
  EXPECT_EQ(status_for("GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\nx"), 400);
  EXPECT_EQ(status_for("GET / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"), 400);
  EXPECT_EQ(status_for("\x16\x03\x01 nonsense\r\n\r\n"), 400);
}

TEST_F(Http, RefusesAnOversizedHeader) {
  start();
  EXPECT_EQ(get("/", "Cookie: " + std::string(15'000, 'x') + "\r\n").status, 200);
  EXPECT_EQ(get("/?" + std::string(20'000, 'x')).status, 431);
  std::string endless = "GET / HTTP/1.1\r\n";
  while (endless.size() < 100'000) endless += "Field: value\r\n";
  WebClient client(port());
  client.send(endless);
  EXPECT_EQ(client.receive_answer().status, 431);
}

TEST_F(Http, HangsUpOnARequestThatStalls) {
  options.limits.request_time = 20ms;
  start();
  WebClient silent(port());
  WebClient halting(port());
  halting.send("GET / HTTP/1.1\r\nHost: loc");
  EXPECT_EQ(silent.receive_to_end(), "");
  EXPECT_EQ(halting.receive_to_end(), "");
}

TEST_F(Http, WaitsForALateAnswer) {
  web::Respond kept;
  site.answer = [&](web::Respond respond) { kept = std::move(respond); };
  start();
  WebClient client(port());
  client.send_request("GET", "/api/slow");
  wait_on_server([&] { return kept != nullptr; });
  on_server([&] { kept({.content_type = "text/plain", .body = "late"}); });
  EXPECT_EQ(client.receive_answer().body, "late");
}

TEST_F(Http, HangsUpIfTheSiteNeverAnswers) {
  options.limits.answer_time = 20ms;
  site.answer = [](const web::Respond&) {};
  start();
  EXPECT_EQ(get("/api/slow").status, 0);
}

TEST_F(Http, SendsADownloadAsLongAsItWas) {
  Bytes content;
  while (content.size() < 400'000) content += std::to_string(content.size());
  const std::string path = files.write("A \"match\".mreplay", content);
  site.answer = [&](const web::Respond& respond) { respond({.content_type = "a/b", .file = path}); };
  start();
  WebClient client(port());
  client.send_request("HEAD", "/api/file");
  EXPECT_EQ(client.receive_header().fields.at("content-length"), std::to_string(content.size()));
  const HttpAnswer download = client.get("/api/file");
  EXPECT_TRUE(download.body == content);
  EXPECT_THAT(download.fields.at("content-disposition"),
              testing::MatchesRegex("attachment; filename=\"[a-z_-]+\\.mreplay\""));
  std::filesystem::remove(path);
  EXPECT_EQ(client.get("/api/file").status, 404);
}

TEST_F(Http, FreesThePlaceOfOneWhoStopsReading) {
  constexpr std::size_t size = 32 * protocol::mib;
  options.limits.write_stall = 20ms;
  options.limits.connections = 1;
  site.answer = [](const web::Respond& respond) {
    respond({.content_type = "a/b", .body = Bytes(size, 'x')});
  };
  start();
  WebClient stalled(port());
  stalled.send_request("GET", "/api/large");
  while (get("/").status != 200) std::this_thread::sleep_for(5ms);
  EXPECT_LT(stalled.receive_to_end().size(), size);
}

TEST_F(Http, RefusesLargeAnswersWhileTooMuchWaitsToBeSent) {
  options.limits.total_backlog_bytes = protocol::mib;
  site.answer = [](const web::Respond& respond) {
    respond({.content_type = "a/b", .body = Bytes(32 * protocol::mib, 'x')});
  };
  start();
  WebClient stalled(port());
  stalled.send_request("GET", "/api/large");
  EXPECT_EQ(stalled.receive_header().status, 200);
  EXPECT_EQ(get("/api/large").status, 503);
  EXPECT_EQ(get("/").status, 200);
}

TEST_F(Http, LimitsConnectionsInAllWithSocketsAmongThem) {
  options.limits.connections = 2;
  options.limits.connections_per_address = 1;
  start();
  WebClient first(port());
  WebClient second(port());
  EXPECT_EQ(first.upgrade(), 101);
  EXPECT_EQ(second.get("/").status, 200);
  EXPECT_EQ(get("/").status, 0);
}

TEST_F(Http, LimitsTheConnectionsOfAnAddress) {
  options.limits.connections_per_address = 1;
  options.trusted_proxies.clear();
  start();
  WebClient first(port());
  EXPECT_EQ(first.get("/").status, 200);
  EXPECT_EQ(get("/").status, 0);
  if (has_ipv6_loopback()) {
    EXPECT_EQ(WebClient(port(), "::1").get("/").status, 200);
  }
}

}  // namespace
}  // namespace muster::test
