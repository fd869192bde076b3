#include "ai/brain/package/fault.hpp"

#include <algorithm>

namespace muster::ai::brain {

std::string Fault::text() const {
  std::string text = file;
  if (line > 0) text += ':' + std::to_string(line);
  if (!key.empty()) text += ": " + key;
  text += ": " + message;
  // Names come from strangers, and this goes to terminals and logs.
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return text;
}

std::string describe(const Faults& faults) {
  std::string lines;
  for (const Fault& fault : faults) lines += (lines.empty() ? "" : "\n") + fault.text();
  return lines;
}

}  // namespace muster::ai::brain
