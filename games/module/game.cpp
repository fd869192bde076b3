#include "games/module/game.hpp"

#include <string>

#include "games/module/simulation.hpp"
#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/lobby.pb.h"
#include "protocol/v1/match.pb.h"

namespace muster::module {

v1::MatchSettings ModuleGame::usual_settings() const {
  v1::MatchSettings settings;
  settings.set_game(std::string(id()));
  v1::GameTerms& terms = *settings.mutable_terms();
  terms.set_rules_version(rules_version());
  terms.set_tick_us(module_->calls().tick_us);
  terms.set_content_hash(Bytes(module_->content_hash()));
  terms.set_input_every_tick(module_->input_every_tick());
  terms.set_snapshots(true);
  return settings;
}

Result<> ModuleGame::check_launch(const v1::Launch& launch) const {
  const v1::GameTerms& terms = launch.settings().terms();
  if (launch.game() != id())
    return fail("the match is of the game '{}', and the module of '{}'", printable(launch.game(), 80), id());
  if (launch.rules_version() != rules_version()) {
    return fail("the match is of version {} of {}, and the module of version {}", launch.rules_version(),
                id(), rules_version());
  }
  if (!module_->content_hash().empty() && terms.content_hash() != module_->content_hash()) {
    return fail("the match's content hash is '{}', and the module's '{}'; use the same files of {}",
                printable(to_hex(terms.content_hash()), 128), to_hex(module_->content_hash()), id());
  }
  if (terms.input_every_tick() != module_->input_every_tick()) {
    return fail("the module of {} has input_every_tick {}, and the match must too", id(),
                module_->input_every_tick() ? "on" : "off");
  }
  // It may come from a file, and a module is promised the limits that a room has.
  if (const auto sound = protocol::launch_from_terms(launch.settings()); !sound) return pass_on(sound);
  return {};
}

std::string_view ModuleGame::stand_in() const {
  return module_->computers().empty() ? "" : module_->computers().front();
}

v1::Catalog ModuleGame::catalog() const {
  v1::Catalog catalog;
  for (const char* const name : module_->computers()) catalog.add_computers()->set_player(name);
  return catalog;
}

Result<v1::Launch> ModuleGame::prepare(const v1::MatchSettings& settings) const {
  auto prepared = protocol::launch_from_terms(settings);
  if (!prepared) return prepared;
  if (!settings.terms().snapshots())
    return fail("this server simulates {}, so its clients must be able to load a saved state", id());
  prepared->mutable_settings()->mutable_terms()->set_relayed(false);
  for (v1::SeatSettings& seat : *prepared->mutable_settings()->mutable_seats()) {
    const bool computer = seat.player() != protocol::human_player;
    if (const auto known = computer ? check_computer(seat.player()) : Result<>(); !known)
      return pass_on(known);
    seat.set_full_awareness(computer);
  }
  // Only the module can judge its settings and the seats' data.
  if (const auto tried = launch(*prepared); !tried) return pass_on(tried);
  return prepared;
}

Result<std::unique_ptr<protocol::Simulation>> ModuleGame::launch(const v1::Launch& launch) const {
  return check_launch(launch).and_then([&] { return make_simulation(module_, launch); });
}

}  // namespace muster::module
