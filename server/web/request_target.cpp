#include "server/web/request_target.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

namespace muster::web {
namespace {

std::optional<std::string> percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<std::uint8_t>(text[at]);
    if (byte == '%') {
      if (at + 2 >= text.size()) return std::nullopt;
      const char* const digits = &text[at + 1];
      if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return std::nullopt;
      at += 2;
    }
    decoded.push_back(static_cast<char>(byte));
  }
  return decoded;
}

bool is_plain_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-~@+";
  return !name.empty() && name.front() != '.' && name.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

Result<Request> parse_target(std::string_view target) {
  if (!target.starts_with('/')) return fail("the path must begin with /");
  std::string_view path = take_until(target, '?').substr(1);
  Request request{.path = "/", .query = {}};
  while (!path.empty()) {
    const bool is_last = path.find('/') == std::string_view::npos;
    const auto name = percent_decoded(take_until(path, '/'));
    if (!name || !is_plain_name(*name))
      return fail("each part of a path must be letters, digits and ._-~@+, and not begin with a dot");
    request.path.append(*name).append(is_last ? "" : "/");
  }
  while (!target.empty()) {
    std::string_view pair = take_until(target, '&');
    const auto name = percent_decoded(take_until(pair, '='));
    const auto value = percent_decoded(pair);
    if (!name || !value) return fail("a % in the query is not followed by two hexadecimal digits");
    request.query[*name] = *value;
  }
  return request;
}

}  // namespace muster::web
