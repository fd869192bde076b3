#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ai/brain/api/knowledge.hpp"

namespace muster::ai::brain {

// What carries a brain over a restart.
struct Keepsake {
  std::string digest;  // Of the package that saved it.
  Names names;         // So that the ids of units keep their meaning.
  std::string value;   // What `save` returned, encoded, or nothing.
};

std::string write_keepsake(const Keepsake& keepsake);
std::optional<Keepsake> read_keepsake(std::string_view bytes);

}  // namespace muster::ai::brain
