#pragma once

#include <map>
#include <string_view>

#include "protocol/bytes.hpp"

namespace muster::web {

// What building web/ made, by path.
std::map<std::string_view, BytesView> embedded_page();

}  // namespace muster::web
