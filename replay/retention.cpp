#include "replay/retention.hpp"

#include <algorithm>
#include <system_error>
#include <tuple>

#include "replay/chunk.hpp"

namespace muster::replay {
namespace {

namespace fs = std::filesystem;

struct KeptFile {
  fs::path path;
  fs::file_time_type written;
  std::uint64_t bytes;
};

// A link is the operator's way to keep a file here, and is not ours to count or remove.
std::vector<KeptFile> oldest_first(const fs::path& directory) {
  std::vector<KeptFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(directory, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path extension = entry->path().extension();
    if (extension != replay_container.extension && extension != desync_container.extension) continue;
    std::error_code gone;
    if (!fs::is_regular_file(entry->symlink_status(gone))) continue;
    const auto written = entry->last_write_time(gone);
    if (gone) continue;
    const auto bytes = entry->file_size(gone);
    if (!gone) files.push_back({entry->path(), written, bytes});
  }
  std::ranges::sort(files, {}, [](const KeptFile& file) { return std::tie(file.written, file.path); });
  return files;
}

}  // namespace

std::vector<fs::path> prune(const fs::path& directory, Retention retention, const std::set<fs::path>& in_use,
                            fs::file_time_type now) {
  const std::vector<KeptFile> files = oldest_first(directory);
  std::uint64_t total_bytes = 0;
  for (const KeptFile& file : files) total_bytes += file.bytes;

  std::vector<fs::path> removed;
  for (const KeptFile& file : files) {
    // In seconds, since a long limit overflows the file clock's nanoseconds.
    const auto age = std::chrono::floor<std::chrono::seconds>(now - file.written);
    const bool too_old = retention.max_age && age > *retention.max_age;
    const bool too_much = retention.max_bytes && total_bytes > *retention.max_bytes;
    if ((!too_old && !too_much) || in_use.contains(file.path.filename())) continue;
    if (std::error_code refused; fs::remove(file.path, refused)) {
      total_bytes -= file.bytes;
      removed.push_back(file.path);
    }
  }
  return removed;
}

}  // namespace muster::replay
