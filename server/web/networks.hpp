#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/result.hpp"

namespace muster::web {

// A set of IP addresses.
class Networks {
 public:
  // Each is an address, a range such as 172.16.0.0/12, or the word "loopback".
  static Result<Networks> parse(const std::vector<std::string>& texts);

  bool contains(const std::string& address) const;

 private:
  // IPv4 is mapped into IPv6.
  using Octets = std::array<unsigned char, 16>;
  struct Range {
    Octets first;
    unsigned bits;
  };

  static std::optional<Range> range_of(std::string_view text);

  std::vector<Range> ranges_;
};

bool is_ip_address(const std::string& text);

}  // namespace muster::web
