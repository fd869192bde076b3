#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "games/frontline/content/files.hpp"
#include "protocol/result.hpp"

namespace muster::v1 {
class Launch;
class MatchSettings;
}  // namespace muster::v1

namespace muster::frontline {
class BrainSource;
struct Ruleset;
namespace v1 {
class Sortie;
}
}  // namespace muster::frontline

// From a mission's name to a launch.
namespace muster::frontline::mission {

inline constexpr std::uint32_t max_players = sim::max_mission_players;
inline constexpr std::size_t max_roster = 8;
inline constexpr std::size_t max_description_bytes = 200;
inline constexpr std::uint32_t node_outside_campaigns = 99;
// Those before it are the compiler's.
inline constexpr std::uint32_t first_free_counter = 7;

inline constexpr std::array<std::string_view, 6> kind_names{"strike", "assault", "defence",
                                                            "escort", "recon",   "raid"};

// What a mission's source says of itself, whatever the counters and the seed.
struct Facts {
  std::string title{};
  std::string description{};
  std::string kind{};
  std::string rules{};
  // The most that can play it.
  std::uint32_t players = 0;
  // The author's names.
  std::map<std::string, std::uint32_t> counters{};
  // By conditions, and by actions.
  std::set<std::uint32_t> counters_read{};
  std::set<std::uint32_t> counters_written{};
};

// Spares whoever reads many missions of one source from reading their rules each time.
using KnownRulesets = std::map<std::string, std::shared_ptr<const Ruleset>>;

// Fails with a line for each fault in the source.
Result<Facts> facts_of(const ContentSource& source, std::string_view name, KnownRulesets* known = nullptr);

// The launch of `settings.mission` on its own: the settings' options and the seats' loadouts apply.
Result<muster::v1::Launch> prepare_single(const ContentSource& source,
                                          const muster::v1::MatchSettings& settings,
                                          const BrainSource* brains = nullptr);

// The same within a campaign. The sortie takes the place of the options and the loadouts, which are dropped,
// and may have no cheats. Its `format` is set here.
Result<muster::v1::Launch> prepare_sortie(const ContentSource& source,
                                          const muster::v1::MatchSettings& settings, const v1::Sortie& sortie,
                                          const BrainSource* brains = nullptr);

struct Compiled;
struct Source;
// From the files that a mission's launch carries, none of which these trust.
Result<Source> source_of(const muster::v1::Launch& launch);
Result<Compiled> compile_launch(const Source& source, const muster::v1::Launch& launch);

}  // namespace muster::frontline::mission
