#include "replay/relay_verify.hpp"

#include <utility>
#include <vector>

#include "protocol/match_state.hpp"
#include "protocol/text.hpp"

namespace muster::replay {
namespace {

std::string result_in_words(const v1::Standing& standing) {
  return standing.has_winner() ? fmt::format("a win for team {}", standing.winner()) : "a draw";
}

class RelayVerifier {
 public:
  explicit RelayVerifier(protocol::MatchState state)
      : state_(std::move(state)), checksums_{state_.simulation().checksum()} {}

  Result<> follow(const v1::Frame& frame) {
    if (const auto applied = state_.apply(frame); !applied) return pass_on(applied);
    const protocol::Simulation& simulation = state_.simulation();
    if (!simulation.fault().empty()) return fail("at tick {}, {}", state_.tick(), simulation.fault());
    checksums_.push_back(simulation.checksum());
    for (const v1::TickChecksum& agreed : frame.agreed()) check_checksum(agreed);
    if (frame.ending().reason() == v1::Ending::REASON_DECIDED) check_result(frame.ending().standing());
    return {};
  }

  const RelayVerification& found() const { return found_; }

 private:
  void check_checksum(const v1::TickChecksum& agreed) {
    if (agreed.tick() >= checksums_.size()) return;
    const Checksum simulated = checksums_[agreed.tick()];
    if (simulated == Checksum{agreed.checksum()}) {
      ++found_.checksums_matched;
    } else {
      disagree(agreed.tick(), to_hex(Checksum{agreed.checksum()}), to_hex(simulated));
    }
  }

  void check_result(const v1::Standing& reported) {
    if (reported.has_decided_at()) check_checksum(reported.decided_at());
    const protocol::Simulation& simulation = state_.simulation();
    const std::string simulated =
        simulation.decided() ? result_in_words(simulation.standing()) : "no result yet";
    if (const std::string agreed = result_in_words(reported); agreed != simulated)
      disagree(state_.tick(), agreed, simulated);
  }

  void disagree(Tick tick, std::string_view agreed, std::string_view simulated) {
    if (found_.first_desync_tick) return;
    found_.first_desync_tick = tick;
    found_.disagreement = fmt::format("at tick {} the players agreed on {}, but the simulation gives {}",
                                      tick, agreed, simulated);
  }

  protocol::MatchState state_;
  // Of every tick, since a result may name any.
  std::vector<Checksum> checksums_;
  RelayVerification found_;
};

}  // namespace

Result<RelayVerification> verify_relayed(Reader& reader, const protocol::Game& game, Tick last_tick,
                                         const std::function<void(Tick)>& on_tick) {
  auto state = protocol::MatchState::launch(game, reader.header().launch());
  if (!state) return pass_on(state);
  RelayVerifier verifier(std::move(*state));
  while (reader.tick() < last_tick && !verifier.found().first_desync_tick) {
    const auto frame = reader.next_frame();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr) return reader.ends_before(last_tick);
    if (const auto followed = verifier.follow(**frame); !followed) return pass_on(followed);
    if (on_tick) on_tick(reader.tick());
  }
  return verifier.found();
}

}  // namespace muster::replay
