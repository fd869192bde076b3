#include "lobby/store/rating.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace muster::lobby {
namespace {

// The customary constants for a mean of 25, times 60.
constexpr double luck_deviation = 250;
// Added before each match, so that a veteran's rating can still move.
constexpr double drift_deviation = 5;

struct TeamStrength {
  double mean = 0;
  double variance = 0;
  double odds = 0;
};

double variance_of(const Skill& skill) {
  return skill.deviation * skill.deviation + drift_deviation * drift_deviation;
}

}  // namespace

std::int32_t Skill::rating() const {
  return static_cast<std::int32_t>(std::lround(mean));
}

std::vector<Skill> rate(const std::vector<Contestant>& contestants, std::optional<std::uint32_t> winner) {
  std::map<std::uint32_t, TeamStrength> teams;
  for (const Contestant& contestant : contestants) {
    teams[contestant.team].mean += contestant.skill.mean;
    teams[contestant.team].variance += variance_of(contestant.skill);
  }
  double total_variance = 0;
  double strongest = std::numeric_limits<double>::lowest();
  for (const auto& [number, team] : teams) {
    total_variance += team.variance + luck_deviation * luck_deviation;
    strongest = std::max(strongest, team.mean);
  }
  const double spread = std::sqrt(total_variance);
  double total_odds = 0;
  for (auto& [number, team] : teams) {
    team.odds = std::exp((team.mean - strongest) / spread);
    total_odds += team.odds;
  }

  std::vector<Skill> skills;
  for (const Contestant& contestant : contestants) {
    const TeamStrength& team = teams[contestant.team];
    const double expected = team.odds / total_odds;
    double score = 1 / static_cast<double>(teams.size());
    if (winner) score = *winner == contestant.team ? 1 : 0;
    const double variance = variance_of(contestant.skill);
    // At most a quarter.
    const double learnt =
        std::sqrt(team.variance) / spread * variance / total_variance * expected * (1 - expected);
    skills.push_back({.mean = contestant.skill.mean + variance / spread * (score - expected),
                      .deviation = std::sqrt(variance * (1 - learnt))});
  }
  return skills;
}

}  // namespace muster::lobby
