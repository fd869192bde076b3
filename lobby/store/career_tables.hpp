#pragma once

#include <string>
#include <vector>

#include "lobby/career.hpp"
#include "lobby/store/sqlite.hpp"

// The statements on careers. Each may throw sql::Failure; the writers expect a transaction.
namespace muster::lobby::tables {

void put_career(sql::Connection& database, const Career& career);
// Does nothing unless the database has the revision before.
void advance_career(sql::Connection& database, const Career& career);
void remove_career(sql::Connection& database, const std::string& id);
std::vector<Career> read_careers(sql::Connection& database);

}  // namespace muster::lobby::tables
