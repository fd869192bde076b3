// The lobby from the terminal: `muster join`, `rooms`, `servers`, `key` and `career` against `muster serve`.
#include <csignal>
#include <filesystem>
#include <functional>
#include <list>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "cli/lobby/input_lines.hpp"
#include "lobby/store/sqlite.hpp"
#include "protocol/v1/page.pb.h"
#include "protocol/wire.hpp"
#include "tests/program/process.hpp"
#include "tests/server/web/client.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

// What a browser does at the address that `join --ui` prints.
class OwnPage {
 public:
  explicit OwnPage(Process& join) : socket_(port_of(join)) {
    const std::string url = join.out().substr(0, join.out().find('\n'));
    const std::string cookie =
        WebClient(port_of(join)).get(url.substr(url.rfind('/'))).fields.at("set-cookie");
    EXPECT_EQ(socket_.upgrade("Cookie: " + cookie + "\r\n"), 101);
    v1::FromPage message;
    message.mutable_join();
    socket_.send_frame(message.SerializeAsString());
  }

  template <class Wanted>
  v1::ToPage await(Wanted wanted) {
    for (;;) {
      const auto message = protocol::parse<v1::ToPage>(socket_.receive_frame().value().payload).value();
      if (message.has_room_state()) room = message.room_state();
      if (std::invoke(wanted, message)) return message;
    }
  }

  v1::LobbyAnswer ask(const std::function<void(v1::LobbyRequest&)>& fill) {
    v1::FromPage message;
    fill(*message.mutable_lobby_request());
    message.mutable_lobby_request()->set_number(++number_);
    socket_.send_frame(message.SerializeAsString());
    const v1::LobbyAnswer answer = await(&v1::ToPage::has_lobby_answer).lobby_answer();
    EXPECT_EQ(answer.number(), number_);
    return answer;
  }

  v1::RoomState room;

 private:
  static std::uint16_t port_of(Process& join) {
    join.wait_for("http://127.0.0.1:");
    return static_cast<std::uint16_t>(std::stoi(join.out().substr(join.out().find(".1:") + 3)));
  }

  WebClient socket_;
  std::uint32_t number_ = 500;
};

class TerminalLobby : public testing::Test {
 protected:
  void start(const Words& flags = {}) {
    server.emplace(Words{"serve", "--bind", "127.0.0.1", "--port", port, "--data-dir", files.path("server")} +
                   flags);
    server->wait_for("Start a match");
    const std::string ready = server->out();
    port = std::to_string(std::stoi(ready.substr(ready.find(':') + 1)));
    address = "127.0.0.1:" + port;
  }

  Words as(const std::string& name) const { return {address, "--data-dir", files.path(name)}; }

  Process& join(const std::string& name, const Words& flags = {}) {
    return clients.emplace_back(Words{"join", "--json", "--name", name, "--room", "den"} + as(name) + flags);
  }

  ScratchDirectory files;
  std::optional<Process> server;
  std::string port = "0";
  std::string address;
  std::list<Process> clients;
};

TEST_F(TerminalLobby, ACreatedRoomHasTheMissionAndOptionsThatWereGiven) {
  start();
  const Json played = join("ann", {"--create", "--mission", "first-light", "--option", "difficulty=easy",
                                   "--ai", "builtin", "--ticks", "3"})
                          .result(0);
  EXPECT_EQ(played.at("mission"), "first-light");
  EXPECT_EQ(played.at("options").at("difficulty"), "easy");
  EXPECT_THAT(played.at("seats").at(1).at("player").get<std::string>(), testing::StartsWith("side"));
}

