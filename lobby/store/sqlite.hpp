#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "protocol/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

// Ownership and typed parameters for SQLite. Every call may throw Failure, which attempt() makes a Result.
namespace muster::lobby::sql {

struct Failure : std::runtime_error {
  Failure(const std::string& text, bool damage) : std::runtime_error(text), file_is_damaged(damage) {}

  bool file_is_damaged;
};

template <std::invocable Work>
Result<std::invoke_result_t<Work>> attempt(const Work& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Failure& failure) {
    return fail("{}", failure.what());
  }
}

struct Closer {
  void operator()(sqlite3* connection) const;
  void operator()(sqlite3_stmt* statement) const;
};

// A parameter that is not text.
struct Blob {
  std::string_view bytes;
};

class Rows {
 public:
  bool next();

  // Columns count from 0.
  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::optional<std::int64_t> optional_integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  std::string blob(int column) const;

 private:
  friend class Connection;
  Rows(sqlite3& connection, std::string_view statement);

  void bind(std::nullopt_t none);
  void bind(std::int64_t value);
  void bind(double value);
  void bind(std::string_view value);
  void bind(Blob value);
  void bind(std::integral auto value) { bind(static_cast<std::int64_t>(value)); }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  std::unique_ptr<sqlite3_stmt, Closer> statement_;
  int bound_ = 0;
};

// One thread at a time.
class Connection {
 public:
  // A new file is readable by its owner only.
  explicit Connection(const std::filesystem::path& path);

  Rows query(std::string_view statement, const auto&... parameters) {
    Rows rows(*connection_, statement);
    (rows.bind(parameters), ...);
    return rows;
  }
  // Returns whether it changed a row.
  bool run(std::string_view statement, const auto&... parameters) {
    query(statement, parameters...).next();
    return changed_a_row();
  }
  // The first column of the first row.
  std::int64_t number(std::string_view statement);
  void run_script(const std::string& statements);

  // All of the work or none of it.
  void transact(const std::invocable auto& work) {
    run_script("BEGIN IMMEDIATE");
    try {
      work();
      run_script("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  // A consistent copy, whole or absent, which replaces no file.
  Result<> copy_to(const std::filesystem::path& path);

 private:
  bool changed_a_row() const;
  void roll_back();

  std::unique_ptr<sqlite3, Closer> connection_;
};

}  // namespace muster::lobby::sql
