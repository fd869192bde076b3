#include "games/frontline/game.hpp"

#include <utility>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/catalog.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {
namespace {

using muster::v1::Launch;

void attach(Launch& launch, ContentKind kind, std::string_view name, const ContentText& content) {
  muster::v1::ContentFile& file = *launch.add_content();
  file.set_path(content_path(kind, name));
  file.set_data(content.text);
}

}  // namespace

Frontline::Frontline(ContentLibrary library, SharedBrains brains) {
  reload(std::move(library), std::move(brains));
}

void Frontline::reload(ContentLibrary library, SharedBrains brains) {
  Holdings holdings{std::make_shared<const ContentLibrary>(std::move(library)), std::move(brains)};
  const std::scoped_lock lock(mutex_);
  std::swap(holdings_, holdings);
}

Frontline::Holdings Frontline::holdings() const {
  const std::scoped_lock lock(mutex_);
  return holdings_;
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
  const auto complete = complete_settings(settings, held.brains.get());
  if (!complete) return pass_on(complete);
  Launch launch;
  launch.set_game(std::string(id()));
  launch.set_rules_version(rules_version());
  launch.set_tick_us(1'000'000 / sim::ticks_per_second);
  *launch.mutable_settings() = *complete;
  // The launch carries exactly the files that reading it asks for: the map, the rules, and what they extend.
  const auto find_and_attach = [&](ContentKind kind, std::string_view name) {
    auto content = held.library->find(kind, name);
    if (content) attach(launch, kind, name, *content);
    return content;
  };
  if (const auto scenario = make_scenario(*complete, find_and_attach); !scenario) return pass_on(scenario);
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
