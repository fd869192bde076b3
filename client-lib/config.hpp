#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include <muster.h>

#include "protocol/result.hpp"
#include "protocol/v1/control.pb.h"

// From the caller's C structs to messages.
namespace muster::client {

// A copy of a struct that may come from another release's header: fields that it lacks are zero.
template <class Struct>
Result<Struct> read_sized(const Struct& given, std::size_t first_release_size, std::string_view name) {
  if (given.size < first_release_size) return fail("{0}.size must be set to sizeof({0})", name);
  Struct copy{};
  std::memcpy(&copy, &given, std::min(given.size, sizeof copy));
  return copy;
}

inline constexpr std::size_t first_config_size = offsetof(muster_config, reconnect_s) + sizeof(int32_t);

// Null is the empty text. Protobuf takes nothing but UTF-8.
Result<> copy_text(std::string_view what, const char* text, std::size_t max_bytes, std::string& out);
Result<> copy_match(const muster_match& given, v1::MatchSettings& settings);
Result<> copy_options(const muster_room_options& given, v1::RoomOptions& out);

Result<v1::Hello> hello_of(const muster_config& config);
Result<v1::Join> join_of(const muster_config& config);

}  // namespace muster::client
