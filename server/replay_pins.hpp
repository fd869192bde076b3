#pragma once

#include <filesystem>
#include <set>
#include <string_view>

#include "protocol/result.hpp"

// Retention spares NAME.mreplay while NAME.pinned lies beside it. These calls wait for the disk.
namespace muster::server {

inline constexpr std::string_view pin_extension = ".pinned";

// `name` is a file's name or path, a match's id, or the first 8 digits of one.
Result<std::filesystem::path> find_replay(const std::filesystem::path& directory, std::string_view name);

Result<> set_pinned(const std::filesystem::path& replay, bool pinned);

// The replays' file names.
std::set<std::filesystem::path> pinned_replays(const std::filesystem::path& directory);

}  // namespace muster::server
