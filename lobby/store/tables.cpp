#include "lobby/store/tables.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "lobby/store/rating.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::lobby::tables {
namespace {

std::int64_t unix_seconds(WallTime time) {
  return time.time_since_epoch().count();
}

WallTime wall_time(std::int64_t seconds) {
  return WallTime(std::chrono::seconds(seconds));
}

std::string stored_text(std::string_view text) {
  return printable(text, protocol::max_name_bytes);
}

std::optional<std::uint32_t> winner_of(const MatchResult& result) {
  const v1::Standing& standing = result.ending.standing();
  return standing.has_winner() ? std::optional(standing.winner()) : std::nullopt;
}

std::optional<std::string> key_at(const MatchResult& result, int seat) {
  const auto index = static_cast<std::size_t>(seat);
  if (index >= result.keys.size() || !result.keys[index]) return std::nullopt;
  return result.keys[index]->hex();
}

bool is_rated(const MatchResult& result) {
  if (result.unrated || !result.settings.mission().empty() || !result.settings.game().empty()) return false;
  std::set<std::string> keys;
  std::set<std::uint32_t> teams;
  for (int seat = 0; seat < result.settings.seats_size(); ++seat) {
    const auto key = key_at(result, seat);
    if (!key || !keys.insert(*key).second) return false;
    teams.insert(result.settings.seats(seat).team());
  }
  const auto winner = winner_of(result);
  return result.ending.reason() == v1::Ending::REASON_DECIDED && teams.size() > 1 &&
         (!winner || teams.contains(*winner));
}

Skill read_skill(sql::Connection& database, const std::string& key) {
  auto row =
      database.query("SELECT rating, deviation FROM players WHERE key = ? AND rating IS NOT NULL", key);
  return row.next() ? Skill{row.real(0), row.real(1)} : Skill{};
}

void rate_players(sql::Connection& database, const MatchResult& result, std::int64_t match_number,
                  WallTime when, RatingChanges& changes) {
  std::vector<Contestant> before;
  before.reserve(result.keys.size());
  for (int seat = 0; seat < result.settings.seats_size(); ++seat) {
    before.push_back({result.settings.seats(seat).team(), read_skill(database, *key_at(result, seat))});
  }
  const auto winner = winner_of(result);
  const std::vector<Skill> after = rate(before, winner);
  for (std::size_t seat = 0; seat < after.size(); ++seat) {
    const std::string& key = result.keys[seat]->hex();
    database.run(R"sql(
        INSERT INTO players (key, name, first_seen, last_seen, rated_matches, wins, rating, deviation)
        VALUES (?1, ?2, ?3, ?3, 1, ?4, ?5, ?6)
        ON CONFLICT (key) DO UPDATE
        SET last_seen = ?3, rated_matches = rated_matches + 1, wins = wins + ?4, rating = ?5, deviation = ?6)sql",
                 key, stored_text(result.settings.seats(static_cast<int>(seat)).name()), unix_seconds(when),
                 winner == before[seat].team, after[seat].mean, after[seat].deviation);
    database.run("UPDATE seats SET rating_change = ? WHERE match_number = ? AND seat = ?",
                 after[seat].rating() - before[seat].skill.rating(), match_number, seat);
    changes[key] = after[seat].rating();
  }
}

std::vector<SeatEntry> read_seats(sql::Connection& database, std::int64_t match_number) {
  auto row = database.query(
      "SELECT team, player, name, key, rating_change FROM seats WHERE match_number = ? ORDER BY seat",
      match_number);
  std::vector<SeatEntry> seats;
  while (row.next())
    seats.push_back({row.integer(0), row.text(1), row.text(2), row.text(3), row.optional_integer(4)});
  return seats;
}

// The statement has the text as ?1, and ends before LIMIT.
sql::Rows search_rows(sql::Connection& database, const std::string& statement, const Search& search) {
  return database.query(statement + " LIMIT ?2 OFFSET ?3", lower_case(trim(search.text)),
                        std::min(search.limit, Search::max_limit), search.offset);
}

}  // namespace

void add_visit(sql::Connection& database, const Person& person, WallTime when) {
  database.run(R"sql(
      INSERT INTO players (key, name, first_seen, last_seen, visits) VALUES (?1, ?2, ?3, ?3, 1)
      ON CONFLICT (key) DO UPDATE SET name = ?2, last_seen = ?3, visits = visits + 1)sql",
               person.key.hex(), stored_text(person.name), unix_seconds(when));
}

void add_result(sql::Connection& database, const MatchResult& result, WallTime when, RatingChanges& changes) {
  const bool rated = is_rated(result);
  const bool is_new = database.run(
      R"sql(
      INSERT INTO matches (id, room, map, rules, ended, ticks, ending, winner, rated, game, mission, career)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING)sql",
      result.match_id, stored_text(result.room), stored_text(result.settings.map()),
      stored_text(result.settings.rules()), unix_seconds(when), result.ticks,
      protocol::name_of(result.ending), winner_of(result), rated, stored_text(result.settings.game()),
      stored_text(result.settings.mission()), stored_text(result.settings.career()));
  if (!is_new) return;
  const std::int64_t match_number = database.number("SELECT last_insert_rowid()");
  for (int seat = 0; seat < result.settings.seats_size(); ++seat) {
    const v1::SeatSettings& settings = result.settings.seats(seat);
    database.run("INSERT INTO seats (match_number, seat, team, player, name, key) VALUES (?, ?, ?, ?, ?, ?)",
                 match_number, seat, settings.team(), stored_text(settings.player()),
                 stored_text(settings.name()), key_at(result, seat));
  }
  if (rated) rate_players(database, result, match_number, when, changes);
}

