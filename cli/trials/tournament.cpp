#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/terminal.hpp"
#include "cli/trials/ratings.hpp"
#include "cli/trials/trial_report.hpp"

namespace muster::cli {
namespace {

struct Schedule {
  std::vector<Pairing> pairings;
  // Each pairing's are together, and of these every second has its players swapped.
  std::vector<Trial> trials;

  Pairing& pairing_of(std::size_t trial) { return pairings[trial / (trials.size() / pairings.size())]; }
};

void add_duels(Schedule& schedule, const TrialFlags& flags, const Arena& arena, const std::string& first,
               const std::string& second) {
  for (std::uint32_t step = 0; step < flags.seeds; ++step) {
    for (const Arena::Map& map : arena.maps()) {
      const std::uint32_t opposite = map.starts / 2;
      for (const std::string& rules : arena.rules()) {
        schedule.trials.push_back(
            {map.name, rules, flags.first_seed + step, {{first, 0}, {second, opposite}}});
        schedule.trials.push_back(
            {map.name, rules, flags.first_seed + step, {{second, 0}, {first, opposite}}});
      }
    }
  }
}

Result<Schedule> each_against_each(const std::vector<std::string>& players, const TrialFlags& flags,
                                   const Arena& arena) {
  const std::uint64_t count =
      players.size() * (players.size() - 1) * flags.seeds * arena.maps().size() * arena.rules().size();
  if (const auto few = Arena::check_count(count); !few) return pass_on(few);
  Schedule schedule;
  for (std::size_t first = 0; first < players.size(); ++first) {
    for (std::size_t second = first + 1; second < players.size(); ++second) {
      schedule.pairings.push_back({first, second});
      add_duels(schedule, flags, arena, players[first], players[second]);
    }
  }
  return schedule;
}

// A brain that is stopped forfeits: the built-in player's win would not be its own.
std::optional<std::uint32_t> winning_seat(const TrialOutcome& outcome) {
  if (outcome.stopped_seats.size() == 1) return 1 - outcome.stopped_seats.front();
  if (outcome.fault || !outcome.ending.standing().has_winner()) return std::nullopt;
  return outcome.ending.standing().winner();
}

void note_duel(Schedule& schedule, std::size_t index, const TrialOutcome& outcome, Json& row) {
  const std::vector<Trial::Entrant>& seats = schedule.trials[index].seats;
  const std::optional<std::uint32_t> winner = winning_seat(outcome);
  row["seat_0"] = seats[0].player;
  row["seat_1"] = seats[1].player;
  row["winner"] = winner ? Json(*winner) : Json();
  Score& score = schedule.pairing_of(index).score;
  if (!winner) {
    ++score.draws;
  } else if (*winner == index % 2) {
    ++score.wins;
  } else {
    ++score.losses;
  }
}

void add_score(Json& row, const Score& score) {
  row.update({{"wins", score.wins}, {"draws", score.draws}, {"losses", score.losses}});
}

Score total_of(std::size_t player, const std::vector<Pairing>& pairings) {
  Score total;
  for (const auto& [first, second, score] : pairings) {
    if (player != first && player != second) continue;
    total.wins += player == first ? score.wins : score.losses;
    total.draws += score.draws;
    total.losses += player == first ? score.losses : score.wins;
  }
  return total;
}

Json ratings_json(const std::vector<std::string>& players, const std::vector<Pairing>& pairings) {
  const std::vector<Estimate> ratings = rate(players.size(), pairings);
  std::vector<Json> rows;
  for (std::size_t player = 0; player < players.size(); ++player) {
    rows.push_back({{"player", players[player]},
                    {"rating", std::lround(ratings[player].value)},
                    {"low", std::lround(ratings[player].low)},
                    {"high", std::lround(ratings[player].high)}});
    add_score(rows.back(), total_of(player, pairings));
  }
  std::ranges::stable_sort(rows, std::greater{}, [](const Json& row) { return row["rating"].get<long>(); });
  return rows;
}

Json pairings_json(const std::vector<std::string>& players, const std::vector<Pairing>& pairings) {
  Json rows = Json::array();
  for (const auto& [first, second, score] : pairings) {
    rows.push_back({{"player", players[first]}, {"opponent", players[second]}});
    add_score(rows.back(), score);
    const Estimate share = share_of(score);
    rows.back().update({{"score", rounded(share.value, 3)},
                        {"low", rounded(share.low, 3)},
                        {"high", rounded(share.high, 3)}});
  }
  return rows;
}

}  // namespace

Result<Report> run(const TournamentOptions& options) {
  catch_interrupts();
  TrialFlags flags = options.trials;
  if (flags.maps.empty()) flags.maps = {"duel"};
  if (flags.rules.empty()) flags.rules = {"standard"};
  const auto arena = Arena::open(flags, options.players);
  if (!arena) return pass_on(arena);
  auto schedule = each_against_each(options.players, flags, *arena);
  if (!schedule) return pass_on(schedule);

  auto report = report_on(*arena, flags, schedule->trials, std::bind_front(note_duel, std::ref(*schedule)));
  if (!report) return report;
  report->facts["ratings"] = ratings_json(options.players, schedule->pairings);
  report->facts["pairings"] = pairings_json(options.players, schedule->pairings);
  return report;
}

}  // namespace muster::cli
