#include "games/frontline/brains/classic.hpp"

#include <string>

#include "games/frontline/seats/embedded_brains.hpp"

namespace muster::frontline {

bool is_classic(const ai::brain::Package& package) {
  static const std::string digest = [] {
    const auto classic = ai::brain::Package::from_files(embedded_brain_files("classic"));
    return classic ? (*classic)->digest() : std::string();
  }();
  return package.digest() == digest;
}

}  // namespace muster::frontline
