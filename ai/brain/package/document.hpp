#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ai/brain/package/fault.hpp"

namespace muster::ai::brain {

// A value in the manifest that knows its place. Asking it to be what it is not adds a fault and gives
// something empty, so a reader carries on and finds every fault in one pass.
struct Field {
  enum class Kind : std::uint8_t { empty, plain, quoted, list, mapping };

  Kind kind = Kind::empty;
  std::string scalar;
  std::vector<Field> children;
  std::string name;  // Its key, in a mapping.
  std::string path;
  int line = 1;
  Faults* faults = nullptr;

  void complain(std::string message) const;

  bool is_scalar() const { return kind == Kind::plain || kind == Kind::quoted; }
  // One line of text, of 1 to so many bytes.
  std::string text(std::size_t most_bytes) const;
  std::string paragraphs() const;
  // Lower-case words joined by hyphens.
  std::string kebab(std::size_t most_bytes) const;
  bool flag() const;

  std::span<const Field> list(std::size_t least, std::size_t most) const;
  std::span<const Field> entries(std::size_t most) const;
  // Whether it is a mapping. Complains of any key but these.
  bool has_only(std::initializer_list<std::string_view> keys) const;
  const Field* find(std::string_view key) const;
  // Complains if it is missing.
  const Field* need(std::string_view key) const;
};

bool is_kebab(std::string_view text);

// One YAML document without aliases. The faults must outlive it.
std::optional<Field> parse_document(std::string_view yaml, Faults& faults);

}  // namespace muster::ai::brain
