#include "games/frontline/seats/embedded_brains.hpp"

#include <initializer_list>
#include <string>
#include <utility>

namespace muster::frontline {

ai::brain::Files embedded_brain_files(std::string_view folder) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> embedded = {
#include "embedded_brains.inc"
  };
  const std::string prefix = folder.empty() ? "" : std::string(folder) + '/';
  ai::brain::Files files;
  for (const auto& [path, bytes] : embedded) {
    if (path.starts_with(prefix)) files.emplace(path.substr(prefix.size()), bytes);
  }
  return files;
}

}  // namespace muster::frontline
