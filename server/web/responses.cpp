#include "server/web/responses.hpp"

#include "server/web/match_json.hpp"

namespace muster::web {

Response failure(Status status, std::string_view text) {
  return {static_cast<unsigned>(status), json_type, json_text({{"error", text}})};
}

}  // namespace muster::web
