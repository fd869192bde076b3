#pragma once

#include <string>
#include <vector>

namespace muster::ai::brain {

// One thing that is wrong with a package.
struct Fault {
  std::string file;  // Within the package, or the package's own path.
  int line = 0;      // From 1; 0 if the fault is the whole file's.
  std::string key;   // Such as `levels[1].id`, in the manifest.
  std::string message;

  // `file:line: key: message`, without the parts that it lacks.
  std::string text() const;
};

using Faults = std::vector<Fault>;

// A line for each.
std::string describe(const Faults& faults);

}  // namespace muster::ai::brain
