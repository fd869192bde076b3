#include "protocol/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <sys/file.h>
#include <unistd.h>

namespace muster {

void FileCloser::operator()(std::FILE* file) const {
  std::fclose(file);
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

Result<File> open_file(const std::filesystem::path& path, const char* mode) {
  File file(std::fopen(path.string().c_str(), mode));
  if (!file) return fail("cannot open {}: {}", path.string(), last_system_error());
  return file;
}

Result<> make_directories(const std::filesystem::path& path) {
  std::error_code error;
  if (!path.empty()) std::filesystem::create_directories(path, error);
  if (error) return fail("cannot make the directory {}: {}", path.string(), error.message());
  return {};
}

Result<Bytes> read_up_to(std::FILE& file, std::size_t count) {
  Bytes bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, &file));
  if (std::ferror(&file) != 0) return fail("{}", last_system_error());
  return bytes;
}

Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto file = open_file(path, "rb");
  if (!file) return pass_on(file);
  auto bytes = read_up_to(**file, max_bytes + 1);
  if (!bytes) return fail("cannot read {}: {}", path.string(), bytes.error().message);
  if (bytes->size() > max_bytes) return fail("{} is over the limit of {} bytes", path.string(), max_bytes);
  bytes->shrink_to_fit();
  return bytes;
}

Result<> write_all(std::FILE& file, BytesView bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), &file) != bytes.size() || std::fflush(&file) != 0) {
    return fail("{}", last_system_error());
  }
  return {};
}

Result<> sync_to_disk(std::FILE& file) {
  // Pipes and devices have no disk behind them, and say so with EINVAL.
  if (::fsync(::fileno(&file)) != 0 && errno != EINVAL) return fail("{}", last_system_error());
  return {};
}

Result<File> try_lock_file(const std::filesystem::path& path) {
  auto file = open_file(path, "ae");
  if (!file || ::flock(::fileno(file->get()), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno == EWOULDBLOCK) return File{};
  return fail("cannot lock {}: {}", path.string(), last_system_error());
}

Result<> write_private_file(const std::filesystem::path& path, BytesView bytes, IfExists if_exists) {
  if (auto made = make_directories(path.parent_path()); !made) return made;
  std::string draft = path.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(draft.data());
  // fdopen() would replace the cause in errno with a complaint about the descriptor.
  const File file(descriptor < 0 ? nullptr : ::fdopen(descriptor, "wb"));
  if (!file) return fail("cannot write in {}: {}", path.parent_path().string(), last_system_error());

  const auto publish = [&]() -> Result<> {
    // Unlike rename(), link() leaves an existing file alone.
    const bool done = if_exists == IfExists::replace
                          ? ::rename(draft.c_str(), path.c_str()) == 0
                          : ::link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST;
    if (!done) return fail("{}", last_system_error());
    return {};
  };
  const auto written =
      write_all(*file, bytes).and_then([&] { return sync_to_disk(*file); }).and_then(publish);
  ::unlink(draft.c_str());
  if (!written) return fail("cannot write {}: {}", path.string(), written.error().message);
  return {};
}

}  // namespace muster