void put_ban(sql::Connection& database, const Ban& ban) {
  database.run("REPLACE INTO bans (target, reason, since, until) VALUES (?, ?, ?, ?)", ban.target.text(),
               ban.reason, unix_seconds(ban.since),
               ban.until ? std::optional(unix_seconds(*ban.until)) : std::nullopt);
}

void remove_ban(sql::Connection& database, const BanTarget& target) {
  database.run("DELETE FROM bans WHERE target = ?", target.text());
}

void prune_bans(sql::Connection& database, WallTime now) {
  database.run("DELETE FROM bans WHERE until <= ?", unix_seconds(now));
}

void prune_players(sql::Connection& database, std::size_t kept, RatingChanges& changes) {
  database.run(R"sql(
      DELETE FROM players WHERE key IN (
        SELECT key FROM players WHERE rating IS NULL ORDER BY last_seen DESC LIMIT -1 OFFSET ?))sql",
               kept);
  // Those with the fewest matches go first, so that throwaway keys cannot push out the regulars.
  auto forgotten = database.query(R"sql(
      DELETE FROM players WHERE key IN (
        SELECT key FROM players WHERE rating IS NOT NULL
        ORDER BY rated_matches DESC, last_seen DESC LIMIT -1 OFFSET ?)
      RETURNING key)sql",
                                  kept);
  while (forgotten.next()) changes[forgotten.text(0)] = std::nullopt;
}

void prune_history(sql::Connection& database, std::size_t seats_kept) {
  database.run(R"sql(
      DELETE FROM matches
      WHERE number <= (SELECT match_number FROM seats ORDER BY match_number DESC LIMIT 1 OFFSET ?))sql",
               seats_kept);
}

Ratings read_ratings(sql::Connection& database) {
  auto row = database.query("SELECT key, rating FROM players WHERE rating IS NOT NULL");
  Ratings ratings;
  while (row.next()) ratings.emplace(row.text(0), Skill{.mean = row.real(1)}.rating());
  return ratings;
}

std::vector<Ban> read_bans(sql::Connection& database) {
  auto row = database.query("SELECT target, reason, since, until FROM bans ORDER BY since, target");
  std::vector<Ban> bans;
  while (row.next()) {
    auto target = BanTarget::parse(row.text(0));
    if (!target) throw sql::Failure("in the table of bans, " + target.error().message, true);
    bans.push_back({std::move(*target), printable(row.text(1)), wall_time(row.integer(2)),
                    row.is_null(3) ? std::nullopt : std::optional(wall_time(row.integer(3)))});
  }
  return bans;
}

std::vector<PlayerEntry> read_players(sql::Connection& database, const Search& search, PlayerOrder order) {
  const std::string statement = R"sql(
      SELECT key, name, first_seen, last_seen, visits, rated_matches, wins, rating, deviation FROM players
      WHERE instr(key, ?1) = 1 OR instr(lower(name), ?1) ORDER BY )sql";
  auto row = search_rows(
      database, statement + (order == PlayerOrder::rating ? "rating DESC, key" : "last_seen DESC, key"),
      search);
  std::vector<PlayerEntry> players;
  while (row.next()) {
    players.push_back({row.text(0), row.text(1), wall_time(row.integer(2)), wall_time(row.integer(3)),
                       row.integer(4), row.integer(5), row.integer(6)});
    if (row.is_null(7)) continue;
    players.back().rating = Skill{.mean = row.real(7)}.rating();
    players.back().deviation = static_cast<std::int32_t>(std::lround(row.real(8)));
  }
  return players;
}

std::vector<MatchEntry> read_history(sql::Connection& database, const Search& search) {
  auto row = search_rows(database, R"sql(
      SELECT id, room, map, rules, ended, ticks, ending, winner, rated, number, game, mission, career FROM matches
      WHERE instr(id, ?1) = 1 OR career = ?1 OR instr(lower(room), ?1) OR EXISTS (
        SELECT 1 FROM seats WHERE match_number = number AND (instr(key, ?1) = 1 OR instr(lower(name), ?1)))
      ORDER BY number DESC)sql",
                         search);
  std::vector<MatchEntry> matches;
  while (row.next()) {
    matches.push_back({row.text(0), row.text(1), row.text(2), row.text(3), wall_time(row.integer(4)),
                       static_cast<Tick>(row.integer(5)), row.text(6), row.optional_integer(7),
                       row.integer(8) != 0, read_seats(database, row.integer(9)), row.text(10), row.text(11),
                       row.text(12)});
  }
  return matches;
}

}  // namespace muster::lobby::tables
