#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ai/brain/api/errands.hpp"
#include "ai/brain/api/knowledge.hpp"

namespace muster::ai::brain {

// Those that tell of a change between two pictures, in the order in which a turn calls them.
enum class Hook : std::uint8_t {
  created,
  finished,
  given,
  seen,
  damaged,
  loaded,
  unloaded,
  path_failed,
  command_done,
  idle,
  destroyed,
  lost,
  radar_lost,
  radar_contact,
  alliance_changed,
  player_defeated,
};

inline constexpr std::array hook_names{
    "onUnitCreated", "onUnitFinished", "onUnitGiven",       "onUnitSeen",
    "onUnitDamaged", "onUnitLoaded",   "onUnitUnloaded",    "onPathFailed",
    "onCommandDone", "onUnitIdle",     "onUnitDestroyed",   "onUnitLost",
    "onRadarLost",   "onRadarContact", "onAllianceChanged", "onPlayerDefeated"};

inline constexpr std::array other_hook_names{"fits", "start", "save", "report", "onTick", "onChat"};

// Those members that the hook has no use for are empty.
struct News {
  Hook hook{};
  sim::UnitHandle unit{};
  sim::UnitHandle other{};  // The builder, attacker, killer or carrier.
  std::int32_t damage = 0;
  std::string_view order{};
  bool yes = false;  // The order was done, or the player is now an ally.
  sim::SeatId player{};
  sim::SeatId receiver{};
};

// The units of the earlier picture that are now known to be dead, in order of slot.
std::vector<sim::UnitHandle> the_dead(const Knowledge& knowledge, std::span<const Incident> incidents);

std::vector<News> gather_news(const Knowledge& knowledge, const sim::Rules& rules,
                              std::span<const Incident> incidents, const Errands& errands);

}  // namespace muster::ai::brain
