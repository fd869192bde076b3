#include "games/frontline/campaign/campaigns.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <type_traits>
#include <utility>

#include "games/frontline/campaign/career.hpp"
#include "games/frontline/campaign/details.hpp"
#include "games/frontline/campaign/hangar.hpp"
#include "games/frontline/campaign/homecoming.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/launch.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/career.pb.h"
#include "protocol/v1/lobby.pb.h"
#include "protocol/v1/match.pb.h"
#include "protocol/wire.hpp"
#include "sim/math/random.hpp"
#include "sim/mission/mission.hpp"

namespace muster::frontline::campaign {
namespace {

using muster::v1::CareerProgress;
using protocol::Place;

constexpr std::string_view usual_campaign = "thaw";

// Reads each file once. Only successes are kept, so it grows no larger than the library.
template <class Value>
class ReadOnce {
 public:
  template <class Read>
  Result<std::shared_ptr<const Value>> get(const std::string& name, const Read& read) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = values_.find(name); known != values_.end()) return known->second;
    auto value = read();
    if (!value) return pass_on(value);
    return values_[name] = std::make_shared<const Value>(std::move(*value));
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Value>> values_;
};

Result<Edition> read_edition(const ContentLibrary& library, std::string_view name) {
  auto file = library.find(ContentKind::campaign, name);
  if (!file) return pass_on(file);
  return read_campaign(*file).map(
      [&](Campaign read) { return Edition{std::move(file->text), std::move(read)}; });
}

// Crews without a seat are wingmates.
Result<v1::Sortie> sortie_of(const Career& career, std::span<const Place> places) {
  v1::Sortie sortie;
  *sortie.mutable_counters() = career.state().counters();
  sortie.set_node(career.node()->number);
  sortie.set_step(career.state().step());
  sortie.set_difficulty(career.node()->difficulty);
  sortie.set_terrain(career.node()->terrain);
  for (const v1::Hangar::Crew& crew : career.state().hangar().crews()) {
    v1::RosterMember& member = *sortie.add_roster();
    member.set_name(crew.name());
    *member.mutable_loadout() = crew.loadout();
    member.set_damage(whole - crew.condition());
    member.set_wounds(whole - crew.health());
  }
  if (places.empty()) return fail("a mission needs at least one player");
  for (std::uint32_t seat = 0; seat < places.size(); ++seat) {
    const auto place = static_cast<std::uint32_t>(places[seat]);
    if (std::cmp_greater_equal(place, sortie.roster_size()))
      return fail("the career has places for {} players only", sortie.roster_size());
    v1::RosterMember& member = *sortie.mutable_roster(static_cast<int>(place));
    if (member.has_seat()) return fail("two seats are for {}'s place", member.name());
    member.set_seat(seat);
  }
  return sortie;
}

class FrontlineCampaigns final : public protocol::Campaigns {
 public:
  FrontlineCampaigns(std::shared_ptr<const ContentLibrary> library, std::shared_ptr<const BrainSource> brains)
      : library_(std::move(library)),
        source_(std::bind_front(&ContentLibrary::find, library_.get())),
        brains_(std::move(brains)) {}

  Result<Bytes> begin(const muster::v1::NewCareer& wish) const override {
    const std::string name = lower_case(wish.campaign().empty() ? usual_campaign : wish.campaign());
    const auto found = edition(name);
    if (!found) return pass_on(found);
    const Campaign& campaign = (*found)->campaign;
    const auto chosen = battle_set_of(campaign, wish.battle_set());
    if (!chosen) return pass_on(chosen);
    const BattleSet* set = *chosen;
    auto hangar = first_hangar(campaign);
    if (!hangar) return fail("the campaign '{}' cannot be played: {}", name, hangar.error().message);
    hangar->set_technology(set->nodes.front().technology);

    v1::CareerState state;
    state.set_format(career_format);
    state.set_campaign(name);
    state.set_campaign_file((*found)->text);
    state.set_battle_set(set->name);
    state.set_seed(wish.seed());
    state.set_node(set->nodes.front().name);
    state.mutable_counters()->Resize(sim::counter_count, 0);
    *state.mutable_hangar() = std::move(*hangar);
    return Career::resume(std::move(state), *found).and_then(&Career::encode);
  }