TEST_F(TerminalLobby, APasswordKeepsALiveMatchFromTheWebsRoutes) {
  start();
  join("ann", {"--create", "--room-password", "sesame", "--ai", "builtin", "--ticks", "3"}).result(0);
  const auto get = [&](const std::string& target) {
    return WebClient(static_cast<std::uint16_t>(std::stoi(port))).get(target);
  };
  const std::string id = Json::parse(get("/api/rooms").body).at("rooms").at(0).at("match_id");
  for (const char* part : {"segment", "timeline", "log", "replay"})
    EXPECT_EQ(get(fmt::format("/api/matches/{}/{}", id, part)).status, 403) << part;
}

TEST_F(TerminalLobby, TwoPlayersSetUpPlayPauseSurrenderAndRematch) {
  start();
  Process& ann = join("ann", {"--create", "--lobby", "--room-password", "sesame", "--pauses", "1"});
  ann.wait_for("Setting up.");
  EXPECT_THAT(join("eve").result(1).at("error").get<std::string>(), HasSubstr("has a password"));
  Process& bob = join("bob", {"--room-password", "sesame", "--ai", "builtin"});
  bob.wait_for("bob (#2, you, ready)");
  bob.type("/colour 7\n/map lagoon\ngood \x1B[2Jluck\n");
  bob.wait_for("Refused: only the room's owner");
  ann.wait_for("<bob> good ?[2Jluck");
  ann.wait_for("Seat 1, team 1, colour 7");

  // The change makes bob's computer ready itself again.
  ann.type("/set watcher-delay 1\n/ready\n/wait running\n/pause\n");
  bob.wait_for("Paused by ann.");
  bob.type("/vote resume\n");
  ann.wait_for("bob calls a vote to resume: 1 for, 0 against, 2 needed. Say /yes or /no.");
  ann.type("/yes\n/wait running\n/pause\n/surrender\n/wait over\n/rematch\n/ready\n/wait running\n");
  ann.wait_for("Refused: you have used your 1 pause");
  bob.wait_for("Team 1 has won.");
  bob.wait_for("On to the rematch.");
  bob.type("/wait running\n/surrender\n");
  bob.close_input();
  ann.type("/wait over\n/quit\n");

  const Json first = ann.result();
  const Json second = bob.result();
  EXPECT_EQ(first.at("matches"), 2);
  EXPECT_EQ(first.at("winner"), 0);
  EXPECT_EQ(first.at("checksum"), second.at("checksum"));
  EXPECT_EQ(second.at("seat"), 1);
}

TEST_F(TerminalLobby, ThePageOfJoinUiSetsUpPlaysAndRematches) {
  start();
  Process& ann =
      join("ann", {"--create", "--lobby", "--seat", "human", "--seat", "builtin", "--ui", "--no-open"});
  ann.close_input();
  Words played;
  for (int match = 0; match < 2; ++match) {
    OwnPage page(ann);
    played.push_back(page.await(&v1::ToPage::has_joined).joined().match_id());
    EXPECT_EQ(page.await(&v1::ToPage::has_room_state).room_state().phase(), v1::PHASE_SETUP);
    EXPECT_GT(page.ask([](auto& request) { request.set_list(true); }).directory().catalog().maps_size(), 0);
    EXPECT_THAT(page.ask([](auto&) {}).refusal(), HasSubstr("asks for nothing"));
    EXPECT_EQ(page.ask([](auto& request) { request.set_ready(true); }).refusal(), "");
    EXPECT_EQ(page.await(&v1::ToPage::has_snapshot).snapshot().tick(), 0);
    page.await(&v1::ToPage::has_update);
    page.ask([](auto& request) { request.mutable_call_vote()->set_kind(v1::Motion::KIND_SURRENDER); });
    page.await([](const v1::ToPage& message) { return message.update().has_ending(); });
    EXPECT_EQ(page.ask([](auto& request) { request.set_rematch(true); }).refusal(), "");
    if (!page.room.rematch_open()) page.await([&](const auto&) { return page.room.rematch_open(); });
  }
  EXPECT_NE(played[0], played[1]);
  ann.signal(SIGINT);
  EXPECT_EQ(ann.result().at("matches"), 2);
}

