#include "lobby/store/schema.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <system_error>

#include "protocol/text.hpp"

namespace muster::lobby {
namespace {

constexpr std::int64_t application_id = 0x4D555354;  // "MUST"

// A released script never changes: add another.
constexpr std::array<std::string_view, 2> migration_scripts{R"sql(
CREATE TABLE players (
  key TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  visits INTEGER NOT NULL DEFAULT 0,
  rated_matches INTEGER NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  rating REAL,
  deviation REAL
) WITHOUT ROWID;

CREATE TABLE bans (
  target TEXT PRIMARY KEY,
  reason TEXT NOT NULL,
  since INTEGER NOT NULL,
  until INTEGER
) WITHOUT ROWID;

CREATE TABLE matches (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  room TEXT NOT NULL,
  map TEXT NOT NULL,
  rules TEXT NOT NULL,
  ended INTEGER NOT NULL,
  ticks INTEGER NOT NULL,
  ending TEXT NOT NULL,
  winner INTEGER,
  rated INTEGER NOT NULL
);

CREATE TABLE seats (
  match_number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  team INTEGER NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  key TEXT,
  rating_change INTEGER,
  PRIMARY KEY (match_number, seat)
) WITHOUT ROWID;

)sql",
                                                            R"sql(
ALTER TABLE matches ADD COLUMN game TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN mission TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN career TEXT NOT NULL DEFAULT '';

CREATE TABLE careers (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  revision INTEGER NOT NULL,
  changed INTEGER NOT NULL,
  last_match TEXT NOT NULL,
  invitation TEXT NOT NULL,
  campaign TEXT NOT NULL,
  campaign_title TEXT NOT NULL,
  fate INTEGER NOT NULL,
  next_mission TEXT NOT NULL,
  missions_played INTEGER NOT NULL,
  places INTEGER NOT NULL,
  state BLOB NOT NULL
);

CREATE TABLE career_players (
  career TEXT NOT NULL REFERENCES careers ON DELETE CASCADE,
  place INTEGER NOT NULL,
  key TEXT NOT NULL,
  name TEXT NOT NULL,
  invited INTEGER NOT NULL,
  PRIMARY KEY (career, place)
) WITHOUT ROWID;
)sql"};

// Only reads. Version 0 is an empty file.
Result<std::size_t> checked_version(sql::Connection& database, std::size_t latest) {
  const std::int64_t owner = database.number("PRAGMA application_id");
  const std::int64_t version = database.number("PRAGMA user_version");
  if (owner == 0 && version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0) return 0;
  if (owner != application_id || version < 1) return fail("it belongs to another program; move it away");
  if (static_cast<std::size_t>(version) > latest) {
    return fail("it is of version {}, and this release reads up to {}; upgrade Muster, or restore a backup",
                version, latest);
  }
  sql::Rows verdict = database.query("PRAGMA quick_check(1)");
  if (verdict.next() && verdict.text(0) != "ok") throw sql::Failure("its pages do not fit together", true);
  return static_cast<std::size_t>(version);
}

Result<sql::Connection> open_and_migrate(const std::filesystem::path& path, Migrations migrations) {
  sql::Connection database(path);
  const auto version = checked_version(database, migrations.size());
  if (!version) return pass_on(version);
  // With a rollback journal the database is one file, and EXTRA makes a commit outlast a power cut.
  database.run_script("PRAGMA synchronous = EXTRA");

  if (*version < migrations.size()) {
    if (*version > 0) {
      const std::filesystem::path copy = fmt::format("{}.v{}", path.string(), *version);
      std::error_code ignored;
      std::filesystem::remove(copy, ignored);
      if (const auto copied = database.copy_to(copy); !copied) return pass_on(copied);
    }
    database.transact([&] {
      for (const std::string_view script : migrations.subspan(*version))
        database.run_script(std::string(script));
      database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                      migrations.size()));
    });
  }
  // Only now, so that a migration may rebuild a table without its deletes cascading.
  database.run_script("PRAGMA foreign_keys = ON");
  return database;
}

}  // namespace

Migrations released_migrations() {
  return migration_scripts;
}

Result<sql::Connection> open_database(const std::filesystem::path& path, Migrations migrations) {
  std::string cause;
  try {
    auto database = open_and_migrate(path, migrations);
    if (database) return database;
    cause = database.error().message;
  } catch (const sql::Failure& failure) {
    cause = failure.file_is_damaged
                ? fmt::format("it is damaged ({}); restore a backup, or move it away to start afresh",
                              failure.what())
                : failure.what();
  }
  return fail("cannot use the database {}: {}", printable(path.string()), cause);
}

}  // namespace muster::lobby
