#include "games/frontline/game.hpp"

#include <functional>
#include <utility>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/campaign/campaigns.hpp"
#include "games/frontline/catalog.hpp"
#include "games/frontline/mission/launch.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {

using muster::v1::Launch;

Frontline::Frontline(ContentLibrary library, SharedBrains brains) {
  reload(std::move(library), std::move(brains));
}

void Frontline::reload(ContentLibrary library, SharedBrains brains) {
  Holdings holdings{std::make_shared<const ContentLibrary>(std::move(library)), std::move(brains)};
  holdings.campaigns = campaign::make_campaigns(holdings.library, holdings.brains);
  const std::scoped_lock lock(mutex_);
  std::swap(holdings_, holdings);
}

Frontline::Holdings Frontline::holdings() const {
  const std::scoped_lock lock(mutex_);
  return holdings_;
}

std::string_view Frontline::id() const {
  return game_id;
}

std::uint32_t Frontline::rules_version() const {
  return sim::rules_version;
}

Result<> Frontline::check_computer(std::string_view player) const {
  if (!names_a_brain(player)) return parse_computer(player).map([](sim::Level /*known*/) {});
  muster::v1::SeatSettings seat;
  seat.set_player(std::string(player));
  return complete_brain(holdings().brains.get(), seat, {});
}

Bytes Frontline::surrender() const {
  return encode_order({.units = {}, .command = sim::Resign{}});
}

muster::v1::Catalog Frontline::catalog() const {
  const Holdings held = holdings();
  muster::v1::Catalog catalog = catalog_of(*held.library);
  if (held.brains) held.brains->list_in(catalog);
  return catalog;
}

Result<Launch> Frontline::prepare(const muster::v1::MatchSettings& settings) const {
  const Holdings held = holdings();
  const ContentSource files = std::bind_front(&ContentLibrary::find, held.library.get());
  if (!settings.mission().empty()) return mission::prepare_single(files, settings, held.brains.get());
  const auto complete = complete_settings(settings, held.brains.get());
  if (!complete) return pass_on(complete);
  Launch launch = blank_launch();
  *launch.mutable_settings() = *complete;
  if (const auto scenario = make_scenario(*complete, attaching_to(launch, files)); !scenario)
    return pass_on(scenario);
  return launch;
}

Result<std::unique_ptr<protocol::Simulation>> Frontline::launch(const Launch& launch) const {
  if (launch.game() != id())
    return fail("the match is of the game '{}', not {}", printable(launch.game()), id());
  if (launch.rules_version() != rules_version()) {
    return fail(
        "the match has rules version {} and this release simulates {}; use a release with its version",
        launch.rules_version(), rules_version());
  }
  return scenario_of(launch).map([&](sim::Scenario scenario) {
    return make_simulation(std::move(scenario), launch.settings(), holdings().brains);
  });
}

std::unique_ptr<protocol::View> Frontline::make_view() const {
  return records::make_view(holdings().brains);
}

}  // namespace muster::frontline
