#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "replay/background_writer.hpp"
#include "server/log.hpp"
#include "server/match.hpp"

namespace muster::cli {

// For --record: one match, to one file, which is opened now so that a bad path fails at once. Without a
// path, the recorder is empty. With a disk, the writing is left to it.
struct Offload {
  replay::BackgroundWriter& disk;
  replay::BackgroundWriter::OnFailure on_failure;
};
Result<server::Recorder> record_to_file(const std::optional<std::string>& path,
                                        std::optional<Offload> offload = {});

// For a server: every match, to a new file named after its start and its room.
server::Recorder record_to_directory(const std::filesystem::path& directory, replay::BackgroundWriter& disk,
                                     server::Log& log);

// Seconds since 1970 in strftime's format, in UTC.
std::string utc_text(std::int64_t seconds, const char* format);

}  // namespace muster::cli
