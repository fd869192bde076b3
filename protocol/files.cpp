#include "protocol/files.hpp"

#include <cerrno>
#include <system_error>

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

}  // namespace muster
