#include "lobby/proposal.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "protocol/game.hpp"

namespace muster::lobby {
namespace {

bool overrides_nothing(const v1::MatchSettings& wish, const v1::MatchSettings& dictated) {
  const auto agrees = [](const std::string& wished, const std::string& given) {
    return wished.empty() || wished == given;
  };
  const auto is_dictated = [&](const v1::Option& option) {
    return std::ranges::any_of(dictated.options(), [&](const v1::Option& other) {
      return other.SerializeAsString() == option.SerializeAsString();
    });
  };
  return agrees(wish.map(), dictated.map()) && agrees(wish.mission(), dictated.mission()) &&
         agrees(wish.rules(), dictated.rules()) && agrees(wish.game(), dictated.game()) &&
         std::ranges::all_of(wish.options(), is_dictated);
}

}  // namespace

std::map<Seat, protocol::Fingerprint> Cast::reservations() const {
  std::map<Seat, protocol::Fingerprint> reserved;
  if (!career) return reserved;
  for (const auto& [place, key] : career->players()) {
    const auto found = std::ranges::find(places, place);
    if (found != places.end())
      reserved.emplace(Seat{static_cast<std::uint32_t>(found - places.begin())}, key);
  }
  return reserved;
}

Proposal Proposal::of_career(std::shared_ptr<const Career> career, v1::MatchSettings wish) {
  Proposal proposal{.settings = std::move(wish)};
  proposal.settings.set_career(career->id());
  proposal.settings.clear_seats();
  for (const auto& [place, key] : career->players()) {
    proposal.settings.add_seats()->set_player(std::string(protocol::human_player));
    proposal.cast.places.push_back(place);
  }
  proposal.cast.career = std::move(career);
  return proposal;
}

void Proposal::drop(std::vector<Seat> seats) {
  dropped = std::move(seats);
  for (const Seat gone : std::views::reverse(dropped)) {
    settings.mutable_seats()->DeleteSubrange(static_cast<int>(raw(gone)), 1);
    if (cast.career) cast.places.erase(cast.places.begin() + raw(gone));
    close_gap(bearers, gone);
  }
}

bool is_scripted_player(std::string_view player) {
  return player == "side" || player.starts_with("side:");
}

void remove_scripted_seats(v1::MatchSettings& settings) {
  auto& seats = *settings.mutable_seats();
  seats.erase(std::ranges::remove_if(seats, is_scripted).begin(), seats.end());
}

void clear_dictates(v1::MatchSettings& settings) {
  settings.clear_map();
  settings.clear_mission();
  settings.clear_rules();
  settings.clear_options();
  settings.clear_game();
  settings.clear_terms();
}

Result<v1::Launch> prepare_career(const protocol::Campaigns& campaigns, const Cast& cast,
                                  const v1::MatchSettings& wish) {
  const Career& career = *cast.career;
  if (career.over()) {
    const bool won = career.summary.progress().fate() == v1::CareerProgress::FATE_VICTORY;
    return fail("the career '{}' has ended in {}; begin another", career.name(), won ? "victory" : "defeat");
  }
  v1::MatchSettings settings = wish;
  clear_dictates(settings);
  auto launch = career.state().and_then(
      [&](const Bytes& state) { return campaigns.prepare(state, settings, cast.places); });
  if (!launch) return launch;
  if (!overrides_nothing(wish, launch->settings()))
    return fail("a career's campaign dictates the mission, the rules and the options; leave them out");
  launch->mutable_settings()->set_career(career.id());
  launch->set_career_revision(career.summary.revision());
  return launch;
}

}  // namespace muster::lobby
