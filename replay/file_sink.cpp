#include "replay/file_sink.hpp"

#include <system_error>
#include <utility>

#include "protocol/files.hpp"
#include "replay/chunk.hpp"

namespace muster::replay {
namespace {

class FileSink final : public Sink {
 public:
  FileSink(File file, std::filesystem::path path) : file_(std::move(file)), path_(std::move(path)) {}

  Result<> append(Bytes bytes) override { return naming_the_file(write_all(*file_, bytes)); }
  Result<> finish() override { return naming_the_file(sync_to_disk(*file_)); }

 private:
  Result<> naming_the_file(const Result<>& outcome) const {
    if (!outcome) return fail("cannot write {}: {}", path_.string(), outcome.error().message);
    return {};
  }

  File file_;
  std::filesystem::path path_;
};

Result<std::unique_ptr<Sink>> open_sink(const std::filesystem::path& path, const char* mode) {
  if (const auto made = make_directories(path.parent_path()); !made) return pass_on(made);
  auto file = open_file(path, mode);
  if (!file) return pass_on(file);
  return std::make_unique<FileSink>(std::move(*file), path);
}

}  // namespace

Result<std::unique_ptr<Sink>> create_file(const std::filesystem::path& path) {
  if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
    const auto start =
        open_file(path, "rb").and_then([](const File& file) { return read_up_to(*file, magic.size()); });
    if (!start) return pass_on(start);
    if (!magic.starts_with(*start)) {
      return fail("{} exists and is not a replay; choose another name, or remove it", path.string());
    }
  }
  return open_sink(path, "wb");
}

Result<std::unique_ptr<Sink>> create_new_file(const std::filesystem::path& directory, std::string_view stem) {
  for (int attempt = 1;; ++attempt) {
    const auto path = directory / (attempt == 1 ? fmt::format("{}.mreplay", stem)
                                                : fmt::format("{}-{}.mreplay", stem, attempt));
    auto sink = open_sink(path, "wbx");
    if (std::error_code unknown; sink || !std::filesystem::exists(path, unknown)) return sink;
  }
}

}  // namespace muster::replay
