#include "ai/brain/package/layout.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ai/brain/package/package.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::uint64_t kib = 1024;
constexpr std::uint64_t mib = 1024 * kib;
constexpr std::size_t longest_stem = 64;

bool is_stem(std::string_view name) {
  return name.size() <= longest_stem && made_of(name, lower_case_and_digits, "_");
}

// The most bytes that a file of this path may have, or why there can be no such file.
tl::expected<std::uint64_t, std::string_view> size_limit(std::string_view path) {
  using Refusal = tl::unexpected<std::string_view>;
  const std::string folded = fold_case(path);
  if (folded == manifest_path || folded == "icon.png") return 256 * kib;
  if (folded == "readme.md" || folded == "license") return mib;
  const std::size_t dot = std::min(folded.rfind('.'), folded.size());
  const std::string stem = folded.substr(0, dot);
  const std::string ending = folded.substr(dot);
  if (ending == ".lua" && is_stem(stem)) return mib;
  if (ending == ".lua" && stem.starts_with("lua/")) {
    std::string name = stem.substr(4);
    std::ranges::replace(name, '/', '.');
    if (module_path(name) == path) return mib;
    return Refusal{"require cannot name this file: use up to 64 lower-case letters, digits, _ and /"};
  }
  if (stem.starts_with("data/")) {
    const bool table = ending == ".csv" || ending == ".json" || ending == ".tdf" || ending == ".txt";
    if (table && is_stem(stem.substr(5))) return 4 * mib;
    return Refusal{"data/ holds only .csv, .json, .tdf and .txt files, named with letters, digits and _"};
  }
  if (stem.starts_with("nets/")) return Refusal{"neural networks are not supported"};
  return Refusal{
      "a package holds only oabrain.yaml, its entry script, lua/*.lua, data/, icon.png, README.md and "
      "LICENSE"};
}

}  // namespace

bool is_lua(std::string_view path) {
  return fold_case(path).ends_with(".lua");
}

bool is_precompiled(std::string_view lua) {
  return without_bom(lua).starts_with('\x1B');
}

std::optional<std::string> module_path(std::string_view name) {
  if (name.size() > longest_stem || !std::ranges::all_of(split(name, '.'), is_stem)) return std::nullopt;
  std::string path{name};
  std::ranges::replace(path, '.', '/');
  return "lua/" + path + ".lua";
}

bool is_safe(std::string_view path) {
  return path.find_first_of("\\:") == std::string_view::npos &&
         std::ranges::none_of(split(path, '/'), [](std::string_view part) {
           return part.empty() || part == "." || part == "..";
         });
}

bool is_clutter(std::string_view path) {
  return is_safe(path) && std::ranges::any_of(split(path, '/'), [](std::string_view part) {
           return part.starts_with('.') || part.ends_with('~') || part.ends_with(archive_extension) ||
                  part == "__MACOSX" || part == "Thumbs.db";
         });
}

bool Admission::admit(std::string_view path, std::uint64_t size) {
  if (!is_safe(path))
    return refuse(path, "an unsafe path: it must be relative, joined with /, and without . or ..");
  const auto limit = size_limit(path);
  if (!limit) return refuse(path, std::string{limit.error()});
  if (size > *limit)
    return refuse(path, fmt::format("{} bytes is over the limit of {} KiB", size, *limit / kib));
  if (!folded_paths_.insert(fold_case(path)).second)
    return refuse(path, "another file has this name, letter case aside");
  // These two are said once.
  if (total_ > most_package_bytes || folded_paths_.size() > most_package_entries + 1) return false;
  if (folded_paths_.size() > most_package_entries) {
    return refuse(path, fmt::format("with this the package has over {} files", most_package_entries));
  }
  total_ += size;
  return total_ <= most_package_bytes ||
         refuse(path, fmt::format("with this the package is over {} MiB unpacked", most_package_bytes / mib));
}

bool Admission::refuse(std::string_view path, std::string why) {
  faults_.push_back({.file = std::string{path}, .key = {}, .message = std::move(why)});
  return false;
}

}  // namespace muster::ai::brain
