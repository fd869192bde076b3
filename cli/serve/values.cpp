#include "cli/serve/values.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"

namespace muster::cli::hosting {

Result<double> read_amount(std::string_view word, double least, double most) {
  word = trim(word);
  double amount = 0;
  const char* const end = std::to_address(word.end());
  const auto parsed = std::from_chars(std::to_address(word.begin()), end, amount);
  if (parsed.ec == std::errc{} && parsed.ptr == end && amount >= least && amount <= most) return amount;
  return fail("expected a number from {} to {}, found '{}'", least, most, printable(word, 40));
}

Result<bool> read_toggle(std::string_view word) {
  const auto place = read_choice(word, {"true", "false", "yes", "no", "on", "off", "1", "0"});
  if (!place) return fail("expected true or false, found '{}'", printable(word, 40));
  return *place % 2 == 0;
}

Result<std::size_t> read_choice(std::string_view word, const Words& names) {
  const auto found = std::ranges::find(names, lower_case(trim(word)));
  if (found == names.end())
    return fail("expected one of {}, found '{}'", fmt::join(names, ", "), printable(word, 40));
  return static_cast<std::size_t>(found - names.begin());
}

Result<std::string> read_name(std::string_view word) {
  return check_name("name", trim(word)).map([&] { return std::string(trim(word)); });
}

Result<std::string> read_password(std::string_view word) {
  if (word.size() > protocol::max_password_bytes)
    return fail("a password may have {} bytes", protocol::max_password_bytes);
  if (printable(word) != word) return fail("a password must be one line of UTF-8 text");
  return std::string(word);
}

Result<std::string> read_password_file(const std::string& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const auto text = read_file(path, protocol::kib);
  if (!text) return pass_on(text);
  std::string_view line = *text;
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  // A secret that failed to arrive must not open the server to all.
  if (trim(line).empty()) return fail("{} is empty", path);
  return read_password(trim(line));
}

Result<std::vector<protocol::Fingerprint>> read_keys(const Words& words) {
  std::vector<protocol::Fingerprint> keys;
  for (const std::string& word : words) {
    auto key = protocol::Fingerprint::parse(trim(word));
    if (!key) return pass_on(key);
    keys.push_back(std::move(*key));
  }
  return keys;
}

}  // namespace muster::cli::hosting
