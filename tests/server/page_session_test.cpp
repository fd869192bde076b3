// Browsers in a room, with a WebSocket in memory.
#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// Does what the page does, with the toy's view.
class Tab final : public web::Socket {
 public:
  explicit Tab(Harness& harness) : harness_(harness) {}

  void send(Bytes message) override { unread_.push_back(std::move(message)); }
  std::size_t backlog() const override {
    std::size_t bytes = 0;
    for (const Bytes& message : unread_) bytes += message.size();
    return bytes;
  }
  void close() override { closed = true; }
  std::string address() const override { return "memory"; }

  void tell(const v1::FromPage& message) {
    harness_.server().on_page_message(harness_.now(), link, message.SerializeAsString());
  }

  void order(OrderSequence sequence, const Bytes& payload) {
    v1::FromPage message;
    message.mutable_order()->set_sequence(sequence);
    message.mutable_order()->set_payload(payload);
    tell(message);
  }

  void read() {
    for (const Bytes& bytes : std::exchange(unread_, {})) take(protocol::parse<v1::ToPage>(bytes).value());
  }

  LinkId link{};
  bool closed = false;
  v1::Joined joined;
  v1::Goodbye goodbye;
  v1::Ping ping;
  Tick tick = 0;
  int snapshots = 0;
  std::unique_ptr<protocol::View> view = ToyGame().make_view();

 private:
  void take(const v1::ToPage& message) {
    if (message.has_joined()) joined = message.joined();
    if (message.has_goodbye()) goodbye = message.goodbye();
    if (message.has_ping()) ping = message.ping();
    if (message.has_snapshot()) {
      ++snapshots;
      feed_ = message.snapshot().feed_number();
      tick = message.snapshot().tick();
      must(view->load(message.snapshot().keyframe().view()));
    }
    if (message.has_update()) {
      tick = message.update().tick();
      must(view->apply(message.update().records()));
      EXPECT_EQ(raw(view->checksum()), message.update().checksum());
    }
    if (!message.has_ping() && !message.has_snapshot()) return;
    v1::FromPage answer;
    answer.mutable_progress()->set_feed_number(feed_);
    answer.mutable_progress()->set_tick(tick);
    answer.mutable_progress()->set_ping(message.ping().number());
    tell(answer);
  }

  Harness& harness_;
  std::vector<Bytes> unread_;
  std::uint32_t feed_ = 0;
};

class Pages : public testing::Test {
 protected:
  std::shared_ptr<Tab> open(const std::string& name, const Bytes& secret) {
    auto tab = std::make_shared<Tab>(harness);
    tab->link = harness.server().on_page_connected(harness.now(), tab);
    v1::FromPage message;
    message.mutable_hello()->mutable_hello()->set_protocol_version(protocol::version);
    message.mutable_hello()->mutable_hello()->set_name(name);
    message.mutable_hello()->set_secret(secret);
    tab->tell(message);
    message.mutable_join();
    tab->tell(message);
    follow(*tab, 1s);
    return tab;
  }

  void follow(Tab& tab, Duration time) {
    for (const Instant end = harness.now() + time; harness.now() < end; tab.read()) harness.run_for(20ms);
  }

  Harness harness;
  const Bytes anns_secret = Bytes(32, 'a');
};

TEST_F(Pages, OneThatReloadsHasItsSeatByItsSecretAlone) {
  harness.open_room("arena", seats({"human", "toy"}), 300);
  const auto first = open("ann", anns_secret);
  first->order(1, "0 before");
  follow(*first, 1s);
  EXPECT_EQ(first->ping.seats(0).sync(), v1::SeatLink::SYNC_IN_STEP);
  EXPECT_GT(first->ping.seats(0).ping_ms(), 0);
  harness.server().on_lost(harness.now(), first->link);

  EXPECT_EQ(open("ann", Bytes(32, 'e'))->goodbye.reason(), v1::Goodbye::REASON_NAME_TAKEN);
  const auto second = open("ann", anns_secret);
  EXPECT_TRUE(second->joined.has_seat());
  second->order(second->joined.last_order() + 1, "0 after");
  follow(*second, 12s);
  const RecordedMatch match = harness.replay_of("arena");
  EXPECT_THAT(match.payloads_of(0), ElementsAre("0 before", "0 after"));
  EXPECT_EQ(second->view->checksum(), match.checksum);
}

TEST_F(Pages, AStalledTabIsOwedLittleAndGetsAKeyframeWhenItWakes) {
  harness.open_room("arena", seats({"toy", "toy"}));
  const auto tab = open("cat", anns_secret);
  harness.run_for(15s);
  const std::size_t owed = tab->backlog();
  harness.run_for(60s);
  EXPECT_LT(tab->backlog() - owed, 60 * 2 * 10) << "pings alone";
  follow(*tab, 2s);
  EXPECT_EQ(tab->snapshots, 2);
  EXPECT_GT(tab->tick, 77 * 30);
  harness.run_for(91s);
  EXPECT_TRUE(tab->closed);
}

TEST_F(Pages, BadInputIsRefusedWithItsReason) {
  harness.open_room("arena", seats({"human", "toy"}));
  EXPECT_THAT(open("eve", "short")->goodbye.text(), HasSubstr("must be 32 bytes"));

  const auto flooder = open("ann", anns_secret);
  for (OrderSequence sequence = 1; sequence < 20; ++sequence)
    flooder->order(sequence, Bytes(protocol::max_order_bytes, '0'));
  flooder->read();
  EXPECT_THAT(flooder->goodbye.text(), HasSubstr("1 MiB of orders"));

  const auto watcher = open("cat", Bytes(32, 'c'));
  watcher->order(1, "0 mine");
  watcher->read();
  EXPECT_THAT(watcher->goodbye.text(), HasSubstr("a watcher cannot give orders"));

  const auto babbler = open("dan", Bytes(32, 'd'));
  harness.server().on_page_message(harness.now(), babbler->link, "\xFF");
  babbler->read();
  EXPECT_THAT(babbler->goodbye.text(), HasSubstr("not a valid muster.v1.FromPage"));
  EXPECT_EQ(harness.server().client_count(), 0);
}

TEST_F(Pages, ARoomsListingIsAsFarBehindAsItsWatchers) {
  v1::MatchSettings settings = seats({"toy", "toy"});
  settings.set_watcher_delay_s(20);
  harness.open_room("arena", settings, 900);
  const auto tab = open("cat", anns_secret);
  const auto listing = [&] { return harness.server().list_rooms(harness.now()).at(0); };
  follow(*tab, 18s);
  EXPECT_FALSE(listing().shown_tick);
  follow(*tab, 21s);
  EXPECT_NEAR(listing().shown_tick.value(), 600, 5);
  EXPECT_LE(tab->tick, listing().shown_tick);
  EXPECT_FALSE(listing().over);
  follow(*tab, 11s);
  EXPECT_TRUE(listing().over);
  EXPECT_EQ(tab->tick, 900);
}

}  // namespace
}  // namespace muster::test
