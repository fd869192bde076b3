#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tl/expected.hpp>

#include "ai/brain/package/fault.hpp"

namespace muster::ai::brain {

inline constexpr std::string_view manifest_path = "oabrain.yaml";
// The level of the OABrain format that we implement: what `requires.engine` is compared with.
inline constexpr std::string_view engine_version = "0.8.7";

enum class Difficulty : std::uint8_t { easy, medium, hard };
std::string_view name_of(Difficulty difficulty);

struct Level {
  std::string id;
  std::string name;
  Difficulty difficulty = Difficulty::hard;
};

// A whole number is always the integer.
using OptionValue = std::variant<bool, std::int64_t, double, std::string>;
std::string text_of(const OptionValue& value);

struct Option {
  enum class Type : std::uint8_t { toggle, number, choice };

  std::string id;
  Type type = Type::toggle;
  std::string label;
  OptionValue default_value;
  std::vector<OptionValue> values;  // Every one that it accepts; a number's in rising order.
  std::vector<std::string> labels;  // Of a choice's values, or empty.
};

struct Translation {
  std::string name;
  std::string description;
  std::map<std::string, std::string> options;
  std::map<std::string, std::vector<std::string>> labels;
  std::map<std::string, std::string> levels;
};

// What a seat plays a package with.
struct Settings {
  Level level;
  std::map<std::string, OptionValue> options;  // All of the manifest's.
};

struct Manifest {
  std::string id;
  std::string name;
  std::string version;
  std::string author;
  std::string email;
  std::string description;
  std::string homepage;
  std::string icon;
  std::vector<std::string> tags;
  std::vector<std::string> works_with;
  std::vector<Level> levels;
  bool full_awareness = false;
  std::vector<Option> options;
  std::map<std::string, Translation> strings;  // By language tag.
  std::string entry = "brain.lua";

  bool suits(std::string_view ruleset) const;

  // A level is named by its id or its difficulty; none means the first of the hardest. Options that are not
  // given take their defaults. The error says what the package offers instead.
  tl::expected<Settings, std::string> settings(std::string_view level = {},
                                               const std::map<std::string, std::string>& given = {}) const;
};

tl::expected<Manifest, Faults> read_manifest(std::string_view yaml);

}  // namespace muster::ai::brain
