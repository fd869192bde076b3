// Keyframes and updates from a server or a replay, and all that reads the view which they make.
#include <muster_frontline.h>

#include "cli/page/frontline_guide.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/scenes.hpp"
#include "fuzz/target.hpp"
#include "games/frontline/order_summary.hpp"
#include "games/frontline/records/recorder.hpp"
#include "games/frontline/records/view.hpp"
#include "tests/sim/random_match.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_records {
namespace {

enum : std::uint32_t {
  keyframe = 1,
  update = 2,
  order = 3,     // A payload, to be put in words.
  computer = 4,  // The player that follows the view in the skirmish's first seat.
};

// The skirmish, whose launch need not fit the records that follow it.
struct Followers {
  v1::Launch launch = skirmish_launch();
  std::unique_ptr<protocol::Simulation> simulation = test::must(quick_game().launch(launch));
  std::unique_ptr<muster_frontline, decltype(&muster_frontline_close)> library{nullptr,
                                                                               muster_frontline_close};

  Followers() {
    const Bytes message = launch.SerializeAsString();
    muster_frontline* opened = nullptr;
    require(muster_frontline_open(message.data(), message.size(), MUSTER_FEED_RECORDS, &opened) == MUSTER_OK,
            "the skirmish opens");
    library.reset(opened);
  }
};

void read_through_c(muster_frontline* game, const Field& records) {
  const auto take = records.number == keyframe ? muster_frontline_load : muster_frontline_apply;
  if (take(game, records.bytes.data(), records.bytes.size()) != MUSTER_OK) return;
  muster_frontline_get_match(game);
  muster_frontline_allied(game, 0, 1);
  const auto read_all = [game](auto at) {
    for (std::size_t index = 0; at(game, index) != nullptr; ++index) {
    }
  };
  read_all(muster_frontline_seat_at);
  read_all(muster_frontline_type_at);
  read_all(muster_frontline_unit_at);
  read_all(muster_frontline_contact_at);
  read_all(muster_frontline_wreck_at);
  read_all(muster_frontline_round_at);
}

void run_records(const Fields& input) {
  static const Followers followers;
  const cli::FrontlineGuide guide;
  const auto view = quick_game().make_view();
  std::unique_ptr<protocol::ComputerPlayer> player;
  const Field wanted = find(input, computer);
  bool loaded = false;
  for (const Field& action : input) {
    if (action.number == order && loaded)
      frontline::summarise_order(action.bytes, frontline::records::state_of(*view).legend);
    if (action.number != keyframe && action.number != update) continue;
    loaded = (action.number == keyframe ? view->load(action.bytes) : view->apply(action.bytes)).has_value();
    if (!loaded) return;
    read_through_c(followers.library.get(), action);
    view->standing();
    view->check_rounds(*followers.simulation);
    guide.figures(*view);
    guide.losses(*view);
    if (!player && !wanted.bytes.empty()) {
      auto made = view->make_computer(followers.launch, Seat{0}, wanted.bytes);
      if (!made) return;
      player = std::move(*made);
    }
    if (player) player->think();
  }
  if (!loaded) return;
  const auto copy = quick_game().make_view();
  require(copy->load(view->keyframe()) && copy->checksum() == view->checksum(), "a view can be passed on");
}

Bytes feed_of(Scene& scene, protocol::Viewpoint viewpoint) {
  const auto recorder = frontline::records::make_recorder(scene.world, viewpoint, "secret");
  Bytes seed = field(keyframe, recorder->keyframe());
  sim::Random random{1};
  for (int tick = 1; tick <= 30; ++tick) {
    scene.world.step(scene.orders.empty() ? std::vector<sim::Order>{}
                                          : sim::test::random_orders(scene.world, random));
    recorder->observe();
    if (tick % 15 == 0) seed += field(update, recorder->take_records());
  }
  return seed;
}

Seeds record_seeds() {
  using Kind = protocol::Viewpoint::Kind;
  Seeds seeds;
  std::vector<Scene> scenes = make_scenes();
  for (Scene& scene : scenes) {
    for (const Kind kind : {Kind::team, Kind::everything, Kind::rounds})
      seeds.push_back(feed_of(scene, {kind}));
  }
  for (const auto& [seat, payload] : scenes.back().orders) seeds.back() += field(order, payload);
  for (const char* player : {"builtin", "brain:starter", "brain:marshal"})
    seeds.push_back(field(computer, player) + seeds[0]);
  return seeds;
}

}  // namespace

Target target() {
  return {record_seeds, run_records};
}

}  // namespace muster::fuzz::of_records
