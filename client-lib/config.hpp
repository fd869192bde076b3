#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include <muster.h>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"
#include "protocol/v1/control.pb.h"

// From the caller's C structs to messages.
namespace muster::client {

// Anything larger is taken for a size that was never set.
inline constexpr std::size_t max_struct_bytes = 4096;

Result<> check_size(std::size_t size, std::size_t least, std::string_view name);
// Fails if a later release's caller has set a field that we do not know.
Result<> check_unknown_fields(BytesView whole, std::size_t known, std::string_view name);

// A copy of a struct that may come from another release's header: fields that it lacks are zero.
template <class Struct>
Result<Struct> read_sized(const Struct& given, std::size_t first_release_size, std::string_view name) {
  return check_size(given.size, first_release_size, name)
      .and_then([&] { return check_unknown_fields(view_of(&given, given.size), sizeof given, name); })
      .map([&] {
        Struct copy{};
        std::memcpy(&copy, &given, std::min(given.size, sizeof copy));
        return copy;
      });
}

// Fills in as much as the caller's struct has room for, and zeroes the fields that we do not know.
template <class Struct>
Result<> write_sized(Struct value, Struct* out, std::size_t first_release_size, std::string_view name) {
  if (out == nullptr) return fail("there is nowhere to put the {}", name);
  value.size = out->size;
  return check_size(value.size, first_release_size, name).map([&] {
    std::memset(out, 0, value.size);
    std::memcpy(out, &value, std::min(value.size, sizeof value));
  });
}

inline constexpr std::size_t first_config_size = offsetof(muster_config, reconnect_s) + sizeof(int32_t);

// Null is the empty text. Protobuf takes nothing but UTF-8.
Result<> copy_text(std::string_view what, const char* text, std::size_t max_bytes, std::string& out);
Result<> copy_bytes(std::string_view what, muster_bytes bytes, std::size_t max_bytes, Bytes& out);
Result<> copy_match(const muster_match& given, v1::MatchSettings& settings);
Result<> copy_options(const muster_room_options& given, v1::RoomOptions& out);

Result<v1::Hello> hello_of(const muster_config& config);
Result<v1::Join> join_of(const muster_config& config);

}  // namespace muster::client
