#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "games/frontline/campaign/campaign.hpp"
#include "protocol/bytes.hpp"

namespace muster::frontline::campaign {

inline constexpr std::uint32_t career_format = 1;
inline constexpr std::size_t max_career_bytes = 256 * protocol::kib;
inline constexpr int max_path = 100;

// A campaign, with the text from which it was read.
struct Edition {
  Bytes text;
  Campaign campaign;
};

// Everything but the campaign that it names is checked.
Result<v1::CareerState> decode_career(BytesView bytes);

// A career and the campaign in which it has a place.
class Career {
 public:
  // Takes the server's edition if that has the career's place, and otherwise the one that the career carries.
  // One that is over keeps the edition in which it ended. `current` is null if the server has none.
  static Result<Career> resume(v1::CareerState state, std::shared_ptr<const Edition> current);

  const v1::CareerState& state() const { return state_; }
  v1::Hangar& hangar() { return *state_.mutable_hangar(); }
  const Campaign& campaign() const { return edition_->campaign; }
  const BattleSet& battle_set() const { return *find_named(campaign().battle_sets, state_.battle_set()); }
  // Exactly one of these two is null.
  const Node* node() const { return find_named(battle_set().nodes, state_.node()); }
  const Ending* ending() const { return find_named(campaign().endings, state_.node()); }
  // Empty once it is over.
  std::string next_mission() const;

  // Notes the next mission as fought, takes its counters, and follows the branch. Returns the debriefing, for
  // the return to fill in.
  v1::Debriefing& advance(const v1::MissionResult& result, const std::string& title, std::uint32_t threshold);

  Result<Bytes> encode() const;

 private:
  Career(v1::CareerState state, std::shared_ptr<const Edition> edition);

  v1::CareerState state_;
  std::shared_ptr<const Edition> edition_;
};

// For a result that comes from outside.
Result<> check_result(const v1::MissionResult& result, const v1::Hangar& hangar);

}  // namespace muster::frontline::campaign
