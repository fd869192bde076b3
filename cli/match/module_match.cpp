#include "cli/match/module_match.hpp"

#include <memory>
#include <string>
#include <utility>

#include "cli/match/seats.hpp"
#include "games/module/game.hpp"
#include "protocol/files.hpp"
#include "protocol/limits.hpp"

namespace muster::cli {

Result<v1::Launch> prepare_module_launch(const module::SharedModule& module, const MatchFlags& flags) {
  const module::ModuleGame game(module);
  auto own_settings = flags.module.settings_file
                          ? read_file(*flags.module.settings_file, protocol::max_game_settings_bytes)
                          : flags.module.settings;
  if (!own_settings) return pass_on(own_settings);
  v1::MatchSettings settings = game.usual_settings();
  settings.set_seed(flags.seed);
  settings.mutable_terms()->set_settings(std::move(*own_settings));

  const SeatFlag usual{std::string(game.stand_in().empty() ? protocol::human_player : game.stand_in())};
  for (const SeatFlag& flag : flags.seats.empty() ? std::vector{usual, usual} : flags.seats)
    *settings.add_seats() = settings_of(flag);
  return game.prepare(settings);
}

Result<LocalMatch> prepare_module_match(const MatchFlags& flags) {
  const auto module = module::Module::open(flags.module.file.value());
  if (!module) return pass_on(module);
  if ((*module)->computers().empty())
    return fail("the module of {} has no computer players to play a match", (*module)->game());
  return prepare_module_launch(*module, flags).map([&](v1::Launch launch) {
    return LocalMatch{std::make_shared<module::ModuleGame>(*module), std::move(launch), nullptr};
  });
}

}  // namespace muster::cli
