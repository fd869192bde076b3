#include <gmock/gmock.h>

#include "protocol/dumps.hpp"
#include "server/order_queue.hpp"
#include "server/relay/jury.hpp"
#include "server/relay/save_shelf.hpp"
#include "tests/support/results.hpp"

namespace muster::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

class ThreeJurors : public testing::Test {
 protected:
  ThreeJurors() { jury.open_ballot(Instant{}, 10); }

  // What is agreed, then who is outvoted or in dispute.
  std::vector<std::string> vote(std::uint32_t seat, std::uint64_t checksum, Duration after = {}) {
    jury.vote(10, {Seat{seat}, Checksum{checksum}});
    const Jury::News news =
        jury.deliberate(Instant{} + after, [](Tick) { return std::vector{Seat{0}, Seat{1}, Seat{2}}; });
    std::vector<std::string> told;
    told.reserve(news.agreed.size() + news.findings.size());
    for (const v1::TickChecksum& agreed : news.agreed)
      told.push_back(fmt::format("agreed {}", agreed.checksum()));
    for (const Jury::Finding& finding : news.findings)
      told.push_back(
          fmt::format("{} {}", finding.outvoted ? "outvoted" : "disputed", raw(finding.vote.seat)));
    return told;
  }

  Jury jury;
};

TEST_F(ThreeJurors, BeingFirstOrVotingTwiceGainsNothing) {
  EXPECT_THAT(vote(0, 6), IsEmpty());
  EXPECT_THAT(vote(0, 6), IsEmpty());
  EXPECT_THAT(vote(1, 7), IsEmpty());
  EXPECT_THAT(vote(2, 7), ElementsAre("agreed 7", "outvoted 0"));
}

TEST_F(ThreeJurors, AMajorityWaitsForNobodyAndJudgesThoseWhoAreLate) {
  vote(0, 7);
  EXPECT_THAT(vote(1, 7), ElementsAre("agreed 7"));
  EXPECT_THAT(vote(2, 6, 20s), ElementsAre("outvoted 2"));
}

TEST_F(ThreeJurors, OneVoiceAloneOutvotesNobody) {
  EXPECT_THAT(vote(0, 6, Jury::patience), ElementsAre("agreed 6"));
  EXPECT_THAT(vote(1, 7, 6s), ElementsAre("disputed 1", "disputed 0"));
}

TEST_F(ThreeJurors, ThreeAnswersBlameNobody) {
  vote(0, 1);
  vote(1, 2);
  EXPECT_THAT(vote(2, 3), ElementsAre("disputed 0", "disputed 1", "disputed 2"));
  EXPECT_TRUE(jury.split());
}

TEST(SaveShelf, PrefersARecentSaveThatSeveralBackAndLetsNoOnePlayerDropAConfirmedOne) {
  SaveShelf shelf;
  const auto packed = std::make_shared<const Bytes>("save");
  shelf.add({100, PeerSave::Trust::confirmed, packed}, 100);
  shelf.add({200, PeerSave::Trust::alone, packed}, 200);
  EXPECT_EQ(shelf.choose({0, 250, 50}, {})->tick, 100);
  EXPECT_EQ(shelf.choose({0, 250, 150}, {})->tick, 200);
  EXPECT_EQ(shelf.choose({0, 99, 0}, {})->id, SaveId::launch);
  EXPECT_EQ(shelf.choose({1, 99, 0}, {}), nullptr);

  const SaveId confirmed = shelf.choose({0, 100, 0}, {})->id;
  EXPECT_FALSE(shelf.note_failure(confirmed, Seat{1}));
  EXPECT_FALSE(shelf.note_failure(confirmed, Seat{1}));
  EXPECT_TRUE(shelf.note_failure(confirmed, Seat{2}));
  EXPECT_EQ(shelf.find(confirmed), nullptr);
}

class InputQueue : public testing::Test {
 protected:
  void send(std::string_view inputs) {
    for (const char input : inputs) {
      v1::Order order;
      order.set_sequence(queue.last_accepted() + 1);
      order.set_payload(std::string(1, input));
      test::must(queue.accept(order));
    }
  }

  // A frame's inputs, with '-' for one that is voided.
  std::string tick() {
    std::vector<v1::Order> orders;
    queue.take_input(orders, 50ms, false);
    std::string frame;
    for (const v1::Order& order : orders) frame += order.voided() ? "-" : order.payload();
    return frame;
  }

  OrderQueue queue{Seat{0}, 0, true};
};

TEST_F(InputQueue, ABunchLosesNoKeyPress) {
  send("aaabaa");
  EXPECT_THAT((std::vector{tick(), tick(), tick(), tick()}), ElementsAre("--a", "b", "-a", ""));
}

TEST_F(InputQueue, ABunchLeavesNoLastingDelay) {
  send("abcdef");
  EXPECT_EQ(tick(), "---d");
  std::string last;
  for (const char input : std::string_view("ghijklmnop")) {
    send({&input, 1});
    last = tick();
  }
  EXPECT_EQ(last, "--p");
}

TEST_F(InputQueue, RefusesAnInputOverTheLimit) {
  v1::Order order;
  order.set_sequence(1);
  order.set_payload(std::string(protocol::max_input_bytes + 1, 'x'));
  EXPECT_EQ(test::error_of(queue.accept(order)), "an order of 1025 bytes is over the limit of 1024");
}

TEST(Dumps, NameTheLinesThatDifferAndNotThoseThatOnlyMoved) {
  EXPECT_THAT(protocol::diff_dumps("a 1\r\nb 2\r\n", "a 1\nb \x1b"),
              ElementsAre("line 2: 'b 2' here, 'b ?' there"));
  EXPECT_THAT(protocol::diff_dumps("a\nc\nd\n", "a\nb\nc\nd\n"), ElementsAre("line 2: 'b' only there"));
}

}  // namespace
}  // namespace muster::server
