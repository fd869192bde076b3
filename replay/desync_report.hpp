#pragma once

#include <filesystem>
#include <string_view>

#include "protocol/result.hpp"
#include "replay/v1/replay.pb.h"

namespace muster::replay {

// Writes DIRECTORY/STEM.mdesync, or STEM-2.mdesync and so on if that is taken, and returns the path.
Result<std::filesystem::path> write_desync_report(const std::filesystem::path& directory,
                                                  std::string_view stem, const v1::DesyncReport& report);
Result<v1::DesyncReport> read_desync_report(const std::filesystem::path& path);

}  // namespace muster::replay
