#include "tests/support/fixtures.hpp"

namespace muster::test {

std::string fixture(std::string_view name) {
  return MUSTER_FIXTURES "/" + std::string(name);
}

std::string skirmish_map() {
  return fixture("skirmish.yaml");
}

}  // namespace muster::test
