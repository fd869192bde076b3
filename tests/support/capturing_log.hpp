#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "server/log.hpp"

namespace muster::test {

class CapturingLog final : public server::Log {
 public:
  void write(server::LogLevel /*level*/, std::string_view event, server::LogFields fields) override {
    const std::scoped_lock lock(mutex_);
    lines_.push_back(server::to_logfmt(event, fields));
  }

  // The logfmt lines of that event, or of all.
  std::vector<std::string> lines(const std::string& event = {}) const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> found = lines_;
    std::erase_if(found, [&](const std::string& line) {
      return !event.empty() && !line.starts_with("event=" + event + " ");
    });
    return found;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> lines_;
};

}  // namespace muster::test
