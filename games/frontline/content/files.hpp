#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/faults.hpp"
#include "games/frontline/content/library.hpp"
#include "protocol/result.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline {

// A ruleset and all that it extends.
inline constexpr std::size_t max_ruleset_files = 8;

using ContentSource = std::function<Result<ContentText>(ContentKind, std::string_view name)>;

// These fail with a line for each fault, as "file:line: key: what is wrong". The source is asked once for
// each file of a ruleset, the one named first.
Result<sim::Rules> read_rules(const ContentSource& source, std::string_view name);
Result<sim::Map> read_map(const ContentText& file, const sim::Rules& rules);

// The same, for those who want the faults one by one. There is a value only if `faults` ends up empty.
std::optional<sim::Rules> read_rules(const ContentText& file, const ContentSource& source, Faults& faults);

enum class GroundChecks {
  skip,
  // Builds the terrain, to see that units and metal spots have usable ground. A match can do without.
  run,
};
std::optional<sim::Map> read_map(const ContentText& file, const sim::Rules& rules, GroundChecks checks,
                                 Faults& faults);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

}  // namespace muster::frontline
