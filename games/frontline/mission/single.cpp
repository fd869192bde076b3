#include "games/frontline/mission/single.hpp"

#include <algorithm>
#include <map>

#include "games/frontline/mission/equipment.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline::mission {
namespace {

using muster::v1::MatchSettings;

constexpr std::string_view counter_prefix = "counter.";
constexpr int max_mission_options = 128;

struct RoomOption {
  std::string name;
  std::string title;
  // The first is the default, which leaves the sortie as it is.
  Names choices;
  void (*apply)(v1::Sortie& sortie, const std::string& choice);
};

Names headed_by(std::string first, std::span<const std::string_view> rest) {
  Names names = as_names(rest);
  std::erase(names, first);
  names.insert(names.begin(), std::move(first));
  return names;
}

std::vector<RoomOption> room_options() {
  using Word = const std::string&;
  return {
      {"difficulty", "Difficulty", headed_by("normal", sim::difficulty_names),
       [](v1::Sortie& sortie, Word word) { sortie.set_difficulty(word); }},
      {"terrain", "Terrain", headed_by("random", sim::climate_names),
       [](v1::Sortie& sortie, Word word) { sortie.set_terrain(word); }},
      {"time", "Time of day", headed_by("mission", sim::time_of_day_names),
       [](v1::Sortie& sortie, Word word) { sortie.set_time_of_day(word); }},
      {"ammunition",
       "Ammunition",
       {"limited", "endless"},
       [](v1::Sortie& sortie, Word /*endless*/) { sortie.set_endless_ammunition(true); }},
      {"power",
       "Power",
       {"limited", "endless"},
       [](v1::Sortie& sortie, Word /*endless*/) { sortie.set_endless_power(true); }},
      {"invulnerable",
       "Invulnerable",
       {"no", "yes"},
       [](v1::Sortie& sortie, Word /*yes*/) { sortie.set_invulnerable(true); }},
  };
}

Result<std::uint32_t> settable_counter(const Source& source, const std::string& name) {
  if (const auto named = source.facts.counters.find(name); named != source.facts.counters.end())
    return named->second;
  const auto number = parse_number<std::uint32_t>(name);
  if (!number) {
    Names known{"node", "step"};
    for (const auto& [other, its_number] : source.facts.counters) known.push_back(other);
    return fail("the mission has no counter '{}' to set; {}", name, suggestion(name, known));
  }
  if (*number < first_free_counter || *number >= sim::counter_count)
    return fail("counters {} to {} can be set, and not {}", first_free_counter, sim::counter_count - 1,
                *number);
  return *number;
}

Result<> apply_counter(const Source& source, const std::string& name, const std::string& text,
                       v1::Sortie& sortie) {
  const bool is_place = name == "node" || name == "step";
  const std::int64_t least = is_place ? 0 : any_counter_value.least;
  const auto value = parse_counter_value(text);
  if (!value || *value < least)
    return fail("counter {} takes a whole number from {} to {}, not '{}'", name, least,
                any_counter_value.most, text);
  if (name == "node") sortie.set_node(static_cast<std::uint32_t>(*value));
  if (name == "step") sortie.set_step(static_cast<std::uint32_t>(*value));
  if (is_place) return {};
  return settable_counter(source, name).map([&](std::uint32_t number) {
    sortie.mutable_counters()->Resize(sim::counter_count, 0);
    sortie.set_counters(static_cast<int>(number), *value);
  });
}

Result<> apply_option(const Source& source, const std::string& name, const std::string& value,
                      v1::Sortie& sortie) {
  if (name.starts_with(counter_prefix))
    return apply_counter(source, name.substr(counter_prefix.size()), value, sortie);
  const std::vector<RoomOption> options = room_options();
  const auto option = std::ranges::find(options, name, &RoomOption::name);
  if (option == options.end())
    return fail("a mission has no option '{}'; {}", name, suggestion(name, names_of(options)));
  if (std::ranges::count(option->choices, value) == 0)
    return fail("the option {} cannot be '{}'; {}", name, value, suggestion(value, option->choices));
  if (value != option->choices.front()) option->apply(sortie, value);
  return {};
}

Result<> apply_options(const Source& source, MatchSettings& settings, v1::Sortie& sortie) {
  if (settings.options_size() > max_mission_options)
    return fail("a mission takes at most {} options", max_mission_options);
  const auto tidied = [](std::string_view text) { return lower_case(printable(trim(text), max_word_bytes)); };
  std::map<std::string, std::string> given;
  for (const muster::v1::Option& option : settings.options()) {
    if (!given.emplace(tidied(option.name()), tidied(option.value())).second)
      return fail("the option '{}' is given twice", tidied(option.name()));
  }
  settings.clear_options();
  for (const auto& [name, value] : given) {
    if (auto applied = apply_option(source, name, value, sortie); !applied) return applied;
    muster::v1::Option& option = *settings.add_options();
    option.set_name(name);
    option.set_value(value);
  }
  return {};
}

Result<> choose_loadout(const Source& source, const Bytes& data, v1::Loadout& loadout) {
  if (data.empty() || data == loadout.SerializeAsString()) return {};
  if (!loadout.ParseFromString(data)) return fail("it is not a loadout");
  const v1::Equipment offer = on_offer(source.mission_rules.equipment, source.technology);
  if (const auto* chassis = find_chassis(offer, loadout.chassis());
      chassis != nullptr && loadout.weapons().empty())
    loadout = stock_loadout(*chassis);
  if (auto sound = check_loadout(offer, loadout); !sound) return sound;
  if (const std::uint32_t price = price_of(offer, loadout); source.budget != 0 && price > source.budget)
    return fail("it costs {} credits, and this mission allows {}", price, source.budget);
  return {};
}

}  // namespace

Result<v1::Sortie> single_sortie(const Source& source, MatchSettings& settings) {
  v1::Sortie sortie;
  sortie.set_node(node_outside_campaigns);
  if (const auto applied = apply_options(source, settings, sortie); !applied) return pass_on(applied);
  const MissionRules& rules = source.mission_rules;
  const auto players = static_cast<std::size_t>(settings.seats_size());
  for (std::size_t place = 0; place < std::max(players, rules.roster.size()); ++place) {
    v1::RosterMember& member = *sortie.add_roster();
    member.set_name(rules.crews[place]);
    *member.mutable_loadout() =
        stock_loadout(*find_chassis(rules.equipment, rules.roster[place % rules.roster.size()]));
    if (place >= players) continue;
    member.set_seat(static_cast<std::uint32_t>(place));
    const auto chosen =
        choose_loadout(source, settings.seats(static_cast<int>(place)).data(), *member.mutable_loadout());
    if (!chosen) return fail("the machine of seat {}: {}", place, chosen.error().message);
  }
  return sortie;
}

void add_choices(v1::Briefing& briefing, const Source& source, const MatchSettings& settings) {
  *briefing.mutable_equipment() = on_offer(source.mission_rules.equipment, source.technology);
  briefing.set_budget(source.budget);
  for (const RoomOption& option : room_options()) {
    v1::Briefing::Option& out = *briefing.add_options();
    out.set_name(option.name);
    out.set_title(option.title);
    for (const std::string& choice : option.choices) out.add_choices(choice);
    out.set_chosen(option.choices.front());
    for (const muster::v1::Option& given : settings.options()) {
      if (given.name() == option.name) out.set_chosen(given.value());
    }
  }
}

}  // namespace muster::frontline::mission
