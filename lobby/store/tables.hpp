#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lobby/registry.hpp"
#include "lobby/store/ban.hpp"
#include "lobby/store/entries.hpp"
#include "lobby/store/sqlite.hpp"

// The statements on players, bans and matches. Each may throw sql::Failure; the writers expect a transaction.
namespace muster::lobby::tables {

// By key.
using Ratings = std::map<std::string, std::int32_t, std::less<>>;
// None for a player who was forgotten.
using RatingChanges = std::map<std::string, std::optional<std::int32_t>>;

void add_visit(sql::Connection& database, const Person& person, WallTime when);
// Does nothing if the match is known.
void add_result(sql::Connection& database, const MatchResult& result, WallTime when, RatingChanges& changes);
void put_ban(sql::Connection& database, const Ban& ban);
void remove_ban(sql::Connection& database, const BanTarget& target);

void prune_bans(sql::Connection& database, WallTime now);
// Keeps so many with a rating, and so many without.
void prune_players(sql::Connection& database, std::size_t kept, RatingChanges& changes);
void prune_history(sql::Connection& database, std::size_t seats_kept);

Ratings read_ratings(sql::Connection& database);
std::vector<Ban> read_bans(sql::Connection& database);
std::vector<PlayerEntry> read_players(sql::Connection& database, const Search& search, PlayerOrder order);
std::vector<MatchEntry> read_history(sql::Connection& database, const Search& search);

}  // namespace muster::lobby::tables
