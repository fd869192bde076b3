#include "ai/brain/api/keepsake.hpp"

#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>

// A line of words: the format, its version, the digest, the last name, the number of names, and each as a
// handle and a name. The script's value follows.
namespace muster::ai::brain {
namespace {

constexpr std::string_view keepsake_format = "muster-brain";
constexpr int keepsake_version = 1;

}  // namespace

std::string write_keepsake(const Keepsake& keepsake) {
  std::string bytes = fmt::format("{} {} {} {} {}", keepsake_format, keepsake_version, keepsake.digest,
                                  keepsake.names.last, keepsake.names.by_handle.size());
  for (const auto& [handle, name] : keepsake.names.by_handle)
    fmt::format_to(std::back_inserter(bytes), " {} {}", handle, name);
  return bytes + '\n' + keepsake.value;
}

std::optional<Keepsake> read_keepsake(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  std::istringstream words{std::string(bytes.substr(0, end))};
  Keepsake keepsake;
  std::string format;
  int version = 0;
  std::size_t count = 0;
  words >> format >> version >> keepsake.digest >> keepsake.names.last >> count;
  if (!words || format != keepsake_format || version != keepsake_version) return std::nullopt;
  for (std::set<std::uint32_t> taken; count > 0; --count) {
    std::uint32_t handle = 0;
    std::uint32_t name = 0;
    if (!(words >> handle >> name) || name > keepsake.names.last || !taken.insert(name).second)
      return std::nullopt;
    keepsake.names.by_handle[handle] = name;
  }
  keepsake.value = bytes.substr(end + 1);
  return keepsake;
}

}  // namespace muster::ai::brain
