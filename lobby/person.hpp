#pragma once

#include <cstddef>
#include <string>

#include "protocol/identity.hpp"

namespace muster::lobby {

// A player is a key. The name is only what others see.
struct Person {
  protocol::Fingerprint key;
  std::string name;
};

// For one who gives no name.
inline std::string default_name(const protocol::Fingerprint& key) {
  constexpr std::size_t key_digits = 8;
  return "player-" + key.hex().substr(0, key_digits);
}

}  // namespace muster::lobby
