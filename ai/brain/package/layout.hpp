#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "ai/brain/package/fault.hpp"

// Which files a package may hold, and how large.
namespace muster::ai::brain {

inline constexpr std::uint64_t most_package_bytes = std::uint64_t{128} << 20U;
inline constexpr std::size_t most_package_entries = 4096;

bool is_lua(std::string_view path);
bool is_precompiled(std::string_view lua);
// `util.grid` is `lua/util/grid.lua`. Nothing if that is not a module's name.
std::optional<std::string> module_path(std::string_view name);
bool is_safe(std::string_view path);
// What tools leave in a folder, such as `.git` or the package's own zip. It is no part of the package.
bool is_clutter(std::string_view path);

// Judges files by name and size, so that nothing need be read to be refused.
class Admission {
 public:
  explicit Admission(Faults& faults) : faults_{faults} {}

  bool admit(std::string_view path, std::uint64_t size);
  bool refuse(std::string_view path, std::string why);

 private:
  Faults& faults_;
  std::set<std::string> folded_paths_;
  std::uint64_t total_ = 0;
};

}  // namespace muster::ai::brain
