#include <regex>

#include <fmt/format.h>

#include "cli/admin/options.hpp"
#include "cli/serve/provisions.hpp"
#include "protocol/files.hpp"
#include "server/web/networks.hpp"
#include "tests/operations/operated_server.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using cli::hosting::Provisions;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Settings : public testing::Test {
 protected:
  Provisions read(std::string_view text) {
    sources.file = files.write("muster.yaml", text);
    sources.usual_data_dir = files.path("data");
    return Provisions::gather(sources, environment);
  }

  cli::hosting::Config config_of(std::string_view text) {
    const Provisions found = read(text);
    EXPECT_EQ(found.complaints(), "");
    return found.settings.config;
  }

  ScratchDirectory files;
  cli::hosting::Sources sources;
  operations::Environment environment;
};

TEST_F(Settings, TheSampleShowsTheDefaultsAndARoomThatOpens) {
  const std::string sample = cli::hosting::sample_config();
  const Provisions untouched = read(sample);
  const Provisions uncommented = read(std::regex_replace(sample, std::regex("\n#([a-z]|  -|    )"), "\n$1"));
  EXPECT_EQ(untouched.complaints() + uncommented.complaints(), "");
  EXPECT_THAT(uncommented.settings.keys_that_differ_from(untouched.settings), ElementsAre("rooms"));
  for (const auto& [key, value] : uncommented.settings.values) EXPECT_GT(value.place.line, 0) << key;
}

TEST_F(Settings, TheManualHasEveryKeyWithItsDefault) {
  const std::string manual = must(read_file(MUSTER_DOCS "/configuration.md", protocol::mib));
  for (const auto& setting : cli::hosting::settings()) {
    const bool fixed = setting.applies == cli::hosting::Applies::on_restart;
    const std::string usual = setting.usual.empty() ? "" : fmt::format("`{}` ", setting.usual);
    EXPECT_NE(manual.find(fmt::format("| `{}`{} | {}|", setting.key, fixed ? " †" : "", usual)),
              std::string::npos)
        << setting.key;
  }
}

