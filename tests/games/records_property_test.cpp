#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "games/frontline/records/rounds.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/random_match.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {
namespace {

struct Moment {
  Bytes records;  // From the moment before.
  Bytes keyframe;
  Checksum checksum{};
};

std::vector<Moment> record(protocol::Viewpoint viewpoint) {
  sim::World world = sim::test::varied_world(1);
  sim::Random random{1};
  Followed feed(world, viewpoint, 1, secret);
  std::vector<Moment> moments;
  while (moments.size() < 30) {
    for (std::int32_t ticks = random.below(20); ticks > 0; --ticks) {
      world.step(sim::test::random_orders(world, random));
      feed.recorder().observe();
    }
    feed.update();
    moments.push_back({feed.last_records(), feed.recorder().keyframe(), feed.recorder().checksum()});
  }
  return moments;
}

std::size_t below(std::size_t bound) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bound));
}

const std::vector<Moment>& any_feed() {
  static const std::array feeds{record(everything), record(team_view(0)), record(rounds_only)};
  return feeds[below(feeds.size())];
}

Bytes mutated(Bytes bytes) {
  for (std::size_t edits = below(3) + 1; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = below(bytes.size());
    // Most keep the length, since the rest seldom get past the parser.
    switch (below(8)) {
      case 0: bytes.erase(at, 1); break;
      case 1: bytes += bytes.substr(at); break;
      case 2: bytes.replace(at, 5, "\xFF\xFF\xFF\xFF\x0F"); break;
      default: bytes[at] = static_cast<char>(below(256));
    }
  }
  return bytes;
}

// Uses a view as a client would, with the bounds checked.
void use(const protocol::View& view) {
  const ViewState& state = state_of(view);
  RC_ASSERT(view.standing().seats_size() == std::ssize(state.legend.teams));
  for (const Unit& unit : state.units) RC_ASSERT(unit.type < state.legend.unit_types.size());
  for (const Round& round : state.rounds) {
    RC_ASSERT(round.weapon < state.legend.weapons.size());
    state.sees(position_at(round, state.tick, state.legend).ground);
  }
}

TEST(RecordsProperty, AFollowerThatStartsFromAnyKeyframeEndsOnTheRecordersChecksum) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Moment>& moments = any_feed();
    std::size_t index = below(moments.size());
    const auto view = make_view();
    test::must(view->load(moments[index].keyframe));
    RC_ASSERT(raw(view->checksum()) == raw(moments[index].checksum));
    while (++index < moments.size()) test::must(view->apply(moments[index].records));
    RC_ASSERT(raw(view->checksum()) == raw(moments.back().checksum));
  }));
}

TEST(RecordsProperty, MutatedBytesAreRefusedOrLeaveAViewThatIsSafeToUse) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Moment>& moments = any_feed();
    const auto view = make_view();
    for (int attempt = 0; attempt < 10; ++attempt) {
      const std::size_t index = below(moments.size() - 1);
      const bool in_keyframe = below(2) == 0;
      const bool loaded =
          view->load(in_keyframe ? mutated(moments[index].keyframe) : moments[index].keyframe).has_value();
      use(*view);
      const bool applied =
          view->apply(in_keyframe ? moments[index + 1].records : mutated(moments[index + 1].records))
              .has_value();
      use(*view);
      RC_ASSERT(loaded || (in_keyframe && !applied));
    }
  }));
}

}  // namespace
}  // namespace muster::frontline::records
