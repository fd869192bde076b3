#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "cli/output_file.hpp"
#include "cli/replay/options.hpp"
#include "cli/report.hpp"

namespace muster::cli {

// By which an earlier export is told from any other file.
FileKind export_kind(ExportFormat format);

// Streams tables, so that an export of any length needs little memory. JSON holds the match and any number of
// tables; CSV holds one table and nothing else.
class TableWriter {
 public:
  TableWriter(std::FILE* file, ExportFormat format, const Json& match);

  // Every table begins with the columns `tick` and `time_s`, which are not given here.
  void begin_table(std::string_view name, std::initializer_list<std::string_view> columns);
  // A cell is null, a number, a truth value, a text or a list of numbers.
  void add_row(Tick tick, double time_s, const Json& cells);
  Result<> finish();

  // By table.
  const Json& row_counts() const { return row_counts_; }
  // False once a write has failed, after which there is no point in going on.
  bool good() const { return status_.has_value(); }

 private:
  void add_cell(std::size_t column, const Json& cell);
  void end_table();
  void flush();

  std::FILE* file_;
  ExportFormat format_;
  std::string table_;
  std::vector<std::string_view> columns_;
  std::uint64_t rows_ = 0;
  Json row_counts_ = Json::object();
  std::string buffer_;
  Result<> status_;
};

}  // namespace muster::cli
