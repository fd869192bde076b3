#include "replay/desync_report.hpp"

#include <system_error>

#include "replay/chunk_file.hpp"
#include "replay/file_sink.hpp"

namespace muster::replay {
namespace {

constexpr int max_reports_of_one_name = 1000;

tl::unexpected<Error> explain(const ChunkFile& file, const ReadFault& fault) {
  if (fault.damage) return fail("{} is damaged: {}", file.name(), fault.what);
  return fail("cannot read {}: {}", file.name(), fault.what);
}

}  // namespace

Result<std::filesystem::path> write_desync_report(const std::filesystem::path& directory,
                                                  std::string_view stem, const v1::DesyncReport& report) {
  const auto chunk = make_chunk(ChunkKind::desync, report.first_bad_tick(), report.SerializeAsString());
  if (!chunk) return pass_on(chunk);
  for (int attempt = 1; attempt <= max_reports_of_one_name; ++attempt) {
    const std::string number = attempt == 1 ? "" : fmt::format("-{}", attempt);
    auto path = directory / fmt::format("{}{}{}", stem, number, desync_container.extension);
    std::error_code ignored;
    const auto sink = create_new_file(path);
    if (!sink && std::filesystem::exists(path, ignored)) continue;
    if (!sink) return pass_on(sink);
    const auto written =
        (*sink)->append(desync_container.preamble() + *chunk).and_then([&] { return (*sink)->sync(); });
    if (written) return path;
    std::filesystem::remove(path, ignored);
    return pass_on(written);
  }
  return fail("{} holds {} desync reports named {} already; remove some", directory.string(),
              max_reports_of_one_name, stem);
}

Result<v1::DesyncReport> read_desync_report(const std::filesystem::path& path) {
  auto file = ChunkFile::open(path, desync_container);
  if (!file) return pass_on(file);
  for (std::uint64_t offset = desync_container.preamble_bytes();;) {
    const auto chunk = file->chunk_at(offset);
    if (!chunk) return explain(*file, chunk.error());
    if (!*chunk) return fail("{} is cut short, so it holds no report", file->name());
    offset = (*chunk)->end();
    if ((*chunk)->head.kind != ChunkKind::desync) continue;
    v1::DesyncReport report;
    if (const auto parsed = file->parse_body(**chunk, report); !parsed) return explain(*file, parsed.error());
    return report;
  }
}

}  // namespace muster::replay