TEST_F(TerminalLobby, EveryMistakeIsToldAndEndsNothing) {
  start({"--referee", run_json({"key", "--data-dir", files.path("ann")}).at("key")});
  Process& ann = join("ann", {"--create", "--lobby"});
  const std::vector<std::pair<std::string, std::string>> lines{
      {"/dance", "there is no command /dance"},
      {"/team red", "expected /team N [SEAT]"},
      {"/ready now", "expected /ready."},
      {"/sit 99999999999", "expected /sit [SEAT]"},
      {"/kick nobody", "nobody here is 'nobody'"},
      {"/kick ANN", "that is you"},
      {"/seat 5 builtin", "the next seat to add is seat 2"},
      {"/seat 0 none", "only the last"},
      {"/map atlantis", "atlantis"},
      {"/set pauses 101", "at most 100 pauses"},
      {"/set", "orders-in-pause on|off"},
      {"/wait godot", "expected /wait"},
      {"/rematch", "the match is not over"},
      {"/restart nothing 5", "Refused"},
      {std::string(501, 'x'), "over the limit of 500"},
      {"/HELP", "/reserve SEAT"},
      {"/list", "builtin:hard"},
      {"/reserve 1 " + std::string(64, 'A'), "reserved for key aaaaaaaaaaaaaaaa"},
      {"/reserve 1\n/map lagoon\n/seat 1 builtin:hard,team=3", "map lagoon"},
      {"/password new one", "2 seats, password"},
      {"/watch", "Watching: ann (#1, you, owner, referee)"},
      {"//shrug", "<ann> /shrug"}};
  for (const auto& [typed, shown] : lines) {
    ann.type(typed + "\r\n");
    ann.wait_for(shown);
  }
  EXPECT_THAT(ann.err(), testing::ContainsRegex("Seat 1, team 3, .*: builtin:hard"));
  ann.type("/quit");
  ann.close_input();
  EXPECT_EQ(ann.wait(), 0);
}

TEST_F(TerminalLobby, RoomsAndServersShowWhatIsThere) {
  start({"--password", "gate"});
  join("ann", {"--create", "--lobby", "--server-password", "gate"}).wait_for("Setting up.");
  EXPECT_THAT(error_from(Words{"rooms"} + as("bob")), HasSubstr("the server has a password"));

  Process table(Words{"MUSTER_SERVER_PASSWORD=gate", MUSTER_PROGRAM, "rooms"} + as("bob"), "/usr/bin/env");
  EXPECT_EQ(table.wait(), 0) << table.err();
  EXPECT_THAT(table.out(), testing::ContainsRegex("den +setup +duel +standard +2 +1 +1 +0\n"));
  const Json listed = run_json(Words{"rooms", "--server-password", "gate"} + as("bob"));
  EXPECT_EQ(listed.at("rooms").at(0).at("open_seats"), 1);
  EXPECT_THAT(listed.at("computers").dump(), HasSubstr("\"builtin:easy\""));

  for (const Words& flags : {Words{"--wait", "60000"}, Words{"--broadcast", "--wait", "5000"}}) {
    const Json found = run_json(Words{"servers", address} + flags).at("servers").at(0);
    EXPECT_EQ(found.at("address"), address);
    EXPECT_EQ(found.at("server").at("has_password"), true);
  }
  server->signal(SIGTERM);
  server->wait();
  EXPECT_THAT(error_from({"servers", address, "--wait", "50"}), HasSubstr("no answer from " + address));
}

