#include "cli/replay/table_writer.hpp"

#include "cli/csv.hpp"
#include "protocol/files.hpp"

namespace muster::cli {
namespace {

constexpr std::size_t buffer_bytes = 64 * protocol::kib;
constexpr FileKind json_export{"a JSON export", R"({"muster_export":)"};
constexpr FileKind csv_export{"a CSV export", "tick,time_s,"};
// Raised if a column goes or changes its meaning.
constexpr int json_version = 1;

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

FileKind export_kind(ExportFormat format) {
  return format == ExportFormat::json ? json_export : csv_export;
}

TableWriter::TableWriter(std::FILE* file, ExportFormat format, const Json& match)
    : file_(file), format_(format) {
  if (format_ == ExportFormat::json)
    buffer_ = fmt::format("{}{},\n\"match\":{}", json_export.beginning, json_version, json_text(match));
}

void TableWriter::begin_table(std::string_view name, std::initializer_list<std::string_view> columns) {
  end_table();
  table_ = name;
  rows_ = 0;
  columns_ = {"tick", "time_s"};
  columns_.insert(columns_.end(), columns);
  if (format_ == ExportFormat::json) {
    buffer_ += fmt::format(",\n\"{}\":[", name);
    return;
  }
  for (const std::string_view column : columns_) buffer_.append(column).push_back(',');
  buffer_.back() = '\n';
}

void TableWriter::add_row(Tick tick, double time_s, const Json& cells) {
  if (format_ == ExportFormat::json) buffer_ += rows_ == 0 ? "\n{" : ",\n{";
  std::size_t column = 0;
  add_cell(column++, tick);
  add_cell(column++, time_s);
  for (const Json& cell : cells) add_cell(column++, cell);
  buffer_ += format_ == ExportFormat::json ? '}' : '\n';
  ++rows_;
  if (buffer_.size() >= buffer_bytes) flush();
}

Result<> TableWriter::finish() {
  end_table();
  if (format_ == ExportFormat::json) buffer_ += "}\n";
  flush();
  return status_;
}

void TableWriter::add_cell(std::size_t column, const Json& cell) {
  if (column > 0) buffer_ += ',';
  if (format_ == ExportFormat::json) {
    buffer_.append("\"").append(columns_.at(column)).append("\":").append(json_text(cell));
  } else {
    buffer_ += csv_cell(cell);
  }
}

void TableWriter::end_table() {
  if (table_.empty()) return;
  row_counts_[table_] = rows_;
  if (format_ == ExportFormat::json) buffer_ += "\n]";
}

void TableWriter::flush() {
  // NOLINTNEXTLINE(misc-non-copyable-objects): it is passed by reference, not copied.
  if (status_) status_ = write_all(*file_, buffer_);
  buffer_.clear();
}

}  // namespace muster::cli
