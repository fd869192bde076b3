// A room that enforces fog, as seen by a player who reads every byte that the server sends.
#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/bulk.hpp"
#include "protocol/repeating_stream.hpp"
#include "tests/games/fog_audit.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;

// Follows a match without the client library, which might hide something, and keeps it all.
class Eavesdropper {
 public:
  explicit Eavesdropper(RawLink& link) : link_(link) {}

  void listen() {
    for (; messages_read_ < link_.messages().size(); ++messages_read_) {
      const v1::ServerMessage& message = link_.messages()[messages_read_];
      if (message.has_bulk_chunk()) take(message.bulk_chunk());
    }
    for (; datagrams_read_ < link_.datagrams().size(); ++datagrams_read_) {
      const v1::ServerDatagram& datagram = link_.datagrams()[datagrams_read_];
      stream_.receive({datagram.offset(), datagram.frames()});
    }
    while (auto item = must(stream_.records().next<v1::FeedItem>())) items.push_back(std::move(*item));
    v1::ClientDatagram answer;
    answer.set_feed_number(bulks.empty() ? 0 : bulks.back().snapshot().feed_number());
    answer.set_frames_received(stream_.received());
    answer.set_tick(items.empty() ? 0 : items.back().update().tick());
    link_.link().send_datagram(answer.SerializeAsString());
  }

  std::vector<v1::Bulk> bulks;
  std::vector<v1::FeedItem> items;

 private:
  void take(const v1::BulkChunk& chunk) {
    if (const auto whole = must(bulk_.receive(chunk))) {
      if (bulks.emplace_back(must(protocol::unpack(*whole))).has_offer()) link_.request_content({});
    }
    v1::ClientMessage message;
    *message.mutable_bulk_receipt() = bulk_.receipt();
    link_.link().send_message(message);
  }

  RawLink& link_;
  std::size_t messages_read_ = 0;
  std::size_t datagrams_read_ = 0;
  protocol::BulkReceiver bulk_;
  protocol::StreamReceiver stream_{protocol::frame_window_bytes, protocol::max_frame_bytes};
};

class EnforcedFog : public testing::Test {
 protected:
  static constexpr int enemy_seat = 2;

  // The player has a computer for an ally, so there is a war to see.
  void play(bool enforced, Tick ticks) {
    v1::MatchSettings settings = seats({"human", "builtin:hard", "builtin:hard"});
    settings.set_map("crossroads");
    settings.set_enforce_fog(enforced);
    for (const int seat : {0, 1}) settings.mutable_seats(seat)->set_team(0);
    harness.open_room("arena", settings, ticks);
    link.hello("eve");
    v1::ClientMessage message;
    message.mutable_join()->set_feed(enforced ? v1::FEED_LOCKSTEP : v1::FEED_RECORDS);
    message.mutable_join()->set_everything(true);
    link.link().send_message(message);
    harness.run_until([&] {
      harness.run_for(10ms);
      eve.listen();
      return !eve.items.empty() && eve.items.back().update().has_ending();
    });
  }

  std::vector<std::string> audit_the_records() {
    const RecordedMatch match = harness.replay_of("arena");
    protocol::MatchState truth = must(protocol::MatchState::launch(game, match.launch));
    FogAudit audit(sim::TeamId{0});
    audit.observe(frontline::world_of(truth.simulation()));
    const auto view = game.make_view();
    must(view->load(eve.bulks.back().snapshot().keyframe().view()));
    std::vector<std::string> findings = audit.check(*view);
    for (auto item = eve.items.begin(); item != eve.items.end() && findings.empty(); ++item) {
      while (truth.tick() < item->update().tick()) {
        must(truth.follow(match.frames.at(truth.tick())));
        audit.observe(frontline::world_of(truth.simulation()));
      }
      must(view->apply(item->update().records()));
      EXPECT_EQ(raw(view->checksum()), item->update().checksum());
      findings = audit.check(*view);
    }
    return findings;
  }

  const frontline::Frontline game;
  Harness harness{{.game = &game, .server = {.speed = 5}}};
  RawLink& link = harness.connect_raw();
  Eavesdropper eve{link};
};

TEST_F(EnforcedFog, APlayerWhoAsksForEverythingIsSentNothingThatTheTeamCouldNotSee) {
  play(true, 9000);
  ASSERT_GT(eve.items.back().update().ending().standing().rounds().launched(), 0)
      << "the teams should have met";
  EXPECT_THAT(audit_the_records(), IsEmpty());

  ASSERT_EQ(eve.bulks.size(), 2);
  EXPECT_FALSE(eve.bulks[0].offer().has_checksum());
  EXPECT_EQ(eve.bulks[0].offer().launch().settings().seed(), 0);
  EXPECT_EQ(eve.bulks[1].snapshot().state(), "");
  EXPECT_EQ(eve.bulks[1].snapshot().checksum(), 0);
  for (const v1::FeedItem& item : eve.items) {
    ASSERT_TRUE(item.has_update());
    const auto& last_orders = item.update().last_orders();
    EXPECT_TRUE(last_orders.empty() || last_orders[enemy_seat] == 0);
  }
  for (const v1::ServerMessage& message : link.messages()) {
    EXPECT_TRUE(message.has_welcome() || message.has_joined() || message.has_bulk_chunk() ||
                message.has_room_state());
    EXPECT_EQ(message.room_state().settings().seed(), 0);
  }
  EXPECT_THAT(link.messages().at(1).joined().note(), testing::HasSubstr("enforces fog"));
}

TEST_F(EnforcedFog, TheSameAuditFailsWhereItIsNotEnforced) {
  play(false, 30);
  EXPECT_THAT(audit_the_records(), testing::Not(IsEmpty()));
}

TEST(EnforcedFogRestart, APlayersAliasesStillHoldAfterTheServerIsKilled) {
  const frontline::Frontline game;
  Harness harness({.game = &game, .resumes = true});
  v1::MatchSettings settings = seats({"human", "builtin"});
  settings.set_enforce_fog(true);
  harness.open_room("arena", settings, 1500);
  TestClient& player = harness.join_and_load({.name = "ann", .computer = "builtin"});
  const auto own_ids = [&] {
    std::vector<std::uint32_t> ids;
    for (const auto& unit : frontline::records::state_of(*player.peer->view()).units) ids.push_back(unit.id);
    return ids;
  };
  harness.run_until([&] { return player.report().tick >= 300; });
  const std::vector<std::uint32_t> before = own_ids();
  harness.run_for(100ms);
  harness.restart_server();
  harness.run_until([&] { return player.snapshots.size() == 2; });
  EXPECT_EQ(own_ids(), before);
  harness.run_until_clients_finish();
  harness.expect_finished_in_step(player, "arena");
  EXPECT_THAT(player.refusals, IsEmpty());
}

}  // namespace
}  // namespace muster::test
