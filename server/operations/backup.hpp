#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "protocol/result.hpp"

namespace muster::operations {

struct BackupSize {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

// Is given the directory to write in.
using CopyDatabase = std::function<Result<>(const std::filesystem::path& directory)>;

// Makes a new, private data directory of what cannot be made again: the key, the database, the content, the
// brains and the pinned replays. It appears whole and on the disk, or not at all.
Result<BackupSize> back_up(const std::filesystem::path& data_dir, std::filesystem::path target,
                           const CopyDatabase& copy_database);

}  // namespace muster::operations
