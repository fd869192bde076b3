#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/lobby/browse_options.hpp"

namespace muster::cli {

enum class CareerPage { map, hangar, market, debriefing };

struct CareerOptions : ServerFlags {
  enum class Verb { list, begin, show, hangar, accept, enlist, dismiss, leave, export_file, import_file };

  Verb verb = Verb::list;
  // The player's.
  std::string name;
  // An id or a name; for `begin`, the name to give it.
  std::string career;
  // The invitation, the player or the file that the verb takes.
  std::string object;
  std::vector<std::string> command;
  CareerPage page = CareerPage::map;
  std::string campaign;
  std::string battle_set;
  std::uint64_t seed = 0;
  bool json = false;
};

Result<Report> run(const CareerOptions& options);

}  // namespace muster::cli
