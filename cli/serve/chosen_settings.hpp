#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/serve/config.hpp"
#include "cli/serve/config_file.hpp"
#include "server/operations/environment.hpp"

namespace muster::cli::hosting {

// Each setting from the first that has it of the flags, the environment, the file and the defaults.
struct ChosenSettings {
  // A value at fault is passed over, and reported even if another overrides it.
  static ChosenSettings from(const Sources& sources, const operations::Environment& environment,
                             Faults& faults);

  // Takes over what a running server cannot change, and returns the keys for which that made a difference.
  Words keep_fixed(const ChosenSettings& running);
  Words keys_that_differ_from(const ChosenSettings& other) const;

  Config config;
  // For every key.
  std::map<std::string, Written> values;
  // For each of the config's rooms.
  std::vector<Place> room_places;
  // Empty if there is none.
  std::string file;
  // Variables that look like slips of the finger. They are no faults, since others may use the prefix too.
  Words doubts;
};

}  // namespace muster::cli::hosting
