#pragma once

#include <optional>
#include <set>
#include <span>

#include "games/frontline/content/faults.hpp"
#include "games/frontline/content/library.hpp"
#include "sim/rules.hpp"

namespace muster::frontline {

struct ContentCheck {
  std::size_t maps = 0;
  std::size_t rulesets = 0;
  std::size_t missions = 0;
  std::size_t campaigns = 0;
  // A fault in a ruleset that several others extend is listed once.
  std::set<Fault> faults;
};

// Judged by its keys. Nothing if it is of no kind, or cannot be read.
std::optional<ContentKind> kind_of(const ContentText& file);
// The file's own, and not that of one that it extends. Empty if it has none.
std::string description_of(const ContentText& file);

// The files may name those of the library. Maps are held against the rules given; without any, they are left
// unchecked.
ContentCheck check_content(std::span<const ContentText> files, const ContentLibrary& library,
                           const std::optional<sim::Rules>& rules);

}  // namespace muster::frontline
