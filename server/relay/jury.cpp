#include "server/relay/jury.hpp"

#include <algorithm>
#include <utility>

#include "protocol/wire.hpp"

namespace muster::server {

std::size_t Jury::Ballot::count(Checksum checksum) const {
  return static_cast<std::size_t>(std::ranges::count(votes, checksum, &Vote::checksum));
}

void Jury::open_ballot(Instant now, Tick tick) {
  for (; !ballots_.empty() && now - ballots_.front().opened_at > memory; ballots_.pop_front())
    closed_ -= std::min<std::size_t>(closed_, 1);
  ballots_.push_back({tick, now});
}

// Past the end if there is no such ballot.
std::size_t Jury::place_of(Tick tick) const {
  const auto ballot = std::ranges::lower_bound(ballots_, tick, {}, &Ballot::tick);
  const bool found = ballot != ballots_.end() && ballot->tick == tick;
  return found ? static_cast<std::size_t>(ballot - ballots_.begin()) : ballots_.size();
}

void Jury::vote(Tick tick, Vote vote) {
  const std::size_t place = place_of(tick);
  if (place == ballots_.size()) return;
  Ballot& ballot = ballots_[place];
  std::erase_if(ballot.votes, [&](const Vote& earlier) { return earlier.seat == vote.seat; });
  ballot.votes.push_back(vote);
  newest_voted_ = std::max(newest_voted_, tick);
  if (place >= closed_ || !ballot.agreed || vote.checksum == ballot.agreed) return;
  judge(ballot, vote);
  if (ballot.count(*ballot.agreed) > ballot.count(vote.checksum)) return;
  // It was agreed by too few, while this one was silent.
  for (const Vote& other : ballot.votes) {
    if (other.checksum == ballot.agreed) news_.findings.push_back({tick, other, vote, false});
  }
}

void Jury::withdraw(Seat seat) {
  for (std::size_t place = closed_; place < ballots_.size(); ++place)
    std::erase_if(ballots_[place].votes, [seat](const Vote& vote) { return vote.seat == seat; });
  std::erase_if(news_.findings, [seat](const Finding& finding) { return finding.vote.seat == seat; });
}

Jury::News Jury::deliberate(Instant now, const Electorate& electorate) {
  while (closed_ < ballots_.size() && try_to_close(now, ballots_[closed_], electorate)) ++closed_;
  return std::exchange(news_, {});
}

bool Jury::try_to_close(Instant now, Ballot& ballot, const Electorate& electorate) {
  std::vector<Seat> awaited =
      now - ballot.opened_at < patience ? electorate(ballot.tick) : std::vector<Seat>();
  std::erase_if(awaited, [&](Seat seat) { return std::ranges::count(ballot.votes, seat, &Vote::seat) > 0; });
  if (ballot.votes.empty()) return awaited.empty() && newest_voted_ > ballot.tick;

  const Checksum leading = std::ranges::max(ballot.votes, {}, [&](const Vote& vote) {
                             return ballot.count(vote.checksum);
                           }).checksum;
  if (2 * ballot.count(leading) > ballot.votes.size() + awaited.size()) {
    ballot.agreed = leading;
    v1::TickChecksum& agreed = news_.agreed.emplace_back();
    agreed.set_tick(ballot.tick);
    agreed.set_checksum(raw(leading));
  } else if (!awaited.empty()) {
    return false;
  }
  split_ = !ballot.agreed;
  for (const Vote& vote : ballot.votes) {
    if (vote.checksum != ballot.agreed) judge(ballot, vote);
  }
  return true;
}

void Jury::judge(const Ballot& ballot, Vote vote) {
  const auto other = std::ranges::find_if(ballot.votes, [&](const Vote& candidate) {
    return ballot.agreed ? candidate.checksum == ballot.agreed : candidate.checksum != vote.checksum;
  });
  if (other == ballot.votes.end()) return;
  const bool outvoted = ballot.agreed && ballot.count(*ballot.agreed) > ballot.count(vote.checksum);
  news_.findings.push_back({ballot.tick, vote, *other, outvoted});
}

std::optional<Jury::Verdict> Jury::verdict_on(Tick tick) const {
  const std::size_t place = place_of(tick);
  if (place >= closed_) return std::nullopt;
  const Ballot& ballot = ballots_[place];
  return Verdict{ballot.agreed, ballot.agreed ? ballot.count(*ballot.agreed) : 0};
}

void ResultPoll::vote(Seat seat, const v1::Standing& standing) {
  // A fresh message, so that equal results are equal bytes, and no unknown field rides to every follower.
  v1::Standing kept;
  if (standing.has_winner()) kept.set_winner(standing.winner());
  kept.set_outcome(standing.outcome());
  if (standing.has_decided_at()) {
    kept.mutable_decided_at()->set_tick(standing.decided_at().tick());
    kept.mutable_decided_at()->set_checksum(standing.decided_at().checksum());
  }
  votes_[seat] = kept.SerializeAsString();
}

std::optional<v1::Ending> ResultPoll::ending(std::span<const Seat> present) const {
  const auto awaited = static_cast<std::size_t>(
      std::ranges::count_if(present, [this](Seat seat) { return !votes_.contains(seat); }));
  std::map<BytesView, std::size_t> counts;
  v1::Ending ending;
  for (const auto& [seat, standing] : votes_) {
    if (2 * ++counts[standing] <= votes_.size() + awaited) continue;
    ending.set_reason(v1::Ending::REASON_DECIDED);
    *ending.mutable_standing() = protocol::parse<v1::Standing>(standing).value();
    return ending;
  }
  if (votes_.empty() || awaited > 0) return std::nullopt;
  ending.set_reason(v1::Ending::REASON_DISPUTED);
  return ending;
}

}  // namespace muster::server
