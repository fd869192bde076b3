#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "protocol/result.hpp"
#include "sim/scenario.hpp"

// The words by which a computer player is chosen.
namespace muster::frontline {

inline constexpr std::size_t max_player_bytes = 4096;
inline constexpr std::size_t max_player_options = 64;

// The player of a seat that a mission adds for one of its sides: "side", or "side:LEVEL" if the built-in
// player runs it.
inline constexpr std::string_view side_player = "side";
bool names_a_side(std::string_view player);

// "builtin" or "builtin:LEVEL", or a side.
Result<sim::Level> parse_computer(std::string_view player);

// "brain:NAME[:LEVEL][,OPTION=VALUE]...". Only the command line takes a name for a path.
struct BrainSpec {
  std::string name;
  std::string level{};
  // Their names are in lower case.
  std::map<std::string, std::string> options{};

  Result<> add_option(std::string_view option, std::string_view value);
  // Without the options.
  std::string player() const;
  std::string text() const;
};

bool names_a_brain(std::string_view player);
Result<BrainSpec> parse_brain(std::string_view player);

// Takes the text up to the next comma off the front.
std::string_view take_part(std::string_view& text);

}  // namespace muster::frontline
