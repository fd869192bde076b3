#include "games/frontline/builtin.hpp"

#include <algorithm>

#include "games/frontline/order_codec.hpp"
#include "games/frontline/v1/builtin.pb.h"
#include "protocol/wire.hpp"
#include "sim/streams.hpp"

namespace muster::frontline {
namespace {

using Seating = ai::BuiltinPlayer::Seating;

constexpr std::uint32_t save_version = 1;

std::optional<ai::Autopilot> autopilot_for(const ai::View& view, sim::Level level) {
  const std::optional<sim::Mission>& mission = view.scenario().mission;
  if (!mission || !mission->is_player(view.seat())) return std::nullopt;
  return ai::Autopilot(view, level);
}

bool is_scripted_side(const std::optional<sim::Mission>& mission, sim::SeatId seat) {
  return mission && !mission->is_player(seat) &&
         !mission->sides[index_of(seat) - mission->players].has_computer;
}

}  // namespace

Builtin::Builtin(const sim::World& world, sim::SeatId seat, sim::Level level, ai::SharedStreamCopy& shared)
    : world_(world),
      shared_(world.scenario().seats[index_of(seat)].computer ? &shared : nullptr),
      own_stream_(sim::private_stream(world.scenario().seed, seat)),
      player_({world, seat}, level, shared_ != nullptr ? Seating::server : Seating::client),
      autopilot_(autopilot_for({world, seat}, level)),
      silent_(is_scripted_side(world.scenario().mission, seat)) {
  if (shared_ == nullptr) player_.take_over();
}

Builtin::Builtin(const sim::World& ground, sim::SeatId seat, sim::Level level, const ai::Briefing& briefing)
    : world_(ground),
      own_stream_(sim::private_stream(ground.scenario().seed, seat)),
      player_({ground, seat, briefing}, level, Seating::client),
      autopilot_(autopilot_for({ground, seat, briefing}, level)) {
  player_.take_over();
}

std::vector<Bytes> Builtin::think() {
  if (silent_) return {};
  sim::Random& stream = shared_ != nullptr ? shared_->for_tick(world_.state().globals) : own_stream_;
  std::vector<Bytes> payloads;
  for (const sim::Order& order : player_.think(stream)) payloads.push_back(encode_order(order));
  if (autopilot_) {
    for (const sim::Order& order : autopilot_->think()) payloads.push_back(encode_order(order));
  }
  return payloads;
}

Bytes Builtin::save() const {
  const ai::BuiltinPlayer::Memory memory = player_.memory();
  v1::BuiltinSave saved;
  saved.set_version(save_version);
  saved.set_stream(own_stream_.state);
  saved.set_army_attacking(memory.army_attacking);
  saved.set_navy_attacking(memory.navy_attacking);
  saved.set_siege_x(memory.siege_aim.x.raw);
  saved.set_siege_z(memory.siege_aim.z.raw);
  saved.mutable_waits()->Add(memory.waits.begin(), memory.waits.end());
  return saved.SerializeAsString();
}

Result<> Builtin::restore(BytesView saved) {
  const auto read = protocol::parse<v1::BuiltinSave>(saved);
  if (!read) return fail("the built-in player's save cannot be read");
  if (read->version() != save_version) {
    return fail("the built-in player's save has version {}, and this release reads {}", read->version(),
                save_version);
  }
  ai::BuiltinPlayer::Memory memory{
      read->army_attacking(), read->navy_attacking(), {{read->siege_x()}, {read->siege_z()}}};
  if (read->waits_size() != std::ssize(memory.waits))
    return fail("the built-in player's save lacks a timetable");
  std::ranges::copy(read->waits(), memory.waits.begin());
  player_.recall(memory);
  own_stream_.state = read->stream();
  return {};
}

}  // namespace muster::frontline
