#include "lobby/roster.hpp"

namespace muster::lobby {

Member& Roster::enrol(Instant now, const Person& person) {
  const auto [known, is_new] = ids_.try_emplace(person.key.hex(), MemberId{raw(last_id_) + 1});
  if (!is_new) return at(known->second);
  last_id_ = known->second;
  const Member member{.id = last_id_, .person = person, .left_at = now, .stopped_playing_at = now};
  return members_.emplace(last_id_, member).first->second;
}

Member* Roster::find(MemberId id) {
  return members_.contains(id) ? &at(id) : nullptr;
}

const Member* Roster::find(MemberId id) const {
  return members_.contains(id) ? &at(id) : nullptr;
}

const Member* Roster::find(const protocol::Fingerprint& key) const {
  const auto known = ids_.find(key.hex());
  return known == ids_.end() ? nullptr : &at(known->second);
}

}  // namespace muster::lobby
