// `muster admin` against `muster serve`, as separate processes.
#include <ctime>

#include <sys/socket.h>
#include <sys/un.h>

#include "server/operations/descriptor.hpp"
#include "tests/brain-seats/scripted.hpp"
#include "tests/operations/operated_server.hpp"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

namespace fs = std::filesystem;

class Admin : public OperatedServer {
 protected:
  static std::string ending_of(Process& client) {
    client.wait();
    return client.out() + client.err();
  }

  // What the socket answers to those bytes, until it hangs up.
  std::string raw_answers(const std::string& bytes) const {
    const operations::Descriptor socket(::socket(AF_UNIX, SOCK_STREAM, 0));
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    files.path(data + "/admin.sock").copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    ::shutdown(socket.get(), SHUT_WR);
    std::string answers;
    for (char letter = 0; ::read(socket.get(), &letter, 1) == 1;) answers += letter;
    return answers;
  }

  // Returns the match's id.
  std::string finish_a_match(const std::string& name) {
    Process& player = play(name);
    std::string id = admin({"rooms"}).at("rooms").at(0).at("match_id");
    await("its sidecar", [&] { return has_sidecar(files.path(data)); });
    admin({"close", name});
    player.wait();
    await("its replay's release", [&] { return !has_sidecar(files.path(data)); });
    return id;
  }
};

