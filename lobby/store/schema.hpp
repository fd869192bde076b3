#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "lobby/store/sqlite.hpp"
#include "protocol/result.hpp"

namespace muster::lobby {

// The script at index N takes a database from version N to N + 1.
using Migrations = std::span<const std::string_view>;

Migrations released_migrations();

// Creates the database, or checks it and brings it to the last version in one transaction, leaving a copy of
// version N beside it as PATH.vN. A file that is refused is left as it was.
Result<sql::Connection> open_database(const std::filesystem::path& path, Migrations migrations);

}  // namespace muster::lobby
