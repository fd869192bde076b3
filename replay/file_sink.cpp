#include "replay/file_sink.hpp"

#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include <unistd.h>

#include "protocol/files.hpp"
#include "protocol/text.hpp"
#include "replay/chunk.hpp"
#include "replay/recovery.hpp"

namespace muster::replay {
namespace {

// Past this, the sink syncs by itself, so that what it keeps for a second attempt stays small.
constexpr std::size_t max_unsynced_bytes = 8 * protocol::mib;

class FileSink final : public Sink {
 public:
  FileSink(File file, std::filesystem::path path, std::uint64_t start)
      : file_(std::move(file)), path_(std::move(path)), start_(start) {
    // A buffer would keep the rest of a failed write, and let it out later.
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  }

  Result<> append(Bytes bytes) override {
    if (unsynced_.size() > max_unsynced_bytes) {
      if (auto synced = sync(); !synced) return synced;
    }
    const Result<> written = write_at(end(), bytes);
    if (written) {
      unsynced_ += bytes;
    } else {
      // If this fails too, readers take the stump for a cut, and the next attempt writes over it.
      std::ignore = cut_off_the_rest();
    }
    return naming_the_file(written);
  }

  Result<> sync() override {
    // After a failed sync the system may have dropped the bytes, and would call the next one a success.
    Result<> synced = sync_failed_ ? write_at(start_ + durable_, unsynced_) : Result<>{};
    if (synced) synced = sync_to_disk(*file_);
    sync_failed_ = !synced;
    if (!synced) return naming_the_file(synced);
    if (durable_ == 0) sync_the_name();
    durable_ += unsynced_.size();
    unsynced_ = {};
    return {};
  }

  std::uint64_t durable_bytes() const override { return durable_; }

  Result<> cut_off_the_rest() {
    if (::ftruncate(::fileno(file_.get()), static_cast<off_t>(end())) == 0) return {};
    return naming_the_file(fail("{}", last_system_error()));
  }

 private:
  std::uint64_t end() const { return start_ + durable_ + unsynced_.size(); }

  Result<> write_at(std::uint64_t offset, BytesView bytes) {
    std::clearerr(file_.get());
    if (::fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0 && errno != ESPIPE)
      return fail("{}", last_system_error());
    return write_all(*file_, bytes);
  }

  // A directory that cannot be read can still be written in, so this is no reason to stop.
  void sync_the_name() const {
    const auto directory = open_file(path_.has_parent_path() ? path_.parent_path() : ".", "rb");
    if (directory) std::ignore = sync_to_disk(**directory);
  }

  Result<> naming_the_file(const Result<>& outcome) const {
    if (!outcome) return fail("cannot write {}: {}", printable(path_.string()), outcome.error().message);
    return {};
  }

  File file_;
  std::filesystem::path path_;
  std::uint64_t start_;
  std::uint64_t durable_ = 0;
  Bytes unsynced_;
  bool sync_failed_ = false;
};

Result<std::unique_ptr<Sink>> open_sink(const std::filesystem::path& path, const char* mode) {
  if (const auto made = make_directories(path.parent_path()); !made) return pass_on(made);
  auto file = open_file(path, mode);
  if (!file) return pass_on(file);
  return std::make_unique<FileSink>(std::move(*file), path, 0);
}

}  // namespace

Result<std::unique_ptr<Sink>> create_file(const std::filesystem::path& path) {
  if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
    const BytesView magic = replay_container.magic;
    const auto start =
        open_file(path, "rb").and_then([&](const File& file) { return read_up_to(*file, magic.size()); });
    if (!start) return pass_on(start);
    if (!magic.starts_with(*start)) {
      return fail("{} exists and is not a replay; choose another name, or remove it", path.string());
    }
  }
  return open_sink(path, "wb");
}

Result<std::unique_ptr<Sink>> create_new_file(const std::filesystem::path& path) {
  return open_sink(path, "wbx");
}

Result<std::unique_ptr<Sink>> reopen_file(const std::filesystem::path& path, std::uint64_t sound_bytes) {
  auto file = open_file(path, "r+b");
  if (!file) return pass_on(file);
  if (std::error_code unknown; std::filesystem::file_size(path, unknown) < sound_bytes)
    return fail("{} has shrunk since it was read; is another server using it?", printable(path.string()));
  auto sink = std::make_unique<FileSink>(std::move(*file), path, sound_bytes);
  // What the dead process wrote may not have reached the disk, and the match is about to build on it.
  if (const auto cut = sink->cut_off_the_rest().and_then([&] { return sink->sync(); }); !cut)
    return pass_on(cut);
  return sink;
}

}  // namespace muster::replay
