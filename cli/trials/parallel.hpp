#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "protocol/result.hpp"

namespace muster::cli {

enum class Played { well, with_fault };

// Calls `play` with each index, on so many threads or else one a core, and shows progress on a terminal.
// After an interrupt or an error it begins no more.
Result<> play_in_parallel(std::size_t count, std::optional<std::uint32_t> jobs,
                          const std::function<Result<Played>(std::size_t index)>& play);

}  // namespace muster::cli
