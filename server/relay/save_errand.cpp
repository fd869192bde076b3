#include "server/relay/save_errand.hpp"

#include <algorithm>
#include <utility>

namespace muster::server {

void SaveErrand::begin(std::span<RelayFollower* const> donors, Tick tick) {
  tick_ = tick;
  deadline_ = second_due_ = never;
  for (std::size_t index = 0; index < std::min<std::size_t>(2, donors.size()); ++index) {
    RelayFollower& donor = *donors[(turn_ + index) % donors.size()];
    donor.ask(v1::StateRequest::KIND_SAVE, tick);
    awaited_.push_back(donor.session->link());
  }
  ++turn_;
}

void SaveErrand::note_frame(Instant now, Tick tick) {
  if (tick == tick_) deadline_ = now + patience;
}

void SaveErrand::receive(Instant now, LinkId donor, Upload upload) {
  if (upload.tick != tick_ || std::erase(awaited_, donor) == 0 || upload.state.empty()) return;
  uploads_.push_back(std::move(upload));
  second_due_ = now + patience_with_second;
}

void SaveErrand::give_up_on(LinkId donor) {
  std::erase(awaited_, donor);
}

std::optional<SaveErrand::Haul> SaveErrand::finish(Instant now, const Jury& jury) {
  if (!tick_) return std::nullopt;
  const std::optional<Jury::Verdict> verdict = jury.verdict_on(*tick_);
  const bool has_one = verdict && now >= second_due_ && std::ranges::any_of(uploads_, [&](const Upload& one) {
                         return one.checksum == verdict->agreed;
                       });
  const bool has_all = awaited_.empty() && (verdict || uploads_.empty());
  if (!has_one && !has_all && now < deadline_) return std::nullopt;

  Haul haul = weigh(verdict.value_or(Jury::Verdict{}));
  rest_ = haul.saves.empty() || haul.contradictory ? std::min(2 * rest_, most_rest) : least_rest;
  rests_until_ = now + rest_;
  tick_.reset();
  awaited_.clear();
  return haul;
}

SaveErrand::Haul SaveErrand::weigh(const Jury::Verdict& verdict) {
  Haul haul{std::exchange(uploads_, {})};
  std::erase_if(haul.saves, [&](const Upload& save) { return save.checksum != verdict.agreed; });
  const bool pair = haul.saves.size() == 2;
  if (pair && haul.saves.front().digest == haul.saves.back().digest) {
    haul.saves.pop_back();
    haul.trust = PeerSave::Trust::confirmed;
    saves_are_canonical_ = true;
  } else if (saves_are_canonical_) {
    haul.contradictory = pair;
  } else if (verdict.supporters > 1) {
    haul.trust = PeerSave::Trust::backed;
  }
  return haul;
}

}  // namespace muster::server
