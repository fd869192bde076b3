#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/decimal.hpp"
#include "games/frontline/content/yaml_document.hpp"

// Reads content files against their schema. A fault is noted with its file, line and key and reading goes on
// with a harmless value, so that one run reports them all.
namespace muster::frontline {

using Keys = std::initializer_list<std::string_view>;
using Names = std::vector<std::string>;

inline Names as_names(std::span<const std::string_view> words) {
  return {words.begin(), words.end()};
}

// A mapping, whose keys match in any letter case, or a list, whose keys are "[0]", "[1]" and so on.
//
// It may be made of several files, each laid over the one before: mappings merge key by key, a null removes
// a key, and anything else replaces it.
class Section {
 public:
  struct Line {
    std::string text;
    int number = 0;
  };

  // The top level. The documents must outlive every section of them.
  Section(std::span<const Document> layers, Keys known, Faults& faults);

  bool has(std::string_view key) const { return values_.contains(key); }
  bool is_word(std::string_view key) const;
  bool is_list(std::string_view key) const;
  bool is_mapping(std::string_view key) const;
  // In the order written.
  const Names& keys() const { return keys_; }

  // Without a fallback, a key is required.
  Decimal decimal(std::string_view key, Bounds bounds, std::optional<Decimal> fallback = {}) const;
  std::int32_t integer(std::string_view key, Bounds bounds, std::optional<std::int32_t> fallback = {}) const;
  // False unless given.
  bool flag(std::string_view key) const;
  // One short line.
  std::string text(std::string_view key) const;
  // A paragraph, with each run of spaces and line breaks made one space.
  std::string prose(std::string_view key, std::size_t most_bytes) const;
  // The place in `names` of the name given.
  std::optional<std::size_t> choice(std::string_view key, const Names& names) const;
  // `names` are the enumeration's, in order.
  template <class Enum>
  Enum choice(std::string_view key, const Names& names, Enum fallback) const {
    const auto chosen = has(key) ? choice(key, names) : std::nullopt;
    return chosen ? static_cast<Enum>(*chosen) : fallback;
  }
  // A block of text, with each line's number in its file.
  std::vector<Line> lines(std::string_view key) const;

  Section child(std::string_view key, Keys known) const;
  // A mapping whose keys are names that the author chose.
  Section named(std::string_view key, std::size_t most) const;
  Section list(std::string_view key, Bounds count) const;
  // These are empty if the key is not given.
  Section optional_list(std::string_view key, std::size_t most) const;
  Section optional_named(std::string_view key, std::size_t most) const;
  // A list, or a lone value that stands for a list of one.
  Section one_or_more(std::string_view key, std::size_t most) const;

  // For keys that add up instead of replacing: this section as each file that gives the key has it.
  std::vector<Section> each_giving(std::string_view key) const;
  // The places among the layers of the first and the last file to give a key that it has.
  std::size_t first_layer(std::string_view key) const;
  std::size_t last_layer(std::string_view key) const;

  // A fault with no message yet, for what can only be judged later.
  Fault locate(std::string_view key) const;
  void fault(std::string_view key, std::string_view what, std::optional<int> line = {}) const;
  // A fault for each of these keys that is given.
  void refuse(Keys keys, std::string_view why) const;
  // Whether a key was given and read without fault, so that others can be judged against it.
  bool sound(std::string_view key) const;
  // No fault has been noted in any file.
  bool sound_so_far() const { return faults_->empty(); }
  bool has_said_enough() const { return faults_->full(); }

 private:
  struct Value {
    std::shared_ptr<const YAML::Node> node;
    const Document* document = nullptr;
    int line = 0;
  };
  // What each file says, the last word last.
  using Values = std::vector<Value>;

  Section(const Section& parent, std::string_view key);
  void merge(const Values& layers, std::optional<Keys> known);
  void take_in(const Value& mapping, std::optional<Keys> known);
  const Values* required(std::string_view key) const;
  std::string path_to(std::string_view key) const;

  Faults* faults_;
  const Document* first_document_;
  std::string path_;
  Value place_;
  bool is_mapping_ = false;
  std::map<std::string, Values, std::less<>> values_;
  Names keys_;
};

}  // namespace muster::frontline
