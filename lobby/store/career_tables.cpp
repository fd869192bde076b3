#include "lobby/store/career_tables.hpp"

#include <cstdint>
#include <utility>

#include "protocol/text.hpp"

namespace muster::lobby::tables {
namespace {

void read_career_players(sql::Connection& database, v1::CareerSummary& summary) {
  auto row = database.query(
      "SELECT place, key, name, invited FROM career_players WHERE career = ? ORDER BY place", summary.id());
  while (row.next()) {
    const std::int64_t place = row.integer(0);
    const auto key = protocol::Fingerprint::parse(row.text(1));
    if (!key || place < 0 || std::cmp_greater_equal(place, Career::max_places))
      throw sql::Failure("a player of career " + summary.id() + " has no sound key or place", true);
    while (summary.players_size() < place) summary.add_players();
    v1::CareerPlayer& player = *summary.add_players();
    player.set_key(key->hex());
    player.set_name(printable(row.text(2)));
    player.set_invited(row.integer(3) != 0);
  }
}

}  // namespace

void put_career(sql::Connection& database, const Career& career) {
  const v1::CareerSummary& summary = career.summary;
  const v1::CareerProgress& progress = summary.progress();
  remove_career(database, career.id());
  database.run(R"sql(
      INSERT INTO careers (id, name, revision, changed, last_match, invitation, campaign, campaign_title, fate,
                           next_mission, missions_played, places, state)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
               career.id(), career.name(), summary.revision(), summary.changed_at(), summary.last_match_id(),
               career.invitation, progress.campaign(), progress.campaign_title(),
               static_cast<int>(progress.fate()), progress.next_mission(), progress.missions_played(),
               progress.places(), sql::Blob{career.packed});
  for (int place = 0; place < summary.players_size(); ++place) {
    const v1::CareerPlayer& player = summary.players(place);
    if (player.key().empty()) continue;
    database.run("INSERT INTO career_players (career, place, key, name, invited) VALUES (?, ?, ?, ?, ?)",
                 career.id(), place, player.key(), player.name(), player.invited());
  }
}

void advance_career(sql::Connection& database, const Career& career) {
  const bool follows_on = database
                              .query("SELECT 1 FROM careers WHERE id = ? AND revision + 1 = ?", career.id(),
                                     career.summary.revision())
                              .next();
  if (follows_on) put_career(database, career);
}

void remove_career(sql::Connection& database, const std::string& id) {
  database.run("DELETE FROM careers WHERE id = ?", id);
}

std::vector<Career> read_careers(sql::Connection& database) {
  auto row = database.query(R"sql(
      SELECT id, name, revision, changed, last_match, invitation, campaign, campaign_title, fate, next_mission,
             missions_played, places, state FROM careers)sql");
  const auto count = [&row](int column) { return static_cast<std::uint32_t>(row.integer(column)); };
  const auto words = [&row](int column) { return printable(row.text(column)); };
  std::vector<Career> careers;
  while (row.next()) {
    Career& career = careers.emplace_back(Career{.invitation = words(5), .packed = row.blob(12)});
    career.summary.set_id(words(0));
    career.summary.set_name(words(1));
    career.summary.set_revision(count(2));
    career.summary.set_changed_at(row.integer(3));
    career.summary.set_last_match_id(words(4));
    v1::CareerProgress& progress = *career.summary.mutable_progress();
    progress.set_campaign(words(6));
    progress.set_campaign_title(words(7));
    progress.set_fate(static_cast<v1::CareerProgress::Fate>(row.integer(8)));
    progress.set_next_mission(words(9));
    progress.set_missions_played(count(10));
    progress.set_places(count(11));
    read_career_players(database, career.summary);
  }
  return careers;
}

}  // namespace muster::lobby::tables
