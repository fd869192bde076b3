#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace muster::server {

enum class LogLevel { debug, info, warning, error };

struct LogField {
  template <class Value>
  LogField(std::string_view name, const Value& any)
      : key(name),
        value(fmt::format("{}", any)),
        is_text(!std::integral<Value> || std::same_as<Value, char>) {}

  std::string_view key;
  std::string value;
  bool is_text;
};

using LogFields = std::initializer_list<LogField>;

// Events with named fields. Safe to call from any thread, and never blocks.
class Log {
 public:
  virtual ~Log() = default;
  virtual void write(LogLevel level, std::string_view event, LogFields fields) = 0;

  void debug(std::string_view event, LogFields fields) { write(LogLevel::debug, event, fields); }
  void info(std::string_view event, LogFields fields) { write(LogLevel::info, event, fields); }
  void warning(std::string_view event, LogFields fields) { write(LogLevel::warning, event, fields); }
  void error(std::string_view event, LogFields fields) { write(LogLevel::error, event, fields); }
};

// event=name key=value key="two words". No value can end the line or pose as another field.
std::string to_logfmt(std::string_view event, LogFields fields);

}  // namespace muster::server
