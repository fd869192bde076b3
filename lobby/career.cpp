#include "lobby/career.hpp"

#include <algorithm>
#include <utility>

#include "protocol/compression.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {
namespace {

constexpr std::size_t career_id_bytes = 6;
constexpr std::size_t invitation_bytes = 12;
constexpr std::size_t max_progress_text_bytes = 2 * protocol::max_name_bytes;

std::string new_invitation() {
  return to_hex(protocol::random_bytes(invitation_bytes));
}

bool has_joined(const v1::CareerPlayer& player) {
  return !player.key().empty() && !player.invited();
}

void fill_place(v1::CareerPlayer& player, const Person& person, bool invited) {
  player.set_key(person.key.hex());
  player.set_name(person.name);
  player.set_invited(invited);
}

Result<v1::CareerPlayer*> free_place(v1::CareerSummary& summary) {
  auto& players = *summary.mutable_players();
  const auto left = std::ranges::find(players, "", &v1::CareerPlayer::key);
  if (left != players.end()) return &*left;
  if (std::cmp_less(players.size(), summary.progress().places())) return players.Add();
  return fail("all {} places in '{}' are taken; its first player can dismiss somebody", players.size(),
              summary.name());
}

}  // namespace

Career Career::blank() {
  Career career{.invitation = new_invitation()};
  career.summary.set_id(to_hex(protocol::random_bytes(career_id_bytes)));
  return career;
}

Result<Bytes> Career::state() const {
  return protocol::decompress(packed, max_state_bytes);
}

Result<> Career::take_state(const protocol::Campaigns& campaigns, BytesView state) {
  Bytes smaller = protocol::compress(state);
  if (state.size() > max_state_bytes || smaller.size() > max_packed_bytes) {
    return fail("a career can hold {} bytes at most, and {} when compressed", max_state_bytes,
                max_packed_bytes);
  }
  auto progress = campaigns.progress(state);
  if (!progress) return pass_on(progress);
  // An imported file may be the source of these, and a list holds many.
  for (std::string* text :
       {progress->mutable_campaign(), progress->mutable_campaign_title(), progress->mutable_next_mission()})
    *text = printable(*text, max_progress_text_bytes);
  progress->set_places(std::min<std::uint32_t>(progress->places(), max_places));
  *summary.mutable_progress() = std::move(*progress);
  packed = std::move(smaller);
  return {};
}

Result<Bytes> Career::details(const protocol::Campaigns& campaigns) const {
  auto details = state().and_then([&](const Bytes& bytes) { return campaigns.details(bytes); });
  if (details && details->size() > protocol::max_career_details_bytes)
    return fail("the career's details are over the limit of {} bytes", protocol::max_career_details_bytes);
  return details;
}

std::optional<Place> Career::place_of(const protocol::Fingerprint& key) const {
  const auto found = std::ranges::find(summary.players(), key.hex(), &v1::CareerPlayer::key);
  if (found == summary.players().end()) return std::nullopt;
  return Place{static_cast<std::uint32_t>(found - summary.players().begin())};
}

std::vector<std::pair<Place, protocol::Fingerprint>> Career::players() const {
  std::vector<std::pair<Place, protocol::Fingerprint>> listed;
  for (int place = 0; place < summary.players_size(); ++place) {
    if (const auto key = protocol::Fingerprint::parse(summary.players(place).key()))
      listed.emplace_back(Place{static_cast<std::uint32_t>(place)}, *key);
  }
  return listed;
}

bool Career::counts_against(const protocol::Fingerprint& key) const {
  return std::ranges::any_of(summary.players(), [&](const v1::CareerPlayer& player) {
    return player.key() == key.hex() && !player.invited();
  });
}

bool Career::deserted() const {
  return std::ranges::none_of(summary.players(), has_joined);
}

Result<> Career::admit(const Person& person) {
  if (place_of(person.key)) {
    confirm(person);
    return {};
  }
  // A browser has another key on each server, so after an import the name is all that is left of it.
  for (v1::CareerPlayer& player : *summary.mutable_players()) {
    if (!player.invited() || lower_case(player.name()) != lower_case(person.name)) continue;
    fill_place(player, person, false);
    return {};
  }
  return free_place(summary).map([&](v1::CareerPlayer* place) { fill_place(*place, person, false); });
}

Result<> Career::invite(const Person& person) {
  if (place_of(person.key)) return fail("that key has a place in '{}' already", name());
  return free_place(summary).map([&](v1::CareerPlayer* place) { fill_place(*place, person, true); });
}

void Career::confirm(const Person& person) {
  for (v1::CareerPlayer& player : *summary.mutable_players()) {
    if (player.key() != person.key.hex()) continue;
    player.set_invited(false);
    if (player.name().empty() || person.name != default_name(person.key)) player.set_name(person.name);
  }
}

Result<> Career::dismiss(const protocol::Fingerprint& asker, const protocol::Fingerprint& key) {
  const auto first = std::ranges::find_if(summary.players(), has_joined);
  if (first == summary.players().end() || first->key() != asker.hex())
    return fail("only the first player of '{}' can dismiss another", name());
  if (key == asker) return fail("that is you; leave the career instead");
  if (!place_of(key)) return fail("that key has no place in '{}'", name());
  remove(key);
  invitation = new_invitation();
  return {};
}

void Career::remove(const protocol::Fingerprint& key) {
  auto& players = *summary.mutable_players();
  for (v1::CareerPlayer& player : players) {
    if (player.key() == key.hex()) player.Clear();
  }
  while (!players.empty() && players.rbegin()->key().empty()) players.RemoveLast();
}

}  // namespace muster::lobby
