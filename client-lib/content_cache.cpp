#include "client-lib/content_cache.hpp"

#include <algorithm>
#include <system_error>
#include <vector>

#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::client {
namespace {

namespace fs = std::filesystem;

struct Entry {
  fs::file_time_type last_used;
  std::uintmax_t bytes;
  fs::path path;
};

// With the drafts that killed processes have left, whose names begin with a digest too.
std::vector<Entry> entries_in(const fs::path& directory) {
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(directory, error), end; !error && file != end; file.increment(error)) {
    const std::string name = file->path().stem().string();
    if (name.size() != 2 * protocol::digest_bytes) continue;
    std::error_code gone;
    const std::uintmax_t bytes = std::max(file->file_size(gone), ContentCache::min_file_bytes);
    if (!gone) entries.push_back({file->last_write_time(gone), bytes, file->path()});
  }
  return entries;
}

}  // namespace

std::optional<Bytes> ContentCache::find(const v1::LaunchOffer::File& listed) const {
  const fs::path path = directory_ / to_hex(listed.sha256());
  auto data = read_file(path, static_cast<std::size_t>(std::min<std::uintmax_t>(listed.size(), max_bytes_)));
  if (!data || !protocol::is_as_listed(*data, listed)) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return std::move(*data);
}

void ContentCache::keep(BytesView data) const {
  const std::uintmax_t bytes = std::max<std::uintmax_t>(data.size(), min_file_bytes);
  if (bytes > max_bytes_) return;
  shrink_to(max_bytes_ - bytes);
  [[maybe_unused]] const auto written =
      write_private_file(directory_ / to_hex(protocol::digest_of(data)), data, IfExists::replace);
}

void ContentCache::shrink_to(std::uintmax_t bytes) const {
  std::vector<Entry> entries = entries_in(directory_);
  std::ranges::sort(entries, std::ranges::greater{}, &Entry::last_used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    std::error_code ignored;
    if (total > bytes) fs::remove(entry.path, ignored);
  }
}

}  // namespace muster::client
