#include "server/service/console_log.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "protocol/text.hpp"

namespace muster::server {
namespace {

constexpr std::size_t max_queued_lines = 2048;

spdlog::level::level_enum to_spdlog(LogLevel level) {
  switch (level) {
    case LogLevel::debug: return spdlog::level::debug;
    case LogLevel::info: return spdlog::level::info;
    case LogLevel::warning: return spdlog::level::warn;
    case LogLevel::error: break;
  }
  return spdlog::level::err;
}

// "event":"name","key":"value","count":3
std::string to_json_members(std::string_view event, LogFields fields) {
  std::string members = fmt::format(R"("event":"{}")", event);
  for (const LogField& field : fields) {
    members += fmt::format(R"(,"{}":{})", field.key,
                           field.is_text ? nlohmann::json(printable(field.value)).dump() : field.value);
  }
  return members;
}

class SpdlogConsole final : public ConsoleLog {
 public:
  SpdlogConsole(LogLevel least, LogFormat format) : format_(format) {
    set_level(least);
    logger_->set_pattern(format == LogFormat::json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                                                   : "time=%Y-%m-%dT%H:%M:%S.%eZ level=%l %v",
                         spdlog::pattern_time_type::utc);
  }

  // The thread writes its last lines and ends before anything that it reads is freed.
  ~SpdlogConsole() override { thread_.reset(); }

  void set_level(LogLevel least) override { logger_->set_level(to_spdlog(least)); }

  void write(LogLevel level, std::string_view event, LogFields fields) override {
    if (!logger_->should_log(to_spdlog(level))) return;
    const std::string line =
        format_ == LogFormat::json ? to_json_members(event, fields) : to_logfmt(event, fields);
    logger_->log(spdlog::source_loc{}, to_spdlog(level), spdlog::string_view_t(line));
  }

 private:
  LogFormat format_;
  std::shared_ptr<spdlog::details::thread_pool> thread_ =
      std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1);
  std::shared_ptr<spdlog::async_logger> logger_ =
      std::make_shared<spdlog::async_logger>("muster", std::make_shared<spdlog::sinks::stderr_sink_mt>(),
                                             thread_, spdlog::async_overflow_policy::overrun_oldest);
};

}  // namespace

std::unique_ptr<ConsoleLog> make_console_log(LogLevel least, LogFormat format) {
  return std::make_unique<SpdlogConsole>(least, format);
}

}  // namespace muster::server
