#include "server/match.hpp"

#include <cassert>
#include <utility>

#include "protocol/wire.hpp"

namespace muster::server {

Result<std::unique_ptr<Match>> Match::start(const protocol::Game& game, const v1::Launch& launch,
                                            std::optional<Tick> tick_limit, const Recorder& recorder) {
  auto simulation = game.launch(launch);
  if (!simulation) return pass_on(simulation);
  std::unique_ptr<Match> match(new Match);
  match->simulation_ = std::move(*simulation);
  match->tick_limit_ = tick_limit;

  for (const v1::SeatSettings& settings : launch.settings().seats()) {
    const Seat seat{static_cast<std::uint32_t>(match->last_orders_.size())};
    match->last_orders_.push_back(0);
    if (settings.player() == protocol::human_player) continue;
    auto player = match->simulation_->make_computer(seat, settings.player());
    if (!player) return pass_on(player);
    match->computers_.push_back({seat, std::move(*player)});
  }
  if (recorder) {
    v1::ReplayHeader header;
    *header.mutable_launch() = launch;
    header.set_checksum(raw(match->simulation_->checksum()));
    match->replay_ = recorder(std::move(header));
  }
  return match;
}

std::optional<EndReason> Match::due_ending() const {
  if (simulation_->decided()) return v1::Ending::REASON_DECIDED;
  if (tick_limit_ && simulation_->tick() + 1 >= *tick_limit_) return v1::Ending::REASON_TICK_LIMIT;
  return std::nullopt;
}

SealedFrame Match::step(std::vector<v1::Order> player_orders, std::optional<EndReason> cut_short) {
  assert(!ending_);
  const std::optional<EndReason> reason = cut_short ? cut_short : due_ending();
  SealedFrame sealed;
  v1::Frame& frame = sealed.frame;
  for (v1::Order& order : player_orders) {
    last_orders_[order.seat()] = order.sequence();
    *frame.add_orders() = std::move(order);
  }
  for (const ComputerSeat& computer : computers_) {
    for (Bytes& payload : computer.player->think()) {
      v1::Order& order = *frame.add_orders();
      order.set_seat(raw(computer.seat));
      order.set_sequence(++last_orders_[raw(computer.seat)]);
      order.set_payload(std::move(payload));
    }
  }

  sealed.declined = simulation_->step(protocol::orders_of(frame));
  sealed.tick = simulation_->tick();
  frame.set_checksum(raw(simulation_->checksum()));
  if (reason) {
    frame.mutable_ending()->set_reason(simulation_->decided() ? v1::Ending::REASON_DECIDED : *reason);
    *frame.mutable_ending()->mutable_standing() = simulation_->standing();
    ending_ = frame.ending();
  }
  if (replay_) replay_->append(frame);
  return sealed;
}

v1::Snapshot Match::snapshot(FeedId feed) const {
  v1::Snapshot snapshot;
  snapshot.set_feed(raw(feed));
  snapshot.set_tick(simulation_->tick());
  snapshot.set_checksum(raw(simulation_->checksum()));
  snapshot.set_state(simulation_->snapshot());
  snapshot.mutable_last_orders()->Add(last_orders_.begin(), last_orders_.end());
  if (ending_) *snapshot.mutable_ending() = *ending_;
  return snapshot;
}

}  // namespace muster::server
