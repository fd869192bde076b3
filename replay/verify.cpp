#include "replay/verify.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "protocol/text.hpp"
#include "replay/simulated_player.hpp"
#include "replay/track_player.hpp"

namespace muster::replay {
namespace {

// Field by field, so that a tally which a later release adds does not fail the replays from before it.
bool same_standing(const v1::Standing& left, const v1::Standing& right) {
  const auto of_match = [](const v1::Standing& standing) {
    const v1::RoundTally& rounds = standing.rounds();
    return std::tuple(standing.has_winner(), standing.winner(), rounds.launched(), rounds.detonated(),
                      rounds.fizzled(), rounds.in_flight(), rounds.missiles());
  };
  const auto of_seat = [](const v1::SeatTally& seat) {
    return std::tuple(seat.units_built(), seat.units_alive(), seat.kills());
  };
  return of_match(left) == of_match(right) &&
         std::ranges::equal(left.seats(), right.seats(), {}, of_seat, of_seat);
}

class Verifier {
 public:
  Verifier(protocol::MatchState state, const protocol::Game& game) : state_(std::move(state)), view_(game) {}

  Result<> begin_at_launch(const v1::ReplayHeader& header) const {
    return check_checksum("header", Checksum{header.checksum()});
  }

  Result<> begin_at(const v1::Snapshot& checkpoint) {
    return state_.load(checkpoint).and_then([&] { return load_keyframe(checkpoint); });
  }

  Result<> check(const Entry& entry) {
    if (entry.save) return {};
    if (entry.checkpoint)
      return check_checkpoint(*entry.checkpoint).and_then([&] { return load_keyframe(*entry.checkpoint); });
    if (!has_keyframe_) return fail("there is no checkpoint before the first frame");
    if (auto followed = state_.follow(*entry.frame); !followed) return followed;
    if (entry.frame->has_ending() &&
        !same_standing(entry.frame->ending().standing(), simulation().standing()))
      return fail("at tick {} the ending has another standing than the simulation gives", state_.tick());
    return entry.update ? view_.apply(*entry.update) : Result<>{};
  }

  const protocol::Simulation& simulation() const { return state_.simulation(); }

 private:
  Result<> load_keyframe(const v1::Snapshot& checkpoint) {
    has_keyframe_ = true;
    return view_.load(checkpoint.keyframe());
  }

  Result<> check_checksum(std::string_view holder, Checksum recorded) const {
    if (recorded == simulation().checksum()) return {};
    return fail("at tick {} the {} has {}, but the simulation gives {}", state_.tick(), holder,
                to_hex(recorded), to_hex(simulation().checksum()));
  }

  Result<> check_checkpoint(const v1::Snapshot& checkpoint) const {
    if (auto same = check_checksum("checkpoint", Checksum{checkpoint.checksum()}); !same) return same;
    const Tick tick = state_.tick();
    const auto fields = simulation().diff(checkpoint.state());
    if (!fields) return fail("at tick {} the checkpoint cannot be read: {}", tick, fields.error().message);
    if (!fields->empty())
      return fail("at tick {} the checkpoint differs from the simulation: {}", tick, fields->front());
    const protocol::Ledger& ledger = state_.ledger();
    if (!std::ranges::equal(checkpoint.last_orders(), ledger.last_orders) ||
        !std::ranges::equal(checkpoint.presence(), ledger.presence) ||
        !std::ranges::equal(checkpoint.last_inputs(), ledger.last_inputs)) {
      return fail("at tick {} the checkpoint has other order numbers or presence than the frames give", tick);
    }
    return {};
  }

  protocol::MatchState state_;
  CheckedView view_;
  bool has_keyframe_ = false;
};

Result<> play_whole_track(Reader& reader, const protocol::Game& game) {
  auto track = TrackPlayer::open(reader, game);
  if (!track) return pass_on(track);
  for (;;) {
    const auto update = track->step();
    if (!update) return pass_on(update);
    if (*update == nullptr) return {};
  }
}

tl::unexpected<Error> explain_other_rules(Reader& reader, const protocol::Game& game) {
  const std::uint32_t version = reader.header().launch().rules_version();
  const std::string cause = fmt::format(
      "{} was played under rules version {}, and this release has rules version {}, so only a release with "
      "version {} can verify it",
      reader.name(), version, game.rules_version(), version);
  if (const auto played = play_whole_track(reader, game); !played)
    return fail("{}. Its record track fails too: {}", cause, played.error().message);
  return fail("{}. Its record track is whole up to tick {}, and `muster replay export` still reads it", cause,
              reader.tick());
}

}  // namespace

Result<Verification> verify(Reader& reader, const protocol::Game& game, TickRange range,
                            const std::function<void(Tick)>& on_tick) {
  const v1::Launch& launch = reader.header().launch();
  if (launch.game() == game.id() && !can_simulate(game, launch)) return explain_other_rules(reader, game);
  auto state = protocol::MatchState::launch(game, launch);
  if (!state) return pass_on(state);
  Verifier verifier(std::move(*state), game);

  Result<> agreement = verifier.begin_at_launch(reader.header());
  if (agreement && reader.checkpoint_before(range.from).value_or(0) > 0) {
    const auto checkpoint = reader.seek(range.from);
    if (!checkpoint) return pass_on(checkpoint);
    agreement = verifier.begin_at(**checkpoint);
  }
  const Tick first_tick = reader.tick();
  while (agreement && reader.tick() != range.to) {
    const auto entry = reader.next();
    if (!entry) return pass_on(entry);
    if (entry->is_end()) {
      if (const Tick wanted = range.to.value_or(range.from); reader.tick() < wanted)
        return reader.ends_before(wanted);
      break;
    }
    agreement = verifier.check(*entry);
    if (on_tick && entry->frame) on_tick(reader.tick());
  }
  return Verification{.first_tick = first_tick,
                      .tick = reader.tick(),
                      .checksum = verifier.simulation().checksum(),
                      .standing = verifier.simulation().standing(),
                      .agrees = agreement.has_value(),
                      .disagreement = agreement ? "" : agreement.error().message};
}

}  // namespace muster::replay
