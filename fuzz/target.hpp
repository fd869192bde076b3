#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fuzz/fields.hpp"

namespace muster::fuzz {

using Seeds = std::vector<Bytes>;

// Each is in a file of its name under targets/, which begins with the meaning of its input's fields.
struct Target {
  Seeds (*seeds)();
  void (*run)(const Fields& input);
};

// A namespace each, since they give their fields like names.
namespace of_datagrams {
Target target();
}
namespace of_server {
Target target();
}
namespace of_client {
Target target();
}
namespace of_snapshots {
Target target();
}
namespace of_records {
Target target();
}
namespace of_replays {
Target target();
}
namespace of_content {
Target target();
}
namespace of_packages {
Target target();
}
namespace of_web {
Target target();
}

// Ends the run as a crash does.
void require(bool holds, std::string_view promise);

// The path is from the root of the checkout.
Bytes source_file(std::string_view path);
// Writes a file in the run's own directory, and returns its path.
std::string scratch_file(std::string_view name, BytesView bytes);
std::string scratch_path(std::string_view name = {});

}  // namespace muster::fuzz
