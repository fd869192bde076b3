#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "replay/sink.hpp"

namespace muster::replay {

// At a path that the user chose. It replaces an earlier replay there, but no other kind of file.
Result<std::unique_ptr<Sink>> create_file(const std::filesystem::path& path);

// DIRECTORY/STEM.mreplay, or STEM-2.mreplay and so on if that is taken: it never replaces anything.
Result<std::unique_ptr<Sink>> create_new_file(const std::filesystem::path& directory, std::string_view stem);

}  // namespace muster::replay
