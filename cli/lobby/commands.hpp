#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <muster_lobby.h>

#include "protocol/result.hpp"

namespace muster::cli {

// What is left to do after a line of `join`'s input.
struct Sequel {
  enum class Kind { nothing, await_answer, await_condition, show_help, show_room, show_text, quit };

  Kind kind = Kind::nothing;
  std::uint32_t request = 0;
  std::string condition{};     // For holds().
  std::string_view command{};  // Its name; empty for chat.
  std::string text{};
};

// Says a line of chat, or makes the request that a command stands for. The client is in a room.
Result<Sequel> carry_out(std::string_view line, muster_client* client);
// Whether what /wait names has come about.
Result<bool> holds(std::string_view condition, const muster_room& room);
std::string command_help();

}  // namespace muster::cli
