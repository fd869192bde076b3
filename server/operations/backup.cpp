#include "server/operations/backup.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include <fcntl.h>

#include "protocol/files.hpp"
#include "server/operations/descriptor.hpp"
#include "server/replay_pins.hpp"

namespace muster::operations {
namespace {

namespace fs = std::filesystem;

constexpr std::array copied_whole{"server-key.pem", "content", "brains"};

bool lies_in(const fs::path& path, const fs::path& directory) {
  const fs::path inner = fs::weakly_canonical(path);
  const fs::path outer = fs::weakly_canonical(directory);
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

Result<> flush_to_disk(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || ::fsync(file.get()) != 0)
    return fail("cannot write {}: {}", path.string(), last_system_error());
  return {};
}

void copy_files(const fs::path& data_dir, const fs::path& draft) {
  for (const char* name : copied_whole) {
    if (fs::exists(data_dir / name)) fs::copy(data_dir / name, draft / name, fs::copy_options::recursive);
  }
  for (const fs::path& name : server::pinned_replays(data_dir / "replays")) {
    const fs::path replay = "replays" / name;
    if (!fs::exists(data_dir / replay)) continue;
    fs::create_directories(draft / "replays");
    for (const fs::path& file : {replay, fs::path(replay).replace_extension(server::pin_extension)})
      fs::copy(data_dir / file, draft / file);
  }
}

Result<BackupSize> publish(const fs::path& draft, const fs::path& target) {
  BackupSize size;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft)) {
    if (const auto flushed = flush_to_disk(entry.path()); !flushed) return pass_on(flushed);
    if (!entry.is_regular_file()) continue;
    ++size.files;
    size.bytes += entry.file_size();
  }
  if (const auto flushed = flush_to_disk(draft); !flushed) return pass_on(flushed);
  fs::rename(draft, target);
  return flush_to_disk(target.parent_path()).map([size] { return size; });
}

}  // namespace

Result<BackupSize> back_up(const fs::path& data_dir, fs::path target, const CopyDatabase& copy_database) {
  std::string draft;
  const auto attempt = [&]() -> Result<BackupSize> {
    target = fs::absolute(target).lexically_normal();
    if (!target.has_filename()) target = target.parent_path();
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target)))
      return fail("{} exists; name a new directory", target.string());
    if (std::ranges::any_of(copied_whole, [&](const char* name) { return lies_in(target, data_dir / name); }))
      return fail("{} would be a part of its own backup; name another directory", target.string());
    if (const auto made = make_directories(target.parent_path()); !made) return pass_on(made);
    std::string pattern = target.string() + ".partial-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr)
      return fail("the server cannot write in {}: {}", target.parent_path().string(), last_system_error());
    draft = pattern;
    copy_files(data_dir, draft);
    return copy_database(draft).and_then([&] { return publish(draft, target); });
  };
  Result<BackupSize> outcome;
  try {
    outcome = attempt();
  } catch (const fs::filesystem_error& error) {
    outcome = fail("cannot back up {}: {}", error.path1().string(), error.code().message());
  }
  if (std::error_code ignored; !outcome && !draft.empty()) fs::remove_all(draft, ignored);
  return outcome;
}

}  // namespace muster::operations
