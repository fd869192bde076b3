// Who hears what, and when.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Chat : public testing::Test {
 protected:
  void begin(std::uint32_t watcher_delay_s) {
    v1::MatchSettings settings = seats({"human", "human", "human"});
    settings.mutable_seats(2)->set_team(1);
    settings.set_watcher_delay_s(watcher_delay_s);
    harness.open_room("arena", settings);
    ann = &harness.join({.name = "ann"});
    ally = &harness.join({.name = "ally"});
    foe = &harness.join_and_load({.name = "foe"});
    watcher = &harness.join({.name = "cat"});
    harness.run_for(1s);
  }

  void say(TestClient* speaker, const std::string& text, bool to_team = false) {
    must(speaker->peer->say(text, to_team));
    harness.run_for(100ms);
  }

  Harness harness;
  TestClient* ann = nullptr;
  TestClient* ally = nullptr;
  TestClient* foe = nullptr;
  TestClient* watcher = nullptr;
};

TEST_F(Chat, ATeamsLinesStayInTheTeamAndWatchersCannotTipPlayersOff) {
  begin(0);
  say(ann, "<b>hello</b>");
  say(ann, "go left", true);
  say(watcher, "they go left");
  const TestClient& late = harness.join_and_load({.name = "dan"});
  EXPECT_THAT(ally->chat, ElementsAre("ann: <b>hello</b>", "ann: go left"));
  EXPECT_THAT(foe->chat, ElementsAre("ann: <b>hello</b>"));
  EXPECT_THAT(watcher->chat, ElementsAre("ann: <b>hello</b>", "cat: they go left"));
  EXPECT_EQ(late.chat, watcher->chat);
}

TEST_F(Chat, DelayedWatchersHearALineWhenTheySeeItsTick) {
  begin(120);
  say(ann, "attack at dawn");
  say(watcher, "anybody here?");
  harness.run_for(119s);
  const TestClient& late = harness.join({.name = "dan"});
  harness.run_for(500ms);
  EXPECT_THAT(watcher->chat, ElementsAre("cat: anybody here?"));
  EXPECT_EQ(late.chat, watcher->chat);
  harness.run_for(1s);
  EXPECT_THAT(watcher->chat, ElementsAre("cat: anybody here?", "ann: attack at dawn"));
  EXPECT_EQ(late.chat, watcher->chat);
}

TEST_F(Chat, OneWhoReturnsHearsWhatWasMissedAndNothingTwice) {
  begin(0);
  say(ann, "one");
  harness.network().sever(foe->link);
  say(ann, "two");
  harness.run_for(3s);
  EXPECT_THAT(foe->chat, ElementsAre("ann: one", "ann: two"));
}

TEST_F(Chat, AFloodOrAnEmptyLineReachesNobodyAndItsSenderIsTold) {
  begin(0);
  say(ann, "   ");
  EXPECT_THAT(ann->chat, ElementsAre(HasSubstr("1 to 500 bytes")));
  EXPECT_THAT(foe->chat, IsEmpty());
  for (int line = 0; line < 20; ++line) must(ally->peer->say("spam", false));
  harness.run_for(100ms);
  EXPECT_EQ(foe->chat.size(), 5);
  EXPECT_THAT(ally->chat.back(), HasSubstr("too much chat"));
  EXPECT_THAT(error_of(ann->peer->say(std::string(501, 'x'), false)), HasSubstr("limit of 500"));
}

}  // namespace
}  // namespace muster::test
