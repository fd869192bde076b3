#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace muster::cli {

// Of a page that is served on loopback, to its own user.
struct PageFlags {
  std::uint16_t port = 0;
  std::optional<std::string> page_dir;
  bool no_open = false;
};

}  // namespace muster::cli
