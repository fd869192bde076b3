#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/library.hpp"
#include "protocol/result.hpp"
#include "sim/math/length.hpp"
#include "sim/scale.hpp"

namespace YAML {
class Node;
}

// Reads a content file against its schema. A fault is noted with its file, line and key and reading goes on
// with a harmless value, so that one run reports them all.
namespace muster::frontline {

// A number as written, to 1/65,536, without passing through floating point.
struct Decimal {
  static constexpr std::int64_t one = sim::Length::per_unit;
  std::int64_t raw = 0;

  static constexpr Decimal whole(std::int64_t count) { return {count * one}; }

  sim::Length length() const { return {static_cast<std::int32_t>(raw)}; }
  sim::Length per_tick() const { return {static_cast<std::int32_t>(raw / sim::ticks_per_second)}; }
  sim::Tick ticks() const { return static_cast<sim::Tick>((raw * sim::ticks_per_second + one / 2) / one); }
};

struct Bounds {
  std::int64_t least;
  std::int64_t most;
};

class Faults;
using Keys = std::initializer_list<std::string_view>;

// A mapping. Its keys match in any letter case.
class Section {
 public:
  // Calls `read` with the file's top level, and fails with every fault noted.
  static Result<> read_file(const ContentText& file, Keys known,
                            const std::function<void(const Section&)>& read);

  bool has(std::string_view key) const { return values_.contains(key); }
  // Without a fallback, the key is required.
  Decimal decimal(std::string_view key, Bounds bounds, std::optional<Decimal> fallback = {}) const;
  std::int32_t integer(std::string_view key, Bounds bounds) const;
  // The place in `names` of the name given.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string>& names) const;

  Section child(std::string_view key, Keys known) const;
  std::vector<Section> list(std::string_view key, std::size_t most, Keys known) const;
  // A mapping from names to sections, in the file's order.
  std::vector<Section> named(std::string_view key, std::size_t most, Keys known) const;
  const std::string& name() const { return name_; }

  void fault(std::string_view key, std::string_view what) const;
  // No fault has been noted anywhere in the file.
  bool sound_so_far() const;

 private:
  struct Value {
    std::shared_ptr<const YAML::Node> node;
    int line = 0;
  };

  Section(Faults& faults, const Value& value, std::string path, std::optional<Keys> known);
  const Value* required(std::string_view key) const;
  std::string path_to(std::string_view key) const;

  Faults* faults_;
  std::string path_;
  std::string name_;
  int line_;
  bool is_mapping_ = false;
  std::map<std::string, Value, std::less<>> values_;
  std::vector<std::string> keys_in_order_;
};

}  // namespace muster::frontline