  Result<CareerProgress> progress(BytesView bytes) const override {
    const auto career = open(bytes);
    if (!career) return pass_on(career);
    CareerProgress progress;
    progress.set_campaign(career->state().campaign());
    progress.set_campaign_title(career->campaign().title);
    progress.set_missions_played(career->state().missions_played());
    progress.set_places(static_cast<std::uint32_t>(career->state().hangar().crews_size()));
    if (const Ending* ending = career->ending()) {
      progress.set_fate(ending->victory ? CareerProgress::FATE_VICTORY : CareerProgress::FATE_DEFEAT);
    } else {
      progress.set_next_mission(next_of(*career).title);
    }
    return progress;
  }

  Result<Bytes> details(BytesView bytes) const override {
    auto career = open(bytes);
    if (!career) return pass_on(career);
    const auto market = equip(*career);
    v1::CareerDetails details = details_of(*career);
    if (market) add_market(details, *market);
    if (career->node() != nullptr) {
      const NextMission next = next_of(*career);
      details.set_mission_title(next.title);
      details.set_threshold(next.threshold);
      details.set_trouble(printable(market ? next.trouble : market.error().message));
    }
    return encode_details(std::move(details));
  }

  Result<Bytes> change(BytesView bytes, Place place, BytesView encoded) const override {
    v1::HangarCommand command;
    if (!protocol::parse_into(command, encoded)) return fail("that is not a hangar command");
    return carry_on(bytes, [&](Career& career, const Market& market) -> Result<Bytes> {
      auto changed = obey(career.hangar(), market, place, command);
      if (!changed) return pass_on(changed);
      career.hangar() = std::move(*changed);
      return career.encode();
    });
  }

  Result<muster::v1::Launch> prepare(BytesView bytes, const muster::v1::MatchSettings& asked,
                                     std::span<const Place> places) const override {
    return carry_on(bytes, [&](const Career& career, const Market& /*market*/) -> Result<muster::v1::Launch> {
      const auto sortie = sortie_of(career, places);
      if (!sortie) return pass_on(sortie);
      if (const NextMission next = next_of(career); !next.trouble.empty()) return fail("{}", next.trouble);
      muster::v1::MatchSettings settings = asked;
      settings.set_mission(career.next_mission());
      settings.set_rules(career.campaign().rules);
      // So a mission that was broken off is the same when it is tried again.
      settings.set_seed(sim::Random::stream(career.state().seed(), career.state().missions_played()).state);
      return mission::prepare_sortie(source_, settings, *sortie, brains_.get());
    });
  }

  Result<Bytes> conclude(BytesView bytes, const muster::v1::Ending& ending) const override {
    v1::MissionResult result;
    if (!protocol::parse_into(result, ending.standing().outcome()))
      return fail("that is not a mission's result");
    if (result.outcome() == v1::MissionResult::OUTCOME_UNDECIDED) return Bytes(bytes);
    return carry_on(bytes, [&](Career& career, const Market& market) -> Result<Bytes> {
      if (const auto sound = check_result(result, career.hangar()); !sound) return pass_on(sound);
      const auto issued = market.issue(career.campaign().recruits.loadout);
      if (!issued) return fail("the campaign's recruits cannot be equipped: {}", issued.error().message);
      const Recruits recruits{career.campaign().recruits.names, *issued};
      const NextMission fought = next_of(career);
      v1::Debriefing& debriefing = career.advance(result, fought.title, fought.threshold);
      const std::uint32_t technology = career.node() == nullptr ? 0 : career.node()->technology;
      come_home({result, market, recruits, technology}, career.hangar(), debriefing);
      return career.encode();
    });
  }

 private:
  // If the server has lost the mission, there is trouble, and stand-ins for the rest.
  struct NextMission {
    std::string title{};
    std::uint32_t threshold = 0;
    std::string trouble{};
  };

  Result<std::shared_ptr<const Edition>> edition(const std::string& name) const {
    return editions_.get(name, [&] { return read_edition(*library_, name); });
  }