TEST(InputLines, ReadsWhatPeopleSaveAndSkipsWhatIsTooLong) {
  const ScratchDirectory files;
  const std::string path =
      files.write("lines", "\xEF\xBB\xBF/ready\r\n\r\n  hi \n" + std::string(50'000, 'x') + "\nlast");
  const int descriptor = ::open(path.c_str(), O_RDONLY);
  cli::InputLines input(descriptor);
  Words lines;
  while (!input.ended()) {
    const auto line = input.next();
    if (!line || *line) lines.push_back(line ? **line : line.error().message);
  }
  EXPECT_EQ(lines, (Words{"/ready", "hi", "a line of input is at most 4096 bytes long", "last"}));
  ::close(descriptor);
  EXPECT_TRUE(cli::InputLines(descriptor).ended());
}

class TerminalCareer : public TerminalLobby {
 protected:
  Json career(const std::string& name, const std::string& verb, const Words& words = {},
              int status = 0) const {
    return run_json(Words{"career", verb} + as(name) + words, status);
  }
  Json admin(const Words& words) const {
    return run_json(Words{"admin"} + words + Words{"--data-dir", files.path("server")});
  }
  void wait_for_whole_replay() const {
    const std::string replay = std::filesystem::directory_iterator(files.path("server/replays"))->path();
    const auto whole = [&] {
      Process info({"replay", "info", replay, "--json"});
      return info.wait() == 0 && info.result().at("complete") == true;
    };
    wait_until(whole, [] { return "the replay's ending"; });
  }
  void kill_server() {
    server->signal(SIGKILL);
    server->wait();
  }
};

TEST_F(TerminalCareer, AServerKilledDuringAMissionAndBeforeItsCommitAppliesTheResultOnce) {
  start();
  career("ann", "new", {"Fridays", "--name", "ann", "--seed", "7"});
  Process& ann = join("ann", {"--create", "--career", "fridays"});
  ann.wait_for("In step from tick");
  wait_until([&] { return has_sidecar(files.path("server")); }, [] { return "a sidecar"; });
  kill_server();
  start();
  EXPECT_THAT(career("ann", "leave", {"Fridays"}, 1).dump(), HasSubstr("until its mission"));
  ann.wait_for("The server was restarted");
  {
    lobby::sql::Connection hindrance(files.path("server/muster.db"));
    hindrance.run_script("PRAGMA busy_timeout = 30000; BEGIN EXCLUSIVE");
    ann.type("/wait running\n/surrender\n");
    server->wait_for("event=match_ended");
    server->wait_for("event=database_failing");
    wait_for_whole_replay();
    kill_server();
  }
  for (int life = 0; life < 2; ++life) {
    start();
    EXPECT_EQ(career("ann", "show", {"Fridays", "debriefing"})["missions_played"], 1);
    EXPECT_EQ(admin({"history"})["matches"].size(), 1);
    kill_server();
  }
}

TEST_F(TerminalCareer, FriendsMeetInItsRoomAndTheOperatorMovesIt) {
  start();
  const Json begun = career("ann", "new", {"--name", "ann"});
  const std::string id = begun["id"];
  career("bob", "accept", {begun["invitation"], "--name", "bob"});
  Process& ann = join("ann", {"--create", "--career", id, "--lobby"});
  ann.wait_for("reserved for bob");
  Process& bob = join("bob", {"--create", "--career", id});
  bob.type("/hangar nonsense\n/invite\n");
  bob.wait_for("muster career accept " + address);
  EXPECT_THAT(bob.err(), HasSubstr("Not done"));
  EXPECT_EQ(career("bob", "list")["careers"][0]["room"], "den");

  const std::string file = files.path("ours.mcareer");
  admin({"export-career", id, file});
  EXPECT_EQ(admin({"careers", "bob"})["careers"][0]["id"], id);
  admin({"remove-career", id});
  ann.wait_for("career is gone");
  const Json imported = career("bob", "import", {file, "--name", "bob"});
  EXPECT_EQ(imported["players"][0]["invited"], true);
  career("ann", "export", {imported["id"], file});
  EXPECT_THAT(career("ann", "export", {imported["id"], files.path("ann/player-key.pem")}, 1).dump(),
              HasSubstr("is not a career"));
}

}  // namespace
}  // namespace muster::test
