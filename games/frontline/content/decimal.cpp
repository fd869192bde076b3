#include "games/frontline/content/decimal.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace muster::frontline {

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  if (fraction.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const auto units =
      point == 0 && !fraction.empty() ? 0U : parse_number<std::uint32_t>(text.substr(0, point));
  if (!units) return std::nullopt;

  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  for (const char digit : fraction.substr(0, 9)) {
    numerator = numerator * 10 + (digit - '0');
    denominator *= 10;
  }
  const std::int64_t size = whole(*units).raw + (numerator * one + denominator / 2) / denominator;
  return Decimal{negative ? -size : size};
}

}  // namespace muster::frontline