TEST_F(Settings, AConfigOfFormatOneKeepsItsMeaning) {
  const auto config = config_of(must(read_file(fixture("config-1.yaml"), protocol::mib)));
  const server::ServerOptions options = config.server_options();
  EXPECT_EQ(options.name, "Café Frontline");
  EXPECT_EQ(options.password, "#1 secret");
  EXPECT_EQ(options.max_rooms, 20);
  EXPECT_EQ(options.max_rooms_per_address, 2);
  EXPECT_EQ(options.max_bytes_per_s, 312'500);
  EXPECT_THAT(options.chat_rate, testing::FieldsAre(2, 7));
  EXPECT_THAT(options.orders, testing::FieldsAre(32, 512));
  EXPECT_EQ(options.stand_in_after, std::nullopt);
  EXPECT_THAT(options.creators.value(), IsEmpty());
  EXPECT_EQ(options.referees.at(0).hex(), std::string(64, 'a'));
  EXPECT_EQ(config.retention().max_age, std::chrono::days(30));
  EXPECT_THAT(config.http_options().trusted_proxies, ElementsAre("loopback", "172.16.0.0/12"));

  const server::RoomPlan& room = config.rooms.at(0);
  EXPECT_EQ(room.name, "Cup");
  EXPECT_EQ(room.password, "007");
  EXPECT_EQ(room.options.pauses(), 1);
  EXPECT_TRUE(room.settings.enforce_fog());
  EXPECT_EQ(room.settings.seats(1).player(), "builtin:hard");
  EXPECT_EQ(room.settings.seats(1).team(), 1);
  EXPECT_EQ(config.rooms.at(1).settings.seats(1).player(), "human");
}

TEST_F(Settings, AFileReadsAsPeopleSaveIt) {
  const auto config = config_of(
      "\xEF\xBB\xBF# Ours\r\n\r\nMax-Rooms: ' 12 '\r\nLOG_LEVEL: Debug\r\ndemo: Yes\r\n"
      "origins: https://a.example, https://b.example\r\n");
  EXPECT_EQ(config.max_rooms, 12);
  EXPECT_EQ(config.log_level, server::LogLevel::debug);
  EXPECT_TRUE(config.demo);
  EXPECT_THAT(config.origins, ElementsAre("https://a.example", "https://b.example"));
}

TEST_F(Settings, NoSlipOpensTheServerToAll) {
  files.write("empty", "\n");
  for (const auto& [text, complaint] : {std::pair{"password: #1", "has no value"},
                                        {"password: null", "has no value"},
                                        {"password: !secret", "quotes"},
                                        {"password: &secret", "has no value"},
                                        {"pasword: x", "did you mean 'password'?"},
                                        {"password_file: empty", "is empty"},
                                        {"password_file: absent", "cannot open"},
                                        {"password: a\npassword: ''", "given twice, first on line 1"},
                                        {"password: a\npassword_file: empty", "keep one"},
                                        {"", "found nothing"}}) {
    EXPECT_THAT(read(text).complaints(), HasSubstr(complaint)) << text;
  }
  EXPECT_THAT(config_of("creators:\n#  - anybody\n").creators.value(), IsEmpty());
}

TEST_F(Settings, EachFaultNamesItsCause) {
  for (const auto& [text, complaint] :
       {std::pair{"format: 2", "upgrade Muster"},
        {"port: [1, 2]", "port: expected one value"},
        {"speed: nan", "speed: expected a number"},
        {"bind: 0.0.0.0:80", "without a port"},
        {"bind: '::'", "must be IPv4"},
        {"metrics_port: 27420", "is the page's port"},
        {"certificate: a.pem", "needs certificate_key too"},
        {"trusted_proxies: 10.0.0.0/33", "not an IP address"},
        {"agones: true", "AGONES_SDK_HTTP_PORT"},
        {"rooms: [Lobby]", "rooms[0]: needs a name"},
        {"rooms: [{name: a}, {name: A}]", "rooms[1]: an earlier room"},
        {"demo: true\nrooms: [{name: Demo}]", "the demo's name"},
        {"rooms: [{name: a, seats: [human, robot]}]", "rooms[0].seats: "},
        {"max_rooms: 1\nrooms: [{name: a}, {name: b}]", "less than the number of standing rooms"}}) {
    EXPECT_THAT(read(text).complaints(), HasSubstr(complaint)) << text;
  }
}

TEST_F(Settings, APasswordOverridesAPasswordFileAndTheOtherWayRound) {
  files.write("secret", "\xEF\xBB\xBFopen sesame\r\n");
  EXPECT_EQ(config_of("password_file: secret").password, "open sesame");
  environment["MUSTER_PASSWORD"] = "other";
  EXPECT_EQ(config_of("password_file: secret").password, "other");
  sources.flags["password_file"] = {files.path("secret")};
  EXPECT_EQ(config_of("password: third").password, "open sesame");
}

TEST_F(Settings, OtherProgramsVariablesDoNoHarm) {
  environment = {
      {"MUSTER_PORT", "tcp://192.0.2.1:80"}, {"MUSTER_SERVICE_HOST", "192.0.2.1"}, {"MUSTER_MAX_ROOM", "1"}};
  EXPECT_EQ(config_of("port: 5").port, 5);
  EXPECT_THAT(read("port: 5").settings.doubts, ElementsAre(HasSubstr("did you mean 'MUSTER_MAX_ROOMS'?")));
}

TEST(Networks, HoldWhatTheirPrefixesCover) {
  const auto networks =
      must(web::Networks::parse({"172.16.0.0/12", "2001:db8::/33", "192.0.2.7", "Loopback"}));
  for (const char* inside : {"172.31.255.255", "2001:db8:7fff::1", "192.0.2.7", "127.0.0.2", "::1"})
    EXPECT_TRUE(networks.contains(inside)) << inside;
  for (const char* outside : {"172.32.0.0", "2001:db8:8000::1", "192.0.2.6", "::2", "", "proxy"})
    EXPECT_FALSE(networks.contains(outside)) << outside;
}

TEST(BanLength, NeedsAUnit) {
  EXPECT_EQ(must(cli::parse_ban_length("90m")), std::chrono::minutes(90));
  EXPECT_EQ(must(cli::parse_ban_length("2 w")), std::chrono::days(14));
  for (const char* text : {"7", "0d", "-1h", "1M", "1.5h", "d", ""})
    EXPECT_FALSE(cli::parse_ban_length(text)) << text;
}

using Configured = OperatedServer;

TEST_F(Configured, AFlagBeatsAVariableWhichBeatsTheFile) {
  start("name: File\nmax_rooms: 3\npage: false\nlog_format: json\n", {"--name", "Flag", "--page"},
        {"MUSTER_NAME=Variable", "MUSTER_MAX_ROOMS=4", "MUSTER_LOG_FORMAT="});
  const Json status = run_json({"admin", "status", "--config", files.path("muster.yaml")});
  EXPECT_EQ(status.at("name"), "Flag");
  EXPECT_EQ(status.at("max_rooms"), 4);
  EXPECT_EQ(WebClient(port).get("/api/site").status, 200);
  server->wait_for(R"("event":"listening")");
}

TEST_F(Configured, CheckReportsEveryFaultAndStartsNothing) {
  configure("max_room: 5\nmax_clients: 5000\nreferees:\n  - " + std::string(64, 'a') +
            "\n  - abc\nrooms:\n  - name: Cup\n    map: dual\n  - name: Two\n    pause: 1\n");
  const Json report = launch({"--check"}, {"MUSTER_DEMO=maybe"}).result(1);
  Words places;
  for (const Json& fault : report.at("faults"))
    places.push_back(fault.at("line").dump() + " " + fault.at("key").dump());
  EXPECT_THAT(places, ElementsAre(R"(6 "max_room")", R"(7 "max_clients")", R"(10 "referees")",
                                  R"(12 "rooms[0]")", R"(15 "rooms[1].pause")", "null null"));
  EXPECT_THAT(server->err(),
              AllOf(HasSubstr("muster.yaml:6: max_room: is not a setting; did you mean 'max_rooms'?"),
                    HasSubstr("'dual'"), HasSubstr("MUSTER_DEMO: expected true or false")));
  EXPECT_EQ(launch().result(1).at("faults").size(), 5);

  configure("password: sesame\n");
  EXPECT_EQ(launch({"--check"}).result().at("valid"), true);
  EXPECT_THAT(server->out(), AllOf(HasSubstr("muster.yaml:6"), Not(HasSubstr("sesame"))));
  EXPECT_FALSE(std::filesystem::exists(files.path(data)));
}

TEST_F(Configured, ItsLimitsAndStandingRoomsReachTheClients) {
  start(
      "max_rooms_per_address: 1\nrooms:\n  - {name: Lobby, map: skirmish, start: when_full, seats: [human, "
      "builtin]}\n");
  await("the standing room", [&] { return admin({"rooms"}).at("rooms").size() == 1; });
  EXPECT_EQ(join("ann", {"--room", "lobby", "--ticks", "3"}).result().at("map"), "skirmish");
  play("bob");
  EXPECT_THAT(join("cat", {"--create", "--ticks", "1"}).result(1).at("error").get<std::string>(),
              HasSubstr("your address has made"));

  configure("password: sesame\n");
  admin({"reload"});
  EXPECT_THAT(join("cat", {"--watch"}).result(1).at("error").get<std::string>(), HasSubstr("password"));
}

TEST_F(Configured, BehindAProxyEachVisitorHasTheLimitOfAnAddress) {
  start("max_page_connections_per_address: 1\ntrusted_proxies: [loopback, 192.0.2.200]\n");
  std::list<WebClient> tabs;
  const auto upgrade = [&](const std::string& hops) {
    return tabs.emplace_back(port).upgrade("X-Forwarded-For: " + hops + "\r\n");
  };
  EXPECT_EQ(upgrade("192.0.2.1"), 101);
  EXPECT_EQ(upgrade("192.0.2.2"), 101);
  EXPECT_EQ(upgrade("192.0.2.3, ::ffff:192.0.2.1, 192.0.2.200"), 503);
}

}  // namespace
}  // namespace muster::test
