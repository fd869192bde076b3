// The part of Lobby that keeps order: kicks, pauses and votes.
#include <algorithm>

#include "lobby/lobby.hpp"

namespace muster::lobby {

using PauseKind = v1::RoomMemory::Pause;

Result<const Member*> Lobby::other_member(MemberId sender, std::uint32_t id) const {
  const Member* const other = roster_.find(MemberId{id});
  if (other == nullptr || other->kicked) return fail("the room has no member {}", id);
  if (other->id == sender) return fail("that is you");
  return other;
}

Result<> Lobby::kick(Instant now, MemberId sender, std::uint32_t target) {
  const bool referee = is_referee(sender);
  if (!referee && sender != owner_) return fail("only the room's owner can kick; call a vote");
  const auto other = other_member(sender, target);
  if (!other) return pass_on(other);
  if (is_referee((*other)->id)) return fail("a referee cannot be kicked");
  // The owner may only keep a new match from waiting for somebody.
  const std::optional<Seat> seat = seat_of((*other)->id);
  const bool holds_it_up = phase_ == v1::PHASE_LOADING && !resumed_ && seat && !venue_.has_loaded(*seat);
  if (!referee && seat && !before_launch() && phase_ != v1::PHASE_OVER && !holds_it_up)
    return fail("it takes a vote to kick a player from a running match");
  kick(now, (*other)->person.key, {v1::Goodbye::REASON_KICKED, fmt::format("kicked by {}", name_of(sender))});
  return {};
}

void Lobby::kick(Instant now, const protocol::Fingerprint& key, const Refusal& why) {
  const Member* const known = roster_.find(key);
  if (known == nullptr) return;
  const MemberId id = known->id;
  // A ban keeps them out by itself, for as long as it lasts.
  roster_.at(id).kicked = why.reason != v1::Goodbye::REASON_BANNED;
  venue_.expel(key, why);
  venue_.announce(fmt::format("{} was {}", name_of(id), why.text), {});
  if (before_launch()) vacate(id);
  if (phase_ == v1::PHASE_LOADING && !resumed_ && seat_of(id)) unrated_ = true;
  if (id == owner_) pass_ownership_on();
  if (phase_ == v1::PHASE_PAUSED && pause_ && pause_->by == id) end_pause(now, "The pause is over");
  ++revision_;
}

Result<> Lobby::give_ownership(MemberId sender, std::uint32_t heir) {
  if (standing_) return fail("the server's own rooms have no owner");
  if (sender != owner_ && !is_referee(sender)) return fail("only the room's owner can do that");
  const Member* const other = roster_.find(MemberId{heir});
  if (other == nullptr || other->kicked || !other->present())
    return fail("member {} is not in the room", heir);
  owner_ = other->id;
  return {};
}

Result<> Lobby::pause(Instant now, MemberId sender) {
  if (phase_ == v1::PHASE_PAUSED) return fail("the match is paused already");
  if (phase_ != v1::PHASE_RUNNING && phase_ != v1::PHASE_RESUMING) return fail("the match is not running");
  if (!is_referee(sender) && !seat_of(sender)) return fail("a watcher cannot pause");
  // Somebody who plays alone against computers keeps no player waiting.
  if (is_referee(sender) || (players().size() == 1 && !standing_)) {
    begin_pause(now, PauseKind::KIND_FREE, sender);
  } else {
    Member& pauser = roster_.at(sender);
    if (pauser.pauses_used >= options_.pauses())
      return fail("you have used your {} pauses; call a vote", options_.pauses());
    if (pauser.pause_time_used >= std::chrono::seconds(options_.pause_seconds()))
      return fail("you have used your {} s of pauses; call a vote", options_.pause_seconds());
    ++pauser.pauses_used;
    begin_pause(now, PauseKind::KIND_ON_BUDGET, sender);
  }
  venue_.announce(fmt::format("{} paused the match", name_of(sender)), {});
  return {};
}

Result<> Lobby::resume(Instant now, MemberId sender) {
  if (phase_ != v1::PHASE_PAUSED || !pause_) return fail("the match is not paused");
  // A pause with no end must not outlast its maker's link.
  const bool orphaned = pause_->kind == PauseKind::KIND_FREE && !member(pause_->by).present();
  if (sender != pause_->by && !is_referee(sender) && !(orphaned && seat_of(sender))) {
    if (pause_->kind == PauseKind::KIND_VOTED)
      return fail("it takes a vote to end a pause that was voted for");
    return fail("only {} can end this pause{}", name_of(pause_->by),
                pause_->kind == PauseKind::KIND_FREE ? "" : ", or a vote");
  }
  end_pause(now, fmt::format("{} ended the pause", name_of(sender)));
  return {};
}

void Lobby::begin_pause(Instant now, PauseKind::Kind kind, MemberId by) {
  pause_ = {kind, by, now};
  Instant deadline = never;
  if (kind == PauseKind::KIND_VOTED) deadline = now + max_voted_pause;
  if (kind == PauseKind::KIND_ON_BUDGET)
    deadline = now + std::chrono::seconds(options_.pause_seconds()) - member(by).pause_time_used;
  set_phase(v1::PHASE_PAUSED, deadline);
  // It was a vote to do what has been done.
  votes_.withdraw(v1::Motion::KIND_PAUSE);
}

void Lobby::end_pause(Instant now, const std::string& why) {
  if (Member* pauser = pause_ ? roster_.find(pause_->by) : nullptr)
    pauser->pause_time_used = pause_time_used(now, *pauser);
  pause_.reset();
  set_phase(v1::PHASE_RESUMING, now + countdown);
  votes_.withdraw(v1::Motion::KIND_PAUSE);
  venue_.announce(fmt::format("{}; play goes on in {} s", why, in_seconds(countdown)), {});
}

Duration Lobby::pause_time_used(Instant now, const Member& member) const {
  const bool charged = phase_ == v1::PHASE_PAUSED && pause_ && pause_->kind == PauseKind::KIND_ON_BUDGET &&
                       pause_->by == member.id;
  return member.pause_time_used + (charged ? std::min(now, deadline_) - pause_->since : Duration{});
}

Result<> Lobby::call_vote(Instant now, MemberId sender, const v1::Motion& asked) {
  if (!seat_of(sender)) return fail("a watcher cannot call a vote");
  Motion motion{asked.kind()};
  if (asked.kind() == v1::Motion::KIND_KICK) {
    const auto other = other_member(sender, asked.member());
    if (!other) return pass_on(other);
    if (is_referee((*other)->id)) return fail("a referee cannot be kicked");
    motion.target = (*other)->id;
  } else if (asked.kind() != v1::Motion::KIND_PAUSE && asked.kind() != v1::Motion::KIND_SURRENDER) {
    return fail("this server does not know that kind of vote");
  } else if (phase_ != v1::PHASE_RUNNING && !paused()) {
    return fail("the match is not running");
  } else if (asked.kind() == v1::Motion::KIND_SURRENDER) {
    motion.team = team_of(sender);
  } else if (pause_ && pause_->kind == PauseKind::KIND_FREE && member(pause_->by).present()) {
    return fail("only {} can end this pause", name_of(pause_->by));
  }

  std::vector<MemberId> electorate = players();
  // Whom it is about counts even when away, or a short drop would leave a duel to the other player.
  std::erase_if(electorate, [&](MemberId id) {
    const bool here = member(id).playing || id == motion.target;
    return member(id).kicked || !here || (motion.team && team_of(id) != motion.team);
  });
  if (motion.target != MemberId::nobody) {
    if (motion.target == owner_ && !seat_of(owner_)) electorate.push_back(owner_);
    if (electorate.size() < 2) return fail("one player alone cannot vote anybody out");
  }
  return votes_.call(now, motion, sender, electorate).map([&] {
    if (electorate.size() > 1)
      venue_.announce(fmt::format("{} called a vote to {}", name_of(sender), wording_of(motion)),
                      motion.team);
  });
}

std::string Lobby::wording_of(const Motion& motion) const {
  if (motion.kind == v1::Motion::KIND_SURRENDER) return "surrender";
  if (motion.kind == v1::Motion::KIND_PAUSE) return phase_ == v1::PHASE_PAUSED ? "end the pause" : "pause";
  const Member* const target = roster_.find(motion.target);
  return "kick " + (target != nullptr ? target->person.name : "somebody who has left");
}

void Lobby::settle_votes(Instant now) {
  for (const Votes::Outcome& outcome : votes_.settle(now)) {
    ++revision_;
    if (outcome.passed) {
      enact(now, outcome.motion);
    } else {
      venue_.announce(fmt::format("The vote to {} failed", wording_of(outcome.motion)), outcome.motion.team);
    }
  }
}

void Lobby::enact(Instant now, const Motion& motion) {
  if (motion.team) {
    venue_.announce(fmt::format("Team {} has surrendered", *motion.team), {});
    for (std::uint32_t seat = 0; seat < room_.holders().size(); ++seat) {
      if (room_.team_of(Seat{seat}) == motion.team) venue_.surrender(Seat{seat});
    }
    // Or the others might wait minutes for their win.
    if (phase_ == v1::PHASE_PAUSED && pause_ && pause_->kind != PauseKind::KIND_FREE)
      end_pause(now, "The pause is over");
  } else if (const Member* target = roster_.find(motion.target)) {
    if (!target->kicked) kick(now, target->person.key, {v1::Goodbye::REASON_KICKED, "kicked by a vote"});
  } else if (motion.kind == v1::Motion::KIND_PAUSE && phase_ == v1::PHASE_PAUSED) {
    end_pause(now, "A vote ended the pause");
  } else if (motion.kind == v1::Motion::KIND_PAUSE) {
    begin_pause(now, PauseKind::KIND_VOTED, MemberId::nobody);
    venue_.announce("A vote paused the match", {});
  }
}

}  // namespace muster::lobby