TEST_F(Admin, TheSocketIsPrivateWhateverItsPathAndOutlivesNoServer) {
  data = std::string(120, 'd');
  start();
  const fs::path socket = files.path(data + "/admin.sock");
  EXPECT_EQ(fs::status(socket).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  server->signal(SIGKILL);
  server->wait();
  EXPECT_THAT(admin_error({"status"}), HasSubstr("no server is running on"));
  start();
  EXPECT_EQ(admin({"status"}).at("state"), "serving");
  stop();
  EXPECT_FALSE(fs::exists(socket));
}

TEST_F(Admin, ABadRequestGetsAnErrorAndTheNextAnAnswer) {
  start();
  const std::string deep = std::string(7000, '[') + std::string(7000, ']');
  EXPECT_THAT(raw_answers("status\n"
                          R"({"version":2,"verb":"status"})"
                          "\n"
                          R"({"version":1,"verb":"dance"})"
                          "\n"
                          R"({"version":1,"verb":"say","text":)" +
                          deep +
                          "}\n"
                          R"({"version":1,"verb":"rooms"})"
                          "\r\n"),
              testing::ContainsRegex(
                  "one JSON object.*\n.*version 1.*\n.*no verb 'dance'.*\n.*malformed.*\n.*\"rooms\":\\[]"));
  EXPECT_THAT(raw_answers(std::string(20'000, ' ')), HasSubstr("may have 16384 bytes"));
  EXPECT_THAT(admin_error({"ban", "ann", "--for", "7"}, 2), HasSubstr("30m"));
}

TEST_F(Admin, ListsTalksKicksAndCloses) {
  start();
  Process& ann = play("ann");
  Process& bob = join("bob", {"--room", "ann", "--watch"});
  bob.wait_for("In step");
  server->wait_for("event=match_started");
  const Json room = admin({"rooms"}).at("rooms").at(0);
  EXPECT_EQ(room.at("phase"), "running");
  EXPECT_EQ(room.at("watchers"), 1);
  EXPECT_EQ(admin({"status"}).at("players"), 1);
  Process table(admin_words({"clients"}));
  table.wait();
  EXPECT_THAT(table.out(),
              testing::ContainsRegex("name +room +seat.*\nann +ann +0 .*127.0.0.1.*\nbob +ann +- "));

  EXPECT_EQ(admin({"say", "Back in 5"}).at("rooms"), 1);
  bob.wait_for("Back in 5");
  EXPECT_THAT(admin_error({"say", "Hello", "--room", "nowhere"}), HasSubstr("no room"));
  EXPECT_EQ(admin({"kick", "BOB", "--reason", "spoilers"}).at("kicked").at(0).at("name"), "bob");
  EXPECT_THAT(ending_of(bob), HasSubstr("spoilers"));
  admin({"close", "ann", "--reason", "bedtime"});
  EXPECT_THAT(ending_of(ann), HasSubstr("bedtime"));
  server->wait_for("event=admin");
}

TEST_F(Admin, ABanByNameOutlivesTheServerUntilItIsLifted) {
  start();
  Process& ann = play("ann");
  const Json ban = admin({"ban", "ann", "--reason", "cheating", "--for", "2h"});
  EXPECT_EQ(ban.at("put_out"), 1);
  EXPECT_GT(ban.at("until"), ban.at("since"));
  EXPECT_THAT(ending_of(ann), HasSubstr("cheating"));
  server->signal(SIGKILL);
  server->wait();

  start();
  EXPECT_EQ(admin({"bans"}).at("bans").at(0).at("target"),
            admin({"players", "an"}).at("players").at(0).at("key"));
  EXPECT_THAT(ending_of(join("ann", {"--create"})), HasSubstr("cheating"));
  admin({"unban", "Ann"});
  join("ann", {"--create", "--room", "again", "--ticks", "1"}).result();

  admin({"ban", "127.0.0.0/8"});
  EXPECT_THAT(ending_of(join("bob", {"--create"})), HasSubstr("banned"));
  EXPECT_THAT(admin_error({"ban", "an"}), HasSubstr("known player's name"));
}

TEST_F(Admin, ANameThatTwoKeysShareBansNeither) {
  start();
  play("ann");
  fs::rename(files.path("ann"), files.path("first"));
  join("ann", {"--create", "--room", "other"}).wait_for("In step");
  EXPECT_THAT(admin_error({"ban", "ann"}), HasSubstr("2 players are called 'ann'"));
  EXPECT_TRUE(admin({"bans"}).at("bans").empty());
}

TEST_F(Admin, ADrainWaitsForTheLastMatchAndCanBeCancelled) {
  start();
  play("ann");
  Process cancelled(admin_words({"drain", "--wait", "--exit", "--json"}));
  cancelled.wait_for("Waiting for 1 room");
  EXPECT_EQ(WebClient(port).get("/readyz").status, 503);
  EXPECT_EQ(WebClient(port).get("/healthz").status, 200);
  EXPECT_EQ(metric("muster_draining"), 1);
  join("bob", {"--create"}).result(1);

  admin({"drain", "--cancel"});
  EXPECT_EQ(cancelled.result(1).at("error"), "the drain was cancelled");
  EXPECT_EQ(WebClient(port).get("/readyz").status, 200);
  EXPECT_EQ(admin({"status"}).at("exits_when_drained"), false);

  Process waiting(admin_words({"drain", "--wait", "--exit", "--json"}));
  waiting.wait_for("Waiting for 1 room");
  admin({"close", "ann"});
  EXPECT_EQ(waiting.result().at("state"), "stopped");
  EXPECT_EQ(server->result().at("matches"), 1);
}

TEST_F(Admin, AReloadBringsANewMapOrChangesNothing) {
  start("name: Before\n");
  const auto has_meadow = [&] {
    return WebClient(port).get("/api/content").body.find("meadow") != std::string::npos;
  };
  EXPECT_FALSE(has_meadow());
  configure("name: After\nspeed: 2\n");
  files.write(data + "/content/maps/meadow.yaml",
              files.read(data + "/content/maps/skirmish.yaml") + "hills: 3\n");
  EXPECT_THAT(admin_error({"reload"}), AllOf(HasSubstr("nothing was changed"), HasSubstr("meadow.yaml:12")));
  EXPECT_EQ(admin({"status"}).at("name"), "Before");
  EXPECT_EQ(metric("muster_config_last_reload_successful"), 0);

  files.write(data + "/content/maps/meadow.yaml", files.read(data + "/content/maps/skirmish.yaml"));
  EXPECT_EQ(admin({"reload"}), Json::parse(R"({"changed": ["name"], "need_restart": ["speed"]})"));
  EXPECT_EQ(admin({"status"}).at("name"), "After");
  EXPECT_EQ(metric("muster_config_last_reload_successful"), 1);
  EXPECT_TRUE(has_meadow());
  EXPECT_EQ(WebClient(port).get("/api/maps/meadow/scenery").status, 200);
  EXPECT_EQ(WebClient(port).get("/api/maps/nowhere/scenery").status, 404);
  EXPECT_EQ(join("ann", {"--create", "--map", "meadow", "--ticks", "1"}).result().at("map"), "meadow");
}

TEST_F(Admin, AReloadNamesABrokenCampaign) {
  start();
  files.write(data + "/content/campaigns/frost.yaml", "format: 1\nnonsense: 1\n");
  EXPECT_THAT(admin_error({"reload"}), HasSubstr("frost.yaml"));
}

TEST_F(Admin, AReloadBringsANewBrainAndRefusesABrokenOne) {
  start();
  const Words against_it{"--create", "--seat", "human", "--seat", "brain:probe", "--ticks", "1"};
  write_package(files, data + "/brains/probe", scripted_files("probe", "return { onTick = function() end }"));
  EXPECT_THAT(ending_of(join("ann", against_it)), HasSubstr("no brain named 'probe'"));
  admin({"reload"});
  files.write(data + "/brains/probe/oabrain.yaml", "oabrain: 1\n");
  EXPECT_THAT(admin_error({"reload"}), HasSubstr("oabrain.yaml"));
  join("ann", against_it).result();
}

TEST_F(Admin, AHangUpBringsANewCertificateAndKeepsOldConnections) {
  const std::string certificate = files.path("page.crt");
  make_certificate(certificate, files.path("page.key"));
  start("certificate: page.crt\ncertificate_key: page.key\n");
  EXPECT_NEAR(metric("muster_certificate_expiry_timestamp_seconds"),
              static_cast<double>(std::time(nullptr)) + 3600, 600);
  fs::copy(certificate, files.path("old.crt"));

  make_certificate(certificate, files.path("new.key"));
  EXPECT_THAT(admin_error({"reload"}), HasSubstr("is not the key of"));
  WebClient old(port);
  ASSERT_TRUE(old.start_tls(files.path("old.crt")));
  ASSERT_EQ(old.upgrade(), 101);

  fs::rename(files.path("new.key"), files.path("page.key"));
  server->signal(SIGHUP);
  server->wait_for("event=reloaded");
  EXPECT_TRUE(WebClient(port).start_tls(certificate));
  old.send_frame("text", Opcode::text);
  EXPECT_NE(old.receive_close_code(), 0);
}

TEST_F(Admin, RetentionSparesAPinnedReplay) {
  start();
  const std::string pinned = admin({"pin", finish_a_match("ann")}).at("replay");
  finish_a_match("bob");
  EXPECT_EQ(admin({"pins"}).at("pins").at(0).at("replay"), pinned);
  EXPECT_THAT(admin_error({"pin", "../server-key.pem"}), HasSubstr("has no replay"));
  for (const fs::path& replay : fs::directory_iterator(files.path(data + "/replays")))
    fs::last_write_time(replay, fs::file_time_type::clock::now() - std::chrono::days(2));

  configure("keep_replays_days: 1\n");
  admin({"reload"});
  server->wait_for("event=file_pruned");
  EXPECT_TRUE(fs::exists(files.path(data + "/replays/" + pinned)));
  admin({"unpin", pinned});
  admin({"reload"});
  await("no replay", [&] { return fs::is_empty(files.path(data + "/replays")); });
}

TEST_F(Admin, ABackupOfARunningServerIsADataDirectory) {
  start();
  const std::string match = finish_a_match("ann");
  admin({"pin", match});
  admin({"ban", "192.0.2.7"});
  const Json key = admin({"status"}).at("key");
  EXPECT_THAT(admin_error({"backup", files.path("ann")}), HasSubstr("exists"));
  EXPECT_THAT(admin_error({"backup", files.path(data + "/content/copy")}), HasSubstr("its own backup"));
  const fs::path copy = admin({"backup"}).at("directory").get<std::string>();
  EXPECT_EQ(fs::status(copy).permissions(), fs::perms::owner_all);
  EXPECT_TRUE(fs::exists(copy / "content/maps/skirmish.yaml"));

  data = "restored";
  fs::rename(copy, files.path(data));
  start();
  EXPECT_EQ(admin({"status"}).at("key"), key);
  EXPECT_EQ(admin({"bans"}).at("bans").at(0).at("target"), "192.0.2.7");
  EXPECT_EQ(admin({"history", "ann"}).at("matches").at(0).at("match_id"), match);
  EXPECT_EQ(WebClient(port).get("/api/matches/" + match + "/replay").status, 200);
}

}  // namespace
}  // namespace muster::test
