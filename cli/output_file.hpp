#pragma once

#include <filesystem>
#include <string_view>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::cli {

struct FileKind {
  std::string_view name;  // Such as "a PNG picture".
  std::string_view beginning;
};

// Replaces only a file that is empty or of the same kind, so that a slip in a path destroys nothing.
Result<> write_output(const std::filesystem::path& path, FileKind kind, BytesView bytes);

}  // namespace muster::cli
