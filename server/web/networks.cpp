#include "server/web/networks.hpp"

#include <algorithm>

#include <arpa/inet.h>

#include "protocol/text.hpp"
#include "server/web/request_target.hpp"

namespace muster::web {

std::optional<Networks::Range> Networks::range_of(std::string_view text) {
  const bool has_length = text.find('/') != std::string_view::npos;
  const std::string address(take_until(text, '/'));
  const bool is_ipv4 = address.find(':') == std::string::npos;
  const unsigned most_bits = is_ipv4 ? 32 : 128;
  const auto bits = has_length ? parse_number<unsigned>(text) : most_bits;
  Octets octets{};
  if (!bits || *bits > most_bits ||
      ::inet_pton(AF_INET6, (is_ipv4 ? "::ffff:" + address : address).c_str(), octets.data()) != 1) {
    return std::nullopt;
  }
  return Range{octets, *bits + 128 - most_bits};
}

Result<Networks> Networks::parse(const std::vector<std::string>& texts) {
  Networks networks;
  for (const std::string& text : texts) {
    if (lower_case(text) == "loopback") {
      networks.ranges_.insert(networks.ranges_.end(), {*range_of("127.0.0.0/8"), *range_of("::1")});
    } else if (const auto range = range_of(text)) {
      networks.ranges_.push_back(*range);
    } else {
      return fail("'{}' is not an IP address, a range such as 172.16.0.0/12, or 'loopback'",
                  printable(text, 80));
    }
  }
  return networks;
}

bool Networks::contains(const std::string& address) const {
  const auto single = range_of(address);
  if (!single) return false;
  return std::ranges::any_of(ranges_, [&](const Range& range) {
    for (unsigned bit = 0; bit < range.bits; ++bit) {
      if (((range.first[bit / 8] ^ single->first[bit / 8]) & (0x80 >> (bit % 8))) != 0) return false;
    }
    return true;
  });
}

bool is_ip_address(const std::string& text) {
  const int family = text.find(':') == std::string::npos ? AF_INET : AF_INET6;
  in6_addr octets{};
  return ::inet_pton(family, text.c_str(), &octets) == 1;
}

}  // namespace muster::web
