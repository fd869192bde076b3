#include "lobby/votes.hpp"

#include <algorithm>

namespace muster::lobby {

std::uint32_t ms_until(Instant now, Instant deadline) {
  if (deadline == never || deadline <= now) return 0;
  return static_cast<std::uint32_t>(std::chrono::ceil<std::chrono::milliseconds>(deadline - now).count());
}

std::size_t Votes::Vote::count(bool in_favour) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(ballots, [in_favour](const auto& ballot) { return ballot.second == in_favour; }));
}

Result<> Votes::call(Instant now, const Motion& motion, MemberId caller,
                     const std::vector<MemberId>& electorate) {
  if (index_for(motion.team)) return fail("another vote is under way");
  const auto lapsed = [now](const auto& bar) { return bar.second <= now; };
  std::erase_if(motions_barred_until_, lapsed);
  std::erase_if(callers_barred_until_, lapsed);
  const auto seconds_to = [now](Instant end) {
    return std::chrono::ceil<std::chrono::seconds>(end - now).count();
  };
  if (const auto bar = motions_barred_until_.find(motion); bar != motions_barred_until_.end())
    return fail("that vote has just failed; it can be called again in {} s", seconds_to(bar->second));
  if (const auto bar = callers_barred_until_.find(caller); bar != callers_barred_until_.end())
    return fail("your last vote failed; you can call another in {} s", seconds_to(bar->second));

  Vote& vote = open_.emplace_back(Vote{motion, caller, {}, now + duration});
  for (const MemberId voter : electorate) vote.ballots[voter] = std::nullopt;
  vote.ballots[caller] = true;
  return {};
}

Result<> Votes::cast(MemberId voter, std::optional<std::uint32_t> team, bool in_favour) {
  const auto index = index_for(team);
  if (!index) return fail("no vote is under way");
  auto& ballots = open_[*index].ballots;
  const auto ballot = ballots.find(voter);
  if (ballot == ballots.end())
    return fail("only those who were playing when the vote was called have a vote");
  if (ballot->second.has_value()) return fail("you have voted already");
  ballot->second = in_favour;
  return {};
}

std::vector<Votes::Outcome> Votes::settle(Instant now) {
  std::vector<Outcome> outcomes;
  std::erase_if(open_, [&](const Vote& vote) {
    const bool passed = vote.count(true) >= vote.needed();
    const bool hopeless = vote.ballots.size() - vote.count(false) < vote.needed();
    if (!passed && !hopeless && now < vote.ends_at) return false;
    if (!passed) motions_barred_until_[vote.motion] = callers_barred_until_[vote.caller] = now + cooldown;
    outcomes.push_back({vote.motion, passed});
    return true;
  });
  return outcomes;
}

void Votes::withdraw(v1::Motion::Kind kind) {
  std::erase_if(open_, [kind](const Vote& vote) { return vote.motion.kind == kind; });
}

std::optional<v1::Vote> Votes::shown_to(Instant now, std::optional<std::uint32_t> team) const {
  const auto index = index_for(team);
  if (!index) return std::nullopt;
  const Vote& vote = open_[*index];
  v1::Vote shown;
  shown.mutable_motion()->set_kind(vote.motion.kind);
  shown.mutable_motion()->set_member(raw(vote.motion.target));
  shown.set_caller(raw(vote.caller));
  shown.set_needed(static_cast<std::uint32_t>(vote.needed()));
  shown.set_ms_left(ms_until(now, vote.ends_at));
  for (const auto& [voter, ballot] : vote.ballots) {
    shown.add_electorate(raw(voter));
    if (ballot) (*ballot ? shown.mutable_in_favour() : shown.mutable_against())->Add(raw(voter));
  }
  return shown;
}

std::optional<std::size_t> Votes::index_for(std::optional<std::uint32_t> team) const {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < open_.size(); ++index) {
    if (open_[index].motion.team == team) return index;
    if (!open_[index].motion.team) found = index;
  }
  return found;
}

}  // namespace muster::lobby
