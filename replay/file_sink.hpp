#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "replay/sink.hpp"

namespace muster::replay {

// At a path that the user chose. It replaces an earlier replay there, but no other kind of file.
Result<std::unique_ptr<Sink>> create_file(const std::filesystem::path& path);

// Fails if the path is taken: it never replaces anything.
Result<std::unique_ptr<Sink>> create_new_file(const std::filesystem::path& path);

}  // namespace muster::replay
