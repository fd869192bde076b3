#pragma once

#include <string>

namespace muster::cli {

// Only for somebody at a terminal with a display. It does not wait, and says nothing if no browser opens.
void open_in_browser(std::string url);

}  // namespace muster::cli
