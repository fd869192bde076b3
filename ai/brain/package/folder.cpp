#include <algorithm>
#include <fstream>
#include <system_error>
#include <vector>

#include <fmt/core.h>

#include "ai/brain/package/layout.hpp"
#include "ai/brain/package/storage.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

namespace fs = std::filesystem;

// Everything but folders and clutter, sorted. Links are not followed.
tl::expected<std::vector<fs::path>, std::string> list_folder(const fs::path& folder) {
  std::error_code error;
  bool has_manifest = false;
  for (fs::directory_iterator entry{folder, error}; !error && entry != end(entry); entry.increment(error)) {
    has_manifest = has_manifest || fold_case(entry->path().filename().string()) == manifest_path;
  }
  if (error) return tl::unexpected{error.message()};
  if (!has_manifest) return tl::unexpected{fmt::format("not a brain package: it has no {}", manifest_path)};

  std::vector<fs::path> paths;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator entry{folder, error}; !error && entry != end(entry);
       entry.increment(error)) {
    if (++entries > most_package_entries) {
      return tl::unexpected{fmt::format("it has over {} files and folders", most_package_entries)};
    }
    if (is_clutter(entry->path().filename().string())) {
      entry.disable_recursion_pending();
    } else if (!fs::is_directory(entry->symlink_status(error))) {
      paths.push_back(entry->path());
    }
  }
  if (error) return tl::unexpected{error.message()};
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

std::optional<Files> read_folder(const fs::path& folder, Faults& faults) {
  Admission admission{faults};
  const auto paths = list_folder(folder);
  if (!paths) {
    admission.refuse(folder.string(), paths.error());
    return std::nullopt;
  }

  Files files;
  for (const fs::path& path : *paths) {
    const std::string name = path.lexically_relative(folder).generic_string();
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(path, error))) {
      admission.refuse(name, "a link or a special file; a package holds only plain files");
    } else if (const std::uintmax_t size = fs::file_size(path, error); admission.admit(name, size)) {
      std::string bytes(size, '\0');
      if (std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
        files.emplace(name, std::move(bytes));
      } else {
        admission.refuse(name, "it cannot be read");
      }
    }
  }
  return files;
}

}  // namespace muster::ai::brain
