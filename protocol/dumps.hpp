#pragma once

#include <string>
#include <vector>

#include "protocol/bytes.hpp"

namespace muster::protocol {

// A dump is a game's state as text, one fact a line. Returns the first lines that differ, safe to print.
std::vector<std::string> diff_dumps(BytesView here, BytesView there);

}  // namespace muster::protocol
