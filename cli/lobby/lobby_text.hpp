#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <muster_lobby.h>

// Rooms and servers in words. The library has made their texts safe to print.
namespace muster::cli {

struct RoomLine {
  std::string text;
  // The time left, which differs in each state without being news.
  std::string clock{};
};

// Each line stands by itself, so that only those which changed need be shown.
std::vector<RoomLine> lines_of(const muster_room& room);
std::string chat_line(const muster_chat& chat);
std::string directory_text(const muster_directory& directory);

std::string_view phase_name(std::int32_t phase);
// Columns that line up, with no blanks at a line's end.
std::string in_columns(const std::vector<std::vector<std::string>>& rows);

}  // namespace muster::cli
