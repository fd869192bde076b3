#include "games/frontline/player_spec.hpp"

#include <algorithm>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::string_view brain_prefix = "brain:";

}  // namespace

bool names_a_side(std::string_view player) {
  return lower_case(player.substr(0, player.find(':'))) == side_player;
}

Result<sim::Level> parse_computer(std::string_view player) {
  std::string name = lower_case(player);
  if (names_a_side(name)) name.replace(0, side_player.size(), "builtin");
  if (name == "builtin:easy") return sim::Level::easy;
  if (name == "builtin:medium" || name == "builtin") return sim::Level::medium;
  if (name == "builtin:hard") return sim::Level::hard;
  return fail(
      "'{}' is not a computer player; choose from: builtin, builtin:easy, builtin:medium, builtin:hard, "
      "brain:ID[:LEVEL]",
      printable(player, protocol::max_name_bytes));
}

Result<> BrainSpec::add_option(std::string_view option, std::string_view value) {
  if (options.size() == max_player_options) return fail("a seat has at most {} options", max_player_options);
  if (!options.emplace(lower_case(option), value).second)
    return fail("the option '{}' is given twice", printable(option, protocol::max_name_bytes));
  return {};
}

std::string BrainSpec::player() const {
  return fmt::format("{}{}{}{}", brain_prefix, name, level.empty() ? "" : ":", level);
}

std::string BrainSpec::text() const {
  std::string text = player();
  for (const auto& [option, value] : options) text += fmt::format(",{}={}", option, value);
  return text;
}

bool names_a_brain(std::string_view player) {
  return lower_case(player.substr(0, brain_prefix.size())) == brain_prefix;
}

Result<BrainSpec> parse_brain(std::string_view player) {
  if (player.size() > max_player_bytes)
    return fail("a player is named in at most {} bytes", max_player_bytes);
  std::string_view name = take_part(player);
  if (names_a_brain(name)) name.remove_prefix(brain_prefix.size());
  BrainSpec spec;
  // A colon in a folder's name begins no level.
  if (const std::size_t last = name.find_last_of(":/"); last != std::string_view::npos && name[last] == ':') {
    spec.level = lower_case(name.substr(last + 1));
    name = name.substr(0, last);
  }
  if (name.empty()) return fail("'brain:' needs the brain's name, as in brain:classic");
  spec.name = name;
  while (!player.empty()) {
    const std::string_view option = take_part(player);
    const std::size_t equals = option.find('=');
    if (equals == 0 || equals == std::string_view::npos)
      return fail("'{}' is not OPTION=VALUE", printable(option, protocol::max_name_bytes));
    const auto added = spec.add_option(trim(option.substr(0, equals)), trim(option.substr(equals + 1)));
    if (!added) return pass_on(added);
  }
  return spec;
}

std::string_view take_part(std::string_view& text) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const std::string_view part = trim(text.substr(0, comma));
  text.remove_prefix(std::min(comma + 1, text.size()));
  return part;
}

}  // namespace muster::frontline
