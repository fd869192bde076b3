#pragma once

#include <cstdint>
#include <string_view>

#include "lobby/career.hpp"

// The file in which a career moves between servers. docs/careers.md describes it.
namespace muster::lobby {

inline constexpr BytesView career_magic = "\x89MUSTER CAREER\r\n\x1A";
inline constexpr std::uint32_t career_file_version = 1;

Bytes export_career(const Career& career, std::string_view game);
// Fills a blank career, in which the importer has a place and the file's other players are invited. It may be
// slow.
Result<> import_career(BytesView file, std::string_view game, const protocol::Campaigns& campaigns,
                       const Person& importer, Career& career);

}  // namespace muster::lobby
