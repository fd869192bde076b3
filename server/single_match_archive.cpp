#include "server/single_match_archive.hpp"

#include <utility>

#include "server/data_directory.hpp"

namespace muster::server {

Archive::Recording SingleMatchArchive::begin_replay(v1::ReplayHeader& header) {
  if (!file_) return {};
  stamp(header);
  return {disk_.add([this] { return std::move(file_); },
                    [this](replay::Durability durability, const Error& cause) {
                      if (durability == replay::Durability::abandoned) failure_ = cause;
                    })};
}

void SingleMatchArchive::save_report(v1::DesyncReport report) {
  disk_.post([this, report = std::move(report)] {
    if (report_directory_) save_report_in(*report_directory_, report, log_);
    reports_.push_back(report);
  });
}

}  // namespace muster::server
