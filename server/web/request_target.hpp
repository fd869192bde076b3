#pragma once

#include <string_view>

#include "protocol/result.hpp"
#include "server/web/site.hpp"

namespace muster::web {

// Such as "/api/rooms?x=1". It refuses, rather than tidies, a path that is not plainly one file's or route's.
Result<Request> parse_target(std::string_view target);

// The text before the first separator, which is taken off `rest` with it. All of it if there is none.
std::string_view take_until(std::string_view& rest, char separator);

}  // namespace muster::web
