#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <optional>
#include <vector>

#include "protocol/result.hpp"

// What standard C++ lacks.
namespace muster {

// Unlike fseek(), these reach beyond 2 GiB everywhere. The second returns the size.
Result<> seek_file(std::FILE& file, std::uint64_t offset);
Result<std::uint64_t> seek_file_end(std::FILE& file);

// Unlike gmtime(), safe on several threads.
std::optional<std::tm> utc_parts(std::time_t time);

// The IPv4 broadcast address of each interface that is up, in network byte order.
std::vector<std::uint32_t> broadcast_hosts();

}  // namespace muster
