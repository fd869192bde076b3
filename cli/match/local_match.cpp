#include "cli/match/local_match.hpp"

#include <utility>

#include "cli/content/lookup.hpp"
#include "cli/match/local_brains.hpp"
#include "cli/match/seats.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

using frontline::ContentKind;

Result<> add_seats(const MatchFlags& flags, LocalBrains& brains, v1::MatchSettings& settings,
                   LocalMatch& local) {
  for (const SeatFlag& flag : flags.seats) {
    const auto player = brains.admit(flag.player);
    if (!player) return pass_on(player);
    const auto peer = brains.admit_if_given(flag.peer);
    if (!peer) return pass_on(peer);
    local.peers.push_back(*peer);
    v1::SeatSettings& seat = *settings.add_seats() = settings_of(flag);
    seat.set_player(*player);
  }
  return {};
}

}  // namespace

Result<LocalMatch> prepare_local_match(const MatchFlags& flags, const std::optional<std::string>& shadow) {
  frontline::ContentLibrary library;
  const auto map = name_in(library, ContentKind::map, flags.map);
  if (!map) return pass_on(map);
  const auto rules = name_in(library, ContentKind::rules, flags.rules);
  if (!rules) return pass_on(rules);
  const auto mission = name_in(library, ContentKind::mission, flags.mission);
  if (!mission) return pass_on(mission);

  v1::MatchSettings settings;
  settings.set_mission(*mission);
  for (const auto& [name, value] : flags.options) {
    v1::Option& option = *settings.add_options();
    option.set_name(printable(name));
    option.set_value(printable(value));
  }
  settings.set_map(*map);
  settings.set_rules(*rules);
  settings.set_seed(flags.seed);
  settings.set_enforce_fog(flags.enforce_fog);
  settings.set_watcher_delay_s(flags.watcher_delay_s);
  LocalBrains brains(flags.data_dir);
  LocalMatch local{
      std::make_shared<frontline::Frontline>(std::move(library), brains.library()), {}, brains.library()};
  if (const auto seated = add_seats(flags, brains, settings, local); !seated) return pass_on(seated);
  if (shadow) {
    const auto admitted = brains.admit(as_brain(*shadow));
    if (!admitted) return pass_on(admitted);
    local.shadow = *admitted;
  }
  auto launch = local.game->prepare(settings);
  if (!launch) return pass_on(launch);
  local.launch = std::move(*launch);
  return local;
}

}  // namespace muster::cli
