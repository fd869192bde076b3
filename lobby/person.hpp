#pragma once

#include <string>

#include "protocol/identity.hpp"

namespace muster::lobby {

// A player is a key. The name is only what others see.
struct Person {
  protocol::Fingerprint key;
  std::string name;
};

}  // namespace muster::lobby
