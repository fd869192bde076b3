#include "server/service/console_log.hpp"

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/stdout_sinks.h>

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

class ConsoleLog final : public Log {
 public:
  explicit ConsoleLog(LogLevel least) {
    logger_->set_level(to_spdlog(least));
    logger_->set_pattern("time=%Y-%m-%dT%H:%M:%S.%eZ level=%l %v", spdlog::pattern_time_type::utc);
  }

  void write(LogLevel level, std::string_view event, LogFields fields) override {
    if (!logger_->should_log(to_spdlog(level))) return;
    const std::string line = to_logfmt(event, fields);
    logger_->log(spdlog::source_loc{}, to_spdlog(level), spdlog::string_view_t(line));
  }

 private:
  std::shared_ptr<spdlog::details::thread_pool> thread_ =
      std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1);
  std::shared_ptr<spdlog::async_logger> logger_ =
      std::make_shared<spdlog::async_logger>("muster", std::make_shared<spdlog::sinks::stderr_sink_mt>(),
                                             thread_, spdlog::async_overflow_policy::overrun_oldest);
};

}  // namespace

std::unique_ptr<Log> make_console_log(LogLevel least) {
  return std::make_unique<ConsoleLog>(least);
}

}  // namespace muster::server
