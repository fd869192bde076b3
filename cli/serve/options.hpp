#pragma once

#include <string>

#include "cli/report.hpp"
#include "cli/serve/settings.hpp"

namespace muster::cli {

struct ServeOptions {
  std::string program;  // As it was called, for the hints that it prints.
  hosting::Sources sources;
  bool check = false;
  bool print_config = false;
};

Result<Report> run(const ServeOptions& options);

}  // namespace muster::cli
