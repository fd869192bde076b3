#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/web/site.hpp"

namespace muster::web {

enum class Status : unsigned {
  see_other = 303,
  not_modified = 304,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  upgrade_required = 426,
  header_too_large = 431,
  server_error = 500,
  unavailable = 503,
};

inline constexpr const char* json_type = "application/json";

// {"error": TEXT}
Response failure(Status status, std::string_view text);

// A response, with the fields of its header that not every one has.
struct Reply {
  Response response;
  std::vector<std::pair<std::string_view, std::string>> fields{};
};

}  // namespace muster::web
