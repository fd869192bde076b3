#include "games/frontline/campaign/career.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/campaign/stores.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "sim/mission/mission.hpp"

namespace muster::frontline::campaign {
namespace {

constexpr std::size_t max_result_bytes = 16 * protocol::kib;
constexpr std::size_t max_debriefing_bytes = 32 * protocol::kib;
constexpr std::size_t max_hangar_bytes = 16 * protocol::kib;
constexpr std::size_t max_encounter_bytes = 256;

template <class Counters>
bool are_sound_counters(const Counters& counters) {
  return std::cmp_equal(counters.size(), sim::counter_count) &&
         std::ranges::all_of(counters, [](std::int32_t value) { return std::in_range<std::int16_t>(value); });
}

Result<> check_career(const v1::CareerState& state) {
  for (const std::string* name : {&state.campaign(), &state.battle_set(), &state.node()}) {
    if (const auto named = check_name("name of its campaign, battle set or node", *name); !named)
      return named;
  }
  if (state.branch() > 1) return fail("there is no branch {}", state.branch());
  if (!are_sound_counters(state.counters())) return fail("its counters are not valid");
  const auto too_long = [](const v1::Encounter& one) { return one.ByteSizeLong() > max_encounter_bytes; };
  if (state.path_size() > max_path || std::ranges::any_of(state.path(), too_long) ||
      state.debriefing().ByteSizeLong() > max_debriefing_bytes ||
      state.hangar().ByteSizeLong() > max_hangar_bytes) {
    return fail("its history or its hangar is too large");
  }
  return check_hangar(state.hangar());
}

bool has_ended(const Campaign& campaign, const v1::CareerState& state) {
  return find_named(campaign.battle_sets, state.battle_set()) != nullptr &&
         find_named(campaign.endings, state.node()) != nullptr;
}

bool has_next_step(const Campaign& campaign, const v1::CareerState& state) {
  const BattleSet* set = find_named(campaign.battle_sets, state.battle_set());
  const Node* node = set == nullptr ? nullptr : find_named(set->nodes, state.node());
  return node != nullptr && state.step() < node->steps.size() &&
         campaign.hangar.crews_size() == state.hangar().crews_size();
}

Result<std::shared_ptr<const Edition>> carried_edition(const v1::CareerState& state,
                                                       const std::shared_ptr<const Edition>& current) {
  if (current && current->text == state.campaign_file()) return current;
  return read_campaign({"the career's campaign", state.campaign_file()}).map([&](Campaign campaign) {
    return std::make_shared<const Edition>(Edition{state.campaign_file(), std::move(campaign)});
  });
}

}  // namespace

Result<v1::CareerState> decode_career(BytesView bytes) {
  if (bytes.size() > max_career_bytes)
    return fail("the career is {} bytes long; the limit is {}", bytes.size(), max_career_bytes);
  v1::CareerState state;
  if (!protocol::parse_into(state, bytes) || state.format() == 0)
    return fail("that is not a career of Frontline");
  if (state.format() > career_format) {
    return fail("the career has format {}, and this release reads up to {}; use a later release",
                state.format(), career_format);
  }
  if (const auto sound = check_career(state); !sound)
    return fail("the career is damaged: {}", sound.error().message);
  return state;
}

Career::Career(v1::CareerState state, std::shared_ptr<const Edition> edition)
    : state_(std::move(state)), edition_(std::move(edition)) {
  state_.set_campaign_file(edition_->text);
}

Result<Career> Career::resume(v1::CareerState state, std::shared_ptr<const Edition> current) {
  const auto carried = carried_edition(state, current);
  if (carried && has_ended((*carried)->campaign, state)) return Career(std::move(state), *carried);
  if (current && has_next_step(current->campaign, state)) return Career(std::move(state), std::move(current));
  if (!carried) return fail("the career is damaged: {}", carried.error().message);
  if (has_next_step((*carried)->campaign, state)) return Career(std::move(state), *carried);
  return fail(
      "the career is damaged: its campaign has no step {} of '{}' in the battle set '{}' for {} crews",
      state.step(), state.node(), state.battle_set(), state.hangar().crews_size());
}

std::string Career::next_mission() const {
  const Node* at = node();
  return at == nullptr ? "" : at->steps[state_.step()].at(state_.branch());
}

v1::Debriefing& Career::advance(const v1::MissionResult& result, const std::string& title,
                                std::uint32_t threshold) {
  const Node& at = *node();
  if (state_.path_size() == max_path) state_.mutable_path()->DeleteSubrange(0, 1);
  v1::Encounter& fought = *state_.add_path();
  fought.set_node(at.name);
  fought.set_step(state_.step());
  fought.set_mission(next_mission());
  fought.set_title(title);
  fought.set_outcome(result.outcome());
  fought.set_grade(result.grade());
  fought.set_threshold(threshold);
  fought.set_branch(branch_for(result.grade(), threshold));

  *state_.mutable_counters() = result.counters();
  state_.set_missions_played(state_.missions_played() + 1);
  state_.set_branch(fought.branch());
  state_.set_step(state_.step() + 1);
  if (state_.step() == at.steps.size()) {
    state_.set_node(at.next.at(fought.branch()));
    state_.set_step(0);
  }

  v1::Debriefing& debriefing = *state_.mutable_debriefing();
  debriefing.Clear();
  *debriefing.mutable_encounter() = fought;
  *debriefing.mutable_result() = result;
  return debriefing;
}

Result<Bytes> Career::encode() const {
  Bytes bytes = state_.SerializeAsString();
  // Whatever is stored must open again.
  if (const auto opened = decode_career(bytes); !opened) return pass_on(opened);
  return bytes;
}

Result<> check_result(const v1::MissionResult& result, const v1::Hangar& hangar) {
  if (result.roster_size() != hangar.crews_size())
    return fail("the result has {} crews, and the career {}", result.roster_size(), hangar.crews_size());
  if (!are_sound_counters(result.counters())) return fail("the result's counters are not valid");
  if (result.ByteSizeLong() > max_result_bytes)
    return fail("the result is {} bytes long; the limit is {}", result.ByteSizeLong(), max_result_bytes);
  return {};
}

}  // namespace muster::frontline::campaign