  // It lasts as long as this and the campaign do.
  Result<Market> market_of(const Campaign& campaign) const {
    const auto equipment =
        equipment_.get(campaign.rules, [&] { return mission::read_equipment(source_, campaign.rules); });
    if (!equipment) {
      return fail("the campaign needs the ruleset '{}', which this server cannot read: {}", campaign.rules,
                  equipment.error().message);
    }
    return Market{**equipment, campaign.terms};
  }

  NextMission next_of(const Career& career) const {
    const std::string name = career.next_mission();
    const auto facts = facts_.get(name, [&] { return mission::facts_of(source_, name); });
    if (facts) return {(*facts)->title, career.campaign().threshold_for((*facts)->kind)};
    return {name, career.campaign().usual_threshold,
            fmt::format("the career needs the mission '{}', which this server cannot read: {}", name,
                        facts.error().message)};
  }

  Result<v1::Hangar> first_hangar(const Campaign& campaign) const {
    for (const std::string& name : missions_of(campaign)) {
      if (const auto file = source_(ContentKind::mission, name); !file) return pass_on(file);
    }
    const auto market = market_of(campaign);
    if (!market) return pass_on(market);
    if (const auto issued = market->issue(campaign.recruits.loadout); !issued) return pass_on(issued);
    v1::Hangar hangar = campaign.hangar;
    for (v1::Hangar::Crew& crew : *hangar.mutable_crews()) {
      auto issued = market->issue(crew.loadout());
      if (!issued) return pass_on(issued);
      *crew.mutable_loadout() = std::move(*issued);
    }
    return hangar;
  }

  Result<Career> open(BytesView bytes) const {
    return decode_career(bytes).and_then([&](v1::CareerState state) {
      auto current = edition(state.campaign()).value_or(nullptr);
      return Career::resume(std::move(state), std::move(current));
    });
  }

  // Brings the machines into line with the ruleset as it is now.
  Result<Market> equip(Career& career) const {
    auto market = market_of(career.campaign());
    if (!market) return market;
    const auto adapted = adapt_to_rules(career.hangar(), *market, career.campaign().recruits.loadout);
    if (!adapted) return pass_on(adapted);
    return market;
  }

  // For what can be done only while the career lasts.
  template <class Act>
  std::invoke_result_t<Act, Career&, const Market&> carry_on(BytesView bytes, const Act& act) const {
    auto career = open(bytes);
    if (!career) return pass_on(career);
    if (const Ending* ending = career->ending())
      return fail("the career has ended in {}; begin another", ending->victory ? "victory" : "defeat");
    const auto market = equip(*career);
    if (!market) return pass_on(market);
    return act(*career, *market);
  }

  std::shared_ptr<const ContentLibrary> library_;
  ContentSource source_;
  std::shared_ptr<const BrainSource> brains_;
  ReadOnce<Edition> editions_;
  ReadOnce<v1::Equipment> equipment_;
  ReadOnce<mission::Facts> facts_;
};

}  // namespace

std::shared_ptr<const protocol::Campaigns> make_campaigns(std::shared_ptr<const ContentLibrary> library,
                                                          std::shared_ptr<const BrainSource> brains) {
  return std::make_shared<const FrontlineCampaigns>(std::move(library), std::move(brains));
}

std::map<std::string, Error> list_campaigns(const ContentLibrary& library, muster::v1::Catalog& catalog) {
  std::map<std::string, Error> unreadable;
  for (const std::string& name : library.names(ContentKind::campaign)) {
    const auto edition = read_edition(library, name);
    if (!edition) {
      unreadable.emplace(name, edition.error());
      continue;
    }
    muster::v1::Catalog::Campaign& entry = *catalog.add_campaigns();
    entry.set_name(name);
    entry.set_title(edition->campaign.title);
    entry.set_description(edition->campaign.description);
    entry.set_players(static_cast<std::uint32_t>(edition->campaign.hangar.crews_size()));
    for (const BattleSet& set : edition->campaign.battle_sets) entry.add_battle_sets(set.name);
  }
  return unreadable;
}

}  // namespace muster::frontline::campaign
