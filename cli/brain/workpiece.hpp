#pragma once

#include <string>

#include <tl/expected.hpp>

#include "ai/brain/package/package.hpp"
#include "cli/report.hpp"

namespace muster::cli {

// The package that a `brain` verb was pointed at. All of its Lua compiles.
struct Workpiece {
  ai::brain::SharedPackage package;
  // What names it after `brain:`.
  std::string name;

  // A report that starts by saying which it is.
  Report report() const;
};

// What is on the disk under that name comes before a brain with that id. The error lists every fault.
tl::expected<Workpiece, Report> open_workpiece(const std::string& id_or_path, const std::string& data_dir);

Report report_faults(const ai::brain::Faults& faults);

}  // namespace muster::cli
