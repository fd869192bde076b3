#pragma once

#include <string>
#include <vector>

#include "games/frontline/content/library.hpp"
#include "protocol/result.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline {

// These fail with a line for each fault, as "file:line: key: what is wrong".
Result<sim::Rules> read_rules(const ContentText& file);
Result<sim::Map> read_map(const ContentText& file, const sim::Rules& rules);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

}  // namespace muster::frontline
