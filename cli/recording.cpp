#include "cli/recording.hpp"

#include <array>
#include <ctime>
#include <utility>

#include "protocol/text.hpp"
#include "replay/file_sink.hpp"

namespace muster::cli {
namespace {

void stamp(v1::ReplayHeader& header) {
  header.set_started_at(std::time(nullptr));
  header.set_recorder("muster " MUSTER_VERSION);
}

}  // namespace

Result<server::Recorder> record_to_file(const std::optional<std::string>& path,
                                        std::optional<Offload> offload) {
  if (!path) return server::Recorder{};
  auto file = replay::create_file(*path);
  if (!file) return pass_on(file);
  // Shared only because a std::function must be copyable.
  const auto sink = std::make_shared<std::unique_ptr<replay::Sink>>(std::move(*file));
  return [sink, offload = std::move(offload)](v1::ReplayHeader header) {
    stamp(header);
    const auto take = [sink] { return std::move(*sink); };
    return std::make_unique<replay::Writer>(offload ? offload->disk.add(take, offload->on_failure) : take(),
                                            header);
  };
}

server::Recorder record_to_directory(const std::filesystem::path& directory, replay::BackgroundWriter& disk,
                                     server::Log& log) {
  return [directory, &disk, &log](v1::ReplayHeader header) {
    stamp(header);
    const std::string stem = utc_text(header.started_at(), "%Y%m%dT%H%M%SZ-") + safe_file_name(header.room());
    auto sink = disk.add([directory, stem] { return replay::create_new_file(directory, stem); },
                         [&log, room = header.room()](const Error& error) {
                           log.error("replay_stopped", {{"room", room}, {"reason", error.message}});
                         });
    return std::make_unique<replay::Writer>(std::move(sink), header);
  };
}

std::string utc_text(std::int64_t seconds, const char* format) {
  const std::time_t time = seconds;
  std::tm parts{};
  if (::gmtime_r(&time, &parts) == nullptr) return "unknown";
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace muster::cli
