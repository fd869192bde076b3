#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "ai/brain/package/package.hpp"

// A package's files on disk. The readers return the files that they could admit and add a fault for each of
// the others; nothing means that the whole is unusable.
namespace muster::ai::brain {

std::optional<Files> read_folder(const std::filesystem::path& folder, Faults& faults);
std::optional<Files> read_zip(const std::filesystem::path& path, Faults& faults);
tl::expected<std::string, std::string> write_zip(const Files& files);

}  // namespace muster::ai::brain
