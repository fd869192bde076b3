#include "games/frontline/records/view_player.hpp"

#include "games/frontline/builtin.hpp"
#include "games/frontline/records/briefer.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline::records {
namespace {

class ViewPlayer final : public protocol::ComputerPlayer {
 public:
  ViewPlayer(const ViewState& view, sim::Scenario scenario, sim::SeatId seat, sim::Level level)
      : view_(view),
        briefer_(std::move(scenario), seat),
        player_(briefer_.ground(), seat, level, briefer_.briefing()) {}

  std::vector<Bytes> think() override {
    briefer_.update(view_);
    return player_.think();
  }

  Bytes save() const override { return player_.save(); }
  Result<> restore(BytesView saved) override {
    briefer_.update(view_);
    return player_.restore(saved);
  }

 private:
  const ViewState& view_;
  Briefer briefer_;
  Builtin player_;
};

}  // namespace

Result<std::unique_ptr<protocol::ComputerPlayer>> make_view_player(const ViewState& view,
                                                                   const muster::v1::Launch& launch,
                                                                   Seat seat, std::string_view player,
                                                                   const BrainSource* brains) {
  auto scenario = scenario_of(launch);
  if (!scenario)
    return fail("the computer player cannot read this match's content: {}", scenario.error().message);
  if (raw(seat) >= scenario->seats.size()) return fail("the match has no seat {}", raw(seat));
  const auto id = static_cast<sim::SeatId>(raw(seat));
  if (!names_a_brain(player)) {
    const auto level = parse_computer(player);
    if (!level) return pass_on(level);
    return std::make_unique<ViewPlayer>(view, std::move(*scenario), id, *level);
  }
  // The chair keeps these alive, through the function.
  const auto ground = std::make_shared<const sim::World>(std::move(*scenario));
  const auto settings = std::make_shared<const muster::v1::MatchSettings>(launch.settings());
  const auto make_builtin = [&view, ground, settings, id](sim::Level level) {
    return std::make_unique<ViewPlayer>(view, ground->scenario(), id, level);
  };
  return seat_brain(brains, player, {*ground, *settings, id, make_builtin, &view});
}

}  // namespace muster::frontline::records
