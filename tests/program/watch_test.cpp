#include <csignal>

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "server/web/request_target.hpp"
#include "tests/program/process.hpp"
#include "tests/server/web/client.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

TEST(ReplayWatch, ServesTheFileToWhoeverHasTheAddress) {
  Process watch({"replay", "watch", fixture("frontline-1.mreplay"), "--json"});
  watch.wait_for("Ctrl-C");
  const std::string line = watch.out();
  std::string_view address = trim(line);
  ASSERT_EQ(web::take_until(address, ':'), "Watch the replay at http");
  ASSERT_EQ(web::take_until(address, ':'), "//127.0.0.1");
  WebClient browser(parse_number<std::uint16_t>(web::take_until(address, '/')).value());

  EXPECT_EQ(browser.get("/api/site").status, 403);
  const std::string cookie =
      "Cookie: " + browser.get("/" + std::string(address)).fields.at("set-cookie") + "\r\n";
  EXPECT_EQ(browser.get("/", cookie).status, 200);
  const std::string id = Json::parse(browser.get("/api/site", cookie).body).at("match_id");
  EXPECT_EQ(browser.get("/api/matches/" + id + "/segment?tick=0&view=all", cookie).status, 200);

  watch.signal(SIGINT);
  EXPECT_EQ(watch.wait(), 0);
}

TEST(ReplayWatch, RefusesAFileThatIsNoReplay) {
  EXPECT_THAT(run_json({"replay", "watch", skirmish_map()}, 1).at("error").get<std::string>(),
              testing::HasSubstr("is not a Muster replay"));
}

}  // namespace
}  // namespace muster::test
