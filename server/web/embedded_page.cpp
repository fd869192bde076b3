#include "server/web/embedded_page.hpp"

namespace muster::web {

std::map<std::string_view, BytesView> embedded_page() {
  return {
#include "embedded_page.inc"
  };
}

}  // namespace muster::web
