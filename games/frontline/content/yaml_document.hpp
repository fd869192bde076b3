#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "games/frontline/content/faults.hpp"
#include "games/frontline/content/library.hpp"

namespace YAML {
class Node;
struct Mark;
}  // namespace YAML

namespace muster::frontline {

// A parsed file.
struct Document {
  // Nothing, and a fault, unless it is YAML in the format that this release reads.
  static std::optional<Document> parse(ContentText file, Faults& faults);

  bool has(std::string_view key) const;

  ContentText file;
  std::shared_ptr<const YAML::Node> top;
};

// Aliases can repeat a long scalar many times over, so no more of one than this is looked at.
inline constexpr std::size_t max_word_bytes = 100;

// Takes the first line off the text.
std::string_view next_line(std::string_view& text);

// From 1.
int line_of(const YAML::Mark& mark);
// A scalar without the spaces round it; empty for anything else.
std::string_view word_of(const YAML::Node& node);
// The same, printable and in lower case.
std::string key_of(const YAML::Node& node);
// What a fault calls the value.
std::string quoted(const YAML::Node& node);

}  // namespace muster::frontline
