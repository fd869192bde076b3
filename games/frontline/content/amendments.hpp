#pragma once

#include <cstdint>
#include <string_view>

#include "games/frontline/content/rules_parts.hpp"

namespace muster::frontline {

inline constexpr Bounds any_odds{1, 1000};

// Each member replaces a figure if the section gives it.
struct Amendments {
  Section section;

  void length(std::string_view key, sim::Length& figure) const {
    if (section.has(key)) figure = section.decimal(key, any_reach).length();
  }
  void time(std::string_view key, sim::Tick& figure) const {
    if (section.has(key)) figure = section.decimal(key, any_interval).ticks();
  }
  void number(std::string_view key, Bounds bounds, std::int32_t& figure) const {
    figure = section.integer(key, bounds, figure);
  }
  void odds(std::string_view key, sim::Odds& figure) const {
    if (!section.has(key)) return;
    const Section odds = section.child(key, {"times", "in"});
    figure = {odds.integer("times", {0, any_odds.most}), odds.integer("in", any_odds)};
    if (odds.sound("in") && figure.times > figure.in) odds.fault("times", "must be no more than 'in'");
  }
  void spell(std::string_view key, sim::Spell& figure) const {
    if (!section.has(key)) return;
    const Section spell = section.child(key, {"from", "to"});
    figure = {spell.decimal("from", any_interval).ticks(), spell.decimal("to", any_interval).ticks()};
    if (spell.sound("to") && figure.most < figure.least) spell.fault("to", "must be no less than 'from'");
  }
  void roll(std::string_view key, std::int32_t most, sim::Roll& figure) const {
    if (!section.has(key)) return;
    const Section roll = section.child(key, {"from", "to"});
    figure = {roll.integer("from", {1, most}), roll.integer("to", {1, most})};
    if (roll.sound("to") && figure.most < figure.least) roll.fault("to", "must be no less than 'from'");
  }
};

}  // namespace muster::frontline
