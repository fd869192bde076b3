#include "games/frontline/records/view.hpp"

#include "games/frontline/records/codec.hpp"
#include "games/frontline/records/round_check.hpp"
#include "games/frontline/records/view_player.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline::records {
namespace {

class FrontlineView final : public protocol::View {
 public:
  explicit FrontlineView(SharedBrains brains) : brains_(std::move(brains)) {}

  Result<> load(BytesView keyframe) override {
    clear();
    auto state = read_keyframe(keyframe);
    if (!state) return pass_on(state);
    state_ = std::move(*state);
    legend_ = legend_in(keyframe);
    loaded_ = true;
    return {};
  }

  Result<> apply(BytesView records) override {
    if (!loaded_) return fail("the view has no keyframe for the records to go on from");
    auto events = read_update(state_, records);
    if (!events) {
      clear();
      return pass_on(events);
    }
    events_ = std::move(*events);
    return {};
  }

  Checksum checksum() const override { return checksum_of(state_); }
  Bytes keyframe() const override { return write_keyframe(state_, legend_); }

  muster::v1::Standing standing() const override {
    muster::v1::Standing standing;
    for (Index seat = 0; seat < state_.legend.teams.size(); ++seat) standing.add_seats();
    for (const SeatRow& seat : state_.seats) {
      muster::v1::SeatTally& tally = *standing.mutable_seats(static_cast<int>(seat.seat()));
      tally.set_units_built(seat.units_built);
      tally.set_units_alive(seat.units_alive);
      tally.set_kills(seat.kills);
    }
    const Match match = state_.match.empty() ? Match{} : state_.match.front();
    if (match.winner != 0) standing.set_winner(match.winner - 1);
    muster::v1::RoundTally& rounds = *standing.mutable_rounds();
    rounds.set_launched(match.launched);
    rounds.set_detonated(match.detonated);
    rounds.set_fizzled(match.fizzled);
    rounds.set_in_flight(state_.rounds.size());
    rounds.set_missiles(match.missiles);
    return standing;
  }

  // That row is never removed, and updates only add to it, so the damage lasts until a keyframe.
  void corrupt() override {
    if (state_.match.empty()) state_.match.push_back({1});
    ++state_.match.front().launched;
  }

  std::vector<std::string> check_rounds(const protocol::Simulation& simulation) const override {
    return records::check_rounds(state_, world_of(simulation));
  }

  Result<std::unique_ptr<protocol::ComputerPlayer>> make_computer(const muster::v1::Launch& launch, Seat seat,
                                                                  std::string_view player) const override {
    return make_view_player(state_, launch, seat, player, brains_.get());
  }

  const ViewState& state() const { return state_; }
  std::span<const Event> events() const { return events_; }

 private:
  void clear() {
    state_ = {};
    events_.clear();
    loaded_ = false;
  }

  SharedBrains brains_;
  ViewState state_;
  Bytes legend_;
  std::vector<Event> events_;
  bool loaded_ = false;
};

}  // namespace

std::unique_ptr<protocol::View> make_view(SharedBrains brains) {
  return std::make_unique<FrontlineView>(std::move(brains));
}

const ViewState& state_of(const protocol::View& view) {
  return dynamic_cast<const FrontlineView&>(view).state();
}

std::span<const Event> events_of(const protocol::View& view) {
  return dynamic_cast<const FrontlineView&>(view).events();
}

}  // namespace muster::frontline::records
