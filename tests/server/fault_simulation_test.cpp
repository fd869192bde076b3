// Whole matches under every fault at once, each decided by a seed. MUSTER_FAULT_SEEDS=FIRST-LAST picks
// others.
#include <random>

#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "tests/server/fault_seeds.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr Tick match_ticks = 1500;
// So many come after the last fault, for everybody to converge in.
constexpr Tick calm_ticks = 450;

class Storm {
 public:
  // One match in four is of Frontline. In the toy, every order counts in the checksum.
  explicit Storm(std::uint64_t seed)
      : random_(seed),
        real_game_(seed % 4 == 0),
        harness_({.seed = seed,
                  .faults = draw_line(),
                  .toy = {.snapshot_padding = below(3) * 20'000},
                  .game = real_game_ ? &frontline_ : nullptr,
                  .server = {.stand_in_after = 5s},
                  .resumes = true}) {
    const char* const computer = real_game_ ? "builtin" : "toy";
    v1::MatchSettings settings =
        real_game_ ? seats({"human", "human"}) : seats({"human", "human", "human", "toy"});
    settings.set_watcher_delay_s(below(2) == 0 ? 0 : 4);
    harness_.open_room("arena", settings, match_ticks);
    for (std::uint32_t seat = 0; seat < (real_game_ ? 2U : 3U); ++seat)
      people_.push_back(
          {{.name = fmt::format("player-{}", seat), .role = MUSTER_ROLE_PLAYER, .computer = computer}});
    for (int watcher = 0; watcher < 2; ++watcher)
      people_.push_back({{.name = fmt::format("watcher-{}", watcher), .role = MUSTER_ROLE_WATCHER}});
    for (Person& person : people_) start(person);
    harness_.run_until([this] { return everybody_is_in(); });
  }

  void rage() {
    for (int faults = 0; faults < 20 && newest_tick() < match_ticks - calm_ticks; ++faults) {
      strike(people_[below(people_.size())]);
      harness_.run_for(milliseconds(below(3000)));
    }
    harness_.network().faults = {};
    harness_.run_until_clients_finish();
  }

  void expect_convergence() const {
    const RecordedMatch match = harness_.replay_of("arena");
    ASSERT_FALSE(match.frames.empty());
    EXPECT_TRUE(match.frames.back().has_ending());
    for (const Person& person : people_) {
      SCOPED_TRACE(person.plan.name);
      const client::PeerReport& report = person.client->report();
      harness_.expect_finished_in_step(*person.client, "arena");
      EXPECT_LE(report.desyncs, person.corrupted ? 1 + restarts_ : 0);
      if (!report.seat) continue;
      EXPECT_EQ(report.orders_applied, report.orders_sent);
      if (!real_game_) expect_each_order_once(match.payloads_of(raw(*report.seat)), report);
    }
  }

 private:
  struct Person {
    JoinPlan plan;
    TestClient* client = nullptr;
    bool corrupted = false;
  };

  // Each run of a client counts its orders from 1. A killed one may have taken its last few with it.
  static void expect_each_order_once(const std::vector<Bytes>& applied, const client::PeerReport& last_run) {
    std::uint32_t nth = 0;
    for (const Bytes& payload : applied) {
      nth = payload == toy_order(raw(*last_run.seat), 1) ? 1 : nth + 1;
      ASSERT_EQ(payload, toy_order(raw(*last_run.seat), nth));
    }
    EXPECT_EQ(nth, last_run.orders_sent);
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Faults draw_line() {
    const milliseconds delay(5 + below(150));
    return {static_cast<unsigned>(below(25)), static_cast<unsigned>(below(10)), delay, delay * below(4) / 4};
  }

  bool everybody_is_in() const {
    return std::ranges::all_of(people_, [](const Person& person) {
      return person.client->report().first_tick || person.client->peer->finished();
    });
  }

  Tick newest_tick() {
    return static_cast<Tick>(ticks_before_restart_ + harness_.server().statistics().ticks);
  }

  void start(Person& person) {
    person.plan.keeps_key = true;
    person.plan.feed = static_cast<muster_feed>(below(3));
    person.corrupted = person.plan.feed != MUSTER_FEED_LOCKSTEP_WITH_ROUNDS && below(2) == 0;
    person.plan.corrupt_at =
        person.corrupted ? std::optional<Tick>(newest_tick() + 1 + below(600)) : std::nullopt;
    person.client = &harness_.join(person.plan);
  }

  void strike(Person& victim) {
    TestClient& client = *victim.client;
    // A client that has yet to get in gives up at a fault, as its user would expect.
    const bool settled = client.report().first_tick.has_value();
    switch (settled ? below(8) : 0) {
      case 0: harness_.network().faults = draw_line(); break;
      case 1: client.station.offline_until = harness_.now() + milliseconds(below(12'000)); break;
      case 2: harness_.network().sever(client.link); break;
      case 3: harness_.network().cut(client.link); break;
      case 4: client.busy_until = harness_.now() + milliseconds(below(12'000)); break;
      case 5:
        harness_.kill(client);
        harness_.run_for(milliseconds(below(7000)));
        start(victim);
        break;
      default:
        if (everybody_is_in() && harness_.server().statistics().ticks > 30) bring_the_server_down();
    }
  }

  void bring_the_server_down() {
    ticks_before_restart_ = newest_tick();
    const std::size_t how = below(3);
    if (how == 0) {
      harness_.server().stop(harness_.now());
      harness_.run_until([this] { return harness_.server().stopped(); });
    }
    harness_.kill_server();
    if (how == 1) harness_.lose_unsynced_bytes("arena", random_());
    harness_.run_for(milliseconds(below(15'000)));
    harness_.restart_server();
    ++restarts_;
  }

  std::mt19937_64 random_;
  bool real_game_;
  frontline::Frontline frontline_;
  Harness harness_;
  std::vector<Person> people_;
  std::uint64_t ticks_before_restart_ = 0;
  std::uint64_t restarts_ = 0;
};

class FaultSimulation : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seed, FaultSimulation, fault_seeds("1-36"), testing::PrintToStringParamName());

TEST_P(FaultSimulation, Converges) {
  Storm storm(GetParam());
  storm.rage();
  storm.expect_convergence();
}

}  // namespace
}  // namespace muster::test
