#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/identity.hpp"
#include "protocol/result.hpp"
#include "protocol/text.hpp"

// The kinds of value that a setting may have, as people write them.
namespace muster::cli::hosting {

// One for a plain value, and any number for a list.
using Words = std::vector<std::string>;

template <std::unsigned_integral T>
Result<T> read_count(std::string_view word, T least, T most) {
  const auto number = parse_number<T>(trim(word));
  if (number && *number >= least && *number <= most) return *number;
  return fail("expected a whole number from {} to {}, found '{}'", least, most, printable(word, 40));
}

Result<double> read_amount(std::string_view word, double least, double most);
Result<bool> read_toggle(std::string_view word);
// The word's place among the names, in any case.
Result<std::size_t> read_choice(std::string_view word, const Words& names);
// The server's or a room's.
Result<std::string> read_name(std::string_view word);
// No error repeats it.
Result<std::string> read_password(std::string_view word);
// The file's one line.
Result<std::string> read_password_file(const std::string& path);
Result<std::vector<protocol::Fingerprint>> read_keys(const Words& words);

}  // namespace muster::cli::hosting
