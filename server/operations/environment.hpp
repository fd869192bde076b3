#pragma once

#include <map>
#include <string>
#include <string_view>

#include <unistd.h>

namespace muster::operations {

using Environment = std::map<std::string, std::string>;

// A variable that is set to nothing counts as unset, since that is what a compose file makes of one.
inline Environment read_environment() {
  Environment variables;
  for (char** entry = ::environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals < text.size() - 1) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

// Empty if it is not set.
inline std::string value_in(const Environment& environment, const std::string& name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

}  // namespace muster::operations
