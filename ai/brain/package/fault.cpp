#include "ai/brain/package/fault.hpp"

#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {

std::string Fault::text() const {
  std::string text = file;
  if (line > 0) text += ':' + std::to_string(line);
  if (!key.empty()) text += ": " + key;
  text += ": " + message;
  // Names and keys come from strangers.
  return one_line(text, 1000);
}

std::string describe(const Faults& faults) {
  std::string lines;
  for (const Fault& fault : faults) lines += (lines.empty() ? "" : "\n") + fault.text();
  return lines;
}

}  // namespace muster::ai::brain
