#include "replay/simulated_player.hpp"

#include <utility>

namespace muster::replay {

bool can_simulate(const protocol::Game& game, const v1::Launch& launch) {
  return launch.game() == game.id() && launch.rules_version() == game.rules_version();
}

Result<SimulatedPlayer> SimulatedPlayer::open(Reader& reader, const protocol::Game& game) {
  auto state = protocol::MatchState::launch(game, reader.header().launch());
  if (!state) return pass_on(state);
  return SimulatedPlayer(reader, std::move(*state));
}

Result<> SimulatedPlayer::seek(Tick tick) {
  if (!can_go_on_to(tick)) {
    auto loaded =
        reader_->seek(tick).and_then([&](const v1::Snapshot* found) { return state_.load(*found); });
    in_step_ = loaded.has_value();
    if (!loaded) return loaded;
  }
  while (state_.tick() < tick) {
    const auto frame = step();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr) return reader_->ends_before(tick);
  }
  return {};
}

bool SimulatedPlayer::can_go_on_to(Tick tick) {
  const Tick now = state_.tick();
  return in_step_ && reader_->tick() == now && reader_->checksum() == state_.simulation().checksum() &&
         now <= tick && reader_->checkpoint_before(tick).value_or(0) <= now;
}

Result<const v1::Frame*> SimulatedPlayer::step() {
  auto frame = reader_->next_frame();
  if (!frame || *frame == nullptr) return frame;
  ++ticks_simulated_;
  const auto followed = state_.follow(**frame);
  in_step_ = in_step_ && followed;
  return followed.map([&] { return *frame; });
}

}  // namespace muster::replay
