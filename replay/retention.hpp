#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

namespace muster::replay {

struct Retention {
  std::optional<std::chrono::hours> max_age{};
  std::optional<std::uint64_t> max_bytes{};
};

// Removes the directory's replays and desync reports that are too old, then the oldest until the rest fit.
// It touches no other file, and none whose file name is in use. Returns those removed.
std::vector<std::filesystem::path> prune(const std::filesystem::path& directory, Retention retention,
                                         const std::set<std::filesystem::path>& in_use,
                                         std::filesystem::file_time_type now);

}  // namespace muster::replay
