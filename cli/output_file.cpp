#include "cli/output_file.hpp"

#include <system_error>

#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

Result<> check_replaceable(const std::filesystem::path& path, FileKind kind) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  if (std::filesystem::is_regular_file(path, ignored)) {
    const auto beginning = open_file(path, "rb").and_then([&](const File& file) {
      return read_up_to(*file, kind.beginning.size());
    });
    if (!beginning) return pass_on(beginning);
    if (beginning->empty() || *beginning == kind.beginning) return {};
  }
  return fail("{} exists and is not {}; remove it or choose another name", printable(path.string()),
              kind.name);
}

}  // namespace

Result<> write_output(const std::filesystem::path& path, FileKind kind, BytesView bytes) {
  if (auto replaceable = check_replaceable(path, kind); !replaceable) return replaceable;
  const auto file = open_file(path, "wb");
  if (!file) return pass_on(file);
  if (const auto written = write_all(**file, bytes); !written) {
    return fail("cannot write {}: {}", printable(path.string()), written.error().message);
  }
  return {};
}

}  // namespace muster::cli
