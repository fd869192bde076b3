#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/frontline/campaign/text.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/v1/campaign.pb.h"
#include "protocol/campaigns.hpp"
#include "protocol/v1/career.pb.h"
#include "protocol/v1/match.pb.h"
#include "protocol/wire.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline {

// A career on one server, with results that are made up or played.
struct CareerRig {
  std::shared_ptr<const Frontline> game;
  Bytes career{};

  explicit CareerRig(ContentLibrary library = {}) : game(std::make_shared<Frontline>(std::move(library))) {}

  Result<> keep(Result<Bytes> changed) {
    return std::move(changed).map([&](Bytes bytes) { career = std::move(bytes); });
  }

  Result<> begin(const std::string& campaign, const std::string& battle_set = "", std::uint64_t seed = 1) {
    muster::v1::NewCareer wish;
    wish.set_campaign(campaign);
    wish.set_battle_set(battle_set);
    wish.set_seed(seed);
    return keep(game->campaigns()->begin(wish));
  }

  Bytes encoded_details() const { return test::must(game->campaigns()->details(career)); }
  v1::CareerDetails details() const { return protocol::parse<v1::CareerDetails>(encoded_details()).value(); }
  v1::Hangar hangar() const { return details().hangar(); }
  muster::v1::CareerProgress progress() const { return test::must(game->campaigns()->progress(career)); }

  Result<> type(std::string_view line, std::uint32_t place = 0) {
    const protocol::Place sender{place};
    return campaign::parse_hangar_command(line, encoded_details(), sender)
        .and_then(
            [&](const Bytes& command) { return keep(game->campaigns()->change(career, sender, command)); });
  }

  Result<muster::v1::Launch> prepare(const std::vector<protocol::Place>& places = {
                                         protocol::Place{0}}) const {
    muster::v1::MatchSettings settings;
    while (std::cmp_less(settings.seats_size(), places.size())) settings.add_seats()->set_player("builtin");
    return game->campaigns()->prepare(career, settings, places);
  }

  // Nobody is hurt, and only the first crew has a player.
  v1::MissionResult result(std::uint32_t grade = 0) const {
    v1::MissionResult made;
    made.set_outcome(grade <= 2 ? v1::MissionResult::OUTCOME_SUCCESS : v1::MissionResult::OUTCOME_FAILURE);
    made.set_grade(grade);
    const auto state = protocol::parse<v1::CareerState>(career).value();
    *made.mutable_counters() = state.counters();
    for (int place = 0; place < state.hangar().crews_size(); ++place) {
      v1::MissionResult::Member& member = *made.add_roster();
      member.set_crew_health(100);
      member.set_condition(100);
    }
    made.mutable_roster(0)->set_seat(0);
    return made;
  }

  Result<> conclude(const v1::MissionResult& outcome) {
    muster::v1::Ending ending;
    ending.set_reason(muster::v1::Ending::REASON_DECIDED);
    ending.mutable_standing()->set_outcome(outcome.SerializeAsString());
    return keep(game->campaigns()->conclude(career, ending));
  }

  // The missions that these grades lead through, and then where the career stands.
  std::vector<std::string> follow(const std::vector<std::uint32_t>& grades) {
    std::vector<std::string> names;
    for (const std::uint32_t grade : grades) {
      names.push_back(details().mission());
      test::must(conclude(result(grade)));
    }
    names.push_back(details().node());
    return names;
  }
};

}  // namespace muster::frontline
