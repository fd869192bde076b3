#include "lobby/store/sqlite.hpp"

#include <system_error>

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include "protocol/files.hpp"
#include "protocol/identity.hpp"
#include "protocol/text.hpp"

namespace muster::lobby::sql {
namespace {

namespace fs = std::filesystem;

// Somebody may be reading the file with the sqlite3 shell.
constexpr int lock_wait_ms = 250;

void require_success(sqlite3* connection, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  throw Failure(printable(sqlite3_errmsg(connection)), status == SQLITE_CORRUPT || status == SQLITE_NOTADB);
}

// SQLite would make it readable by all. Its journal takes the same mode.
bool create_private(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return descriptor >= 0 && ::close(descriptor) == 0;
}

Result<> sync_path(const fs::path& path) {
  return open_file(path, "r").and_then([](const File& file) { return sync_to_disk(*file); });
}

}  // namespace

void Closer::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Closer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Rows::Rows(sqlite3& connection, std::string_view statement) {
  sqlite3_stmt* prepared = nullptr;
  const auto length = static_cast<int>(statement.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length goes with it.
  require_success(&connection, sqlite3_prepare_v2(&connection, statement.data(), length, &prepared, nullptr));
  statement_.reset(prepared);
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  require_success(sqlite3_db_handle(statement_.get()), status);
  return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::optional<std::int64_t> Rows::optional_integer(int column) const {
  return is_null(column) ? std::nullopt : std::optional(integer(column));
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string Rows::text(int column) const {
  const unsigned char* const data = sqlite3_column_text(statement_.get(), column);
  return std::string(view_of(data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))));
}

std::string Rows::blob(int column) const {
  const void* const data = sqlite3_column_blob(statement_.get(), column);
  return std::string(view_of(data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))));
}

void Rows::bind(std::nullopt_t /*none*/) {
  require_success(sqlite3_db_handle(statement_.get()), sqlite3_bind_null(statement_.get(), ++bound_));
}

void Rows::bind(std::int64_t value) {
  require_success(sqlite3_db_handle(statement_.get()), sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Rows::bind(double value) {
  require_success(sqlite3_db_handle(statement_.get()),
                  sqlite3_bind_double(statement_.get(), ++bound_, value));
}

void Rows::bind(std::string_view value) {
  // A null pointer would bind NULL.
  const char* const data = value.empty() ? "" : value.data();
  const int status =
      sqlite3_bind_text64(statement_.get(), ++bound_, data, value.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  require_success(sqlite3_db_handle(statement_.get()), status);
}

void Rows::bind(Blob value) {
  const char* const data = value.bytes.empty() ? "" : value.bytes.data();
  const int status =
      sqlite3_bind_blob64(statement_.get(), ++bound_, data, value.bytes.size(), SQLITE_TRANSIENT);
  require_success(sqlite3_db_handle(statement_.get()), status);
}

Connection::Connection(const fs::path& path) {
  create_private(path);
  sqlite3* opened = nullptr;
  // An absolute path cannot be taken for ":memory:" or a URI.
  const int status = sqlite3_open_v2(fs::absolute(path).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(opened);
  require_success(opened, status);
  if (sqlite3_db_readonly(opened, "main") == 1) throw Failure("the file is read-only", false);
  sqlite3_busy_timeout(opened, lock_wait_ms);
  // Closing a file that was refused must not write to it, whatever its journal mode.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

std::int64_t Connection::number(std::string_view statement) {
  Rows rows = query(statement);
  return rows.next() ? rows.integer(0) : 0;
}

void Connection::run_script(const std::string& statements) {
  require_success(connection_.get(),
                  sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

Result<> Connection::copy_to(const fs::path& path) {
  std::error_code error;
  if (fs::exists(fs::symlink_status(path, error))) {
    return fail("{} exists already; name a new file", printable(path.string()));
  }
  const fs::path partial = fs::absolute(path).concat(".part-" + to_hex(protocol::random_bytes(4)));
  const auto cannot = [&](const Error& cause) {
    return Error{fmt::format("cannot write {}: {}", printable(path.string()), cause.message)};
  };
  if (!create_private(partial)) return tl::unexpected(cannot({last_system_error()}));

  const auto publish = [&]() -> Result<> {
    fs::rename(partial, path, error);
    if (error) return fail("{}", error.message());
    return sync_path(partial.parent_path());
  };
  const auto copied = attempt([&] {
                        run("VACUUM INTO ?", partial.string());
                      }).and_then([&] {
                          return sync_path(partial);
                        }).and_then(publish);
  if (copied) return {};
  fs::remove(partial, error);
  return tl::unexpected(cannot(copied.error()));
}

bool Connection::changed_a_row() const {
  return sqlite3_changes(connection_.get()) > 0;
}

void Connection::roll_back() {
  // Fails harmlessly after the errors that roll back by themselves.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace muster::lobby::sql
