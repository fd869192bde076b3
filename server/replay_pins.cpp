#include "server/replay_pins.hpp"

#include <system_error>
#include <vector>

#include "protocol/files.hpp"
#include "protocol/text.hpp"
#include "replay/chunk.hpp"

namespace muster::server {

Result<std::filesystem::path> find_replay(const std::filesystem::path& directory, std::string_view name) {
  const std::filesystem::path file_name = std::filesystem::path(name).filename();
  const std::string id_suffix = "-" + lower_case(name.substr(0, 8));
  const bool may_be_id = name.size() == 8 || name.size() == 32;
  std::vector<std::filesystem::path> found;
  std::error_code absent;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(directory, absent)) {
    if (path.extension() != replay::replay_container.extension) continue;
    if (path.filename() == file_name || path.stem() == file_name) return path;
    if (may_be_id && path.stem().string().ends_with(id_suffix)) found.push_back(path);
  }
  if (found.empty())
    return fail("the server has no replay '{}'; give a file's name or a match's id", printable(name, 200));
  if (found.size() > 1) return fail("{} replays fit '{}'; give a file's name", found.size(), printable(name));
  return found.front();
}

Result<> set_pinned(const std::filesystem::path& replay, bool pinned) {
  const auto pin = std::filesystem::path(replay).replace_extension(pin_extension);
  if (pinned) return write_private_file(pin, "", IfExists::keep);
  std::error_code error;
  if (std::filesystem::remove(pin, error)) return {};
  if (error) return fail("cannot remove {}: {}", pin.string(), error.message());
  return fail("{} is not pinned", replay.filename().string());
}

std::set<std::filesystem::path> pinned_replays(const std::filesystem::path& directory) {
  std::set<std::filesystem::path> names;
  std::error_code absent;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(directory, absent)) {
    if (path.extension() == pin_extension)
      names.insert(path.filename().replace_extension(replay::replay_container.extension));
  }
  return names;
}

}  // namespace muster::server
