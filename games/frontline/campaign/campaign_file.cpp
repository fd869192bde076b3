#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/campaign/cross_check.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/content/yaml_section.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/launch.hpp"
#include "protocol/text.hpp"
#include "sim/mission/result.hpp"

namespace muster::frontline::campaign {
namespace {

constexpr std::size_t max_nodes = 32;
constexpr std::size_t max_endings = 16;
constexpr std::size_t max_battle_sets = 16;
constexpr std::int64_t max_steps = 16;
// Of all stories together, which every player is sent with every change to a career.
constexpr std::size_t max_story_bytes = 16 * protocol::kib;
// Some grade must be above a threshold, so that both branches can be taken.
constexpr Bounds any_threshold{0, static_cast<std::int64_t>(sim::Grade::routed) - 1};

// Names of files, chassis and weapons match in any letter case.
std::string name_at(const Section& section, std::string_view key) {
  return lower_case(section.text(key));
}

std::string description_at(const Section& section) {
  return section.has("description") ? section.prose("description", mission::max_description_bytes) : "";
}

std::uint32_t count_at(const Section& section, std::string_view key, Bounds bounds,
                       std::optional<std::uint32_t> fallback = {}) {
  if (fallback && !section.has(key)) return *fallback;
  return static_cast<std::uint32_t>(section.integer(key, bounds));
}

std::string word_at(const Section& section, std::string_view key, std::span<const std::string_view> words,
                    const std::string& fallback) {
  const auto chosen = section.has(key) ? section.choice(key, as_names(words)) : std::nullopt;
  return chosen ? std::string(words[*chosen]) : fallback;
}

// One name for both branches, or a list with a name for each.
template <class Read>
Fork read_fork(const Section& section, std::string_view key, const Read& read) {
  if (!section.is_list(key)) {
    const std::string both = read(section, key);
    return {both, both};
  }
  const Section names = section.list(key, {2, 2});
  if (names.keys().empty()) return {};
  return {read(names, "[0]"), read(names, "[1]")};
}

Terms read_terms(const Section& hangar) {
  Terms terms;
  const auto read = [&](std::string_view key, Bounds bounds, std::int32_t& term) {
    term = hangar.integer(key, bounds, term);
  };
  read("resale_percent", {0, 100}, terms.resale_percent);
  read("scrap_percent", {0, 100}, terms.scrap_percent);
  read("repair_percent", {1, 1000}, terms.repair_percent);
  read("rush_repair_percent", {1, 1000}, terms.rush_repair_percent);
  read("serviceable", {1, 100}, terms.serviceable);
  read("patched", {1, 100}, terms.patched);
  read("healing", {0, 100}, terms.healing);
  read("resupply", {0, max_stock}, terms.resupply);
  read("slipways", {0, max_spares}, terms.slipways);
  return terms;
}

class CampaignReader {
 public:
  // The check may be null.
  CampaignReader(const Section& top, CrossCheck* check) : top_(top), check_(check) {}

  Campaign read() && {
    campaign_.title = top_.text("title");
    campaign_.description = description_at(top_);
    campaign_.story = read_story(top_);
    campaign_.rules = top_.has("rules") ? name_at(top_, "rules") : std::string(mission::default_rules);
    if (check_ != nullptr) check_->rules(top_, "rules", campaign_.rules);
    read_thresholds();
    read_crews();
    read_recruits();
    if (top_.has("hangar")) read_hangar();
    read_graph();
    return std::move(campaign_);
  }

 private:
  Story read_story(const Section& section) {
    Story story;
    if (!section.has("story") || story_bytes_ > max_story_bytes) return story;
    for (const Section::Line& line : section.lines("story")) {
      story.push_back(printable(line.text, max_story_bytes));
      story_bytes_ += line.text.size() + 2;
    }
    if (story_bytes_ > max_story_bytes)
      section.fault("story", fmt::format("the stories together may have {} bytes", max_story_bytes));
    return story;
  }

  void read_thresholds() {
    campaign_.usual_threshold =
        count_at(top_, "threshold", any_threshold, static_cast<std::uint32_t>(sim::Grade::adequate));
    const Names kinds = as_names(mission::kind_names);
    const Section thresholds = top_.optional_named("thresholds", kinds.size());
    for (const std::string& kind : thresholds.keys()) {
      if (std::ranges::find(kinds, kind) == kinds.end())
        thresholds.fault(kind, "is no kind of mission; " + suggestion(kind, kinds));
      campaign_.thresholds[kind] = count_at(thresholds, kind, any_threshold);
    }
  }

  v1::Loadout read_loadout(const Section& section) const {
    v1::Loadout loadout;
    loadout.set_chassis(name_at(section, "chassis"));
    const Section weapons = section.optional_list("weapons", max_mounts);
    for (const std::string& key : weapons.keys()) {
      const std::string weapon = name_at(weapons, key);
      loadout.add_weapons(weapon == no_weapon ? "" : weapon);
    }
    if (check_ != nullptr) check_->loadout(section, loadout);
    return loadout;
  }

  void read_crews() {
    const Section crews = top_.list("crews", {1, mission::max_players});
    if (check_ != nullptr) check_->crews(crews.keys().size());
    for (const std::string& key : crews.keys()) {
      const Section crew = crews.child(key, {"name", "chassis", "weapons"});
      *campaign_.hangar.add_crews() = fresh_crew(crew.text("name"), read_loadout(crew));
    }
  }

  void read_recruits() {
    const Section recruits = top_.child("recruits", {"names", "chassis", "weapons"});
    const Section names = recruits.list("names", {1, 100});
    for (const std::string& key : names.keys()) campaign_.recruits.names.push_back(names.text(key));
    campaign_.recruits.loadout = read_loadout(recruits);
  }

  void read_hangar() {
    const Section hangar = top_.child(
        "hangar", {"credits", "armoury", "resale_percent", "scrap_percent", "repair_percent",
                   "rush_repair_percent", "serviceable", "patched", "healing", "resupply", "slipways"});
    campaign_.terms = read_terms(hangar);
    campaign_.hangar.set_credits(count_at(hangar, "credits", {0, max_credits}, 0));
    const Section armoury = hangar.optional_named("armoury", max_weapon_types);
    for (const std::string& weapon : armoury.keys()) {
      if (check_ != nullptr) check_->weapon(armoury, weapon);
      set_stock(campaign_.hangar, weapon, count_at(armoury, weapon, {0, max_stock}));
    }
  }

  void read_landmark(const Section& section, const std::string& name, Landmark& landmark) {
    landmark.name = name;
    landmark.title = section.text("title");
    landmark.story = read_story(section);
    const Section at = section.list("at", {2, 2});
    if (at.keys().empty()) return;
    landmark.x = count_at(at, "[0]", {0, 100});
    landmark.y = count_at(at, "[1]", {0, 100});
  }

  // The keys that a battle set may give again. Those that are left out stay as they are, unless they are
  // needed.
  void read_itinerary(const Section& section, bool needed, Node& node) const {
    node.difficulty = word_at(section, "difficulty", sim::difficulty_names, node.difficulty);
    if (needed || section.has("steps")) {
      node.steps.clear();
      const Section steps = section.list("steps", {1, max_steps});
      for (const std::string& key : steps.keys())
        node.steps.push_back(read_fork(steps, key, std::bind_front(&CampaignReader::read_mission, this)));
    }
    if (needed || section.has("next")) {
      node.next = read_fork(section, "next", [&](const Section& holder, std::string_view key) {
        const auto chosen = holder.choice(key, places_);
        return chosen ? places_[*chosen] : std::string();
      });
    }
  }

  std::string read_mission(const Section& section, std::string_view key) const {
    std::string name = name_at(section, key);
    if (check_ != nullptr && !name.empty()) check_->mission(section, key, name);
    return name;
  }

  Node read_node(const Section& nodes, const std::string& name) {
    const Section section =
        nodes.child(name, {"title", "story", "at", "terrain", "difficulty", "technology", "steps", "next"});
    Node node;
    read_landmark(section, name, node);
    node.terrain = word_at(section, "terrain", sim::climate_names, "temperate");
    node.technology = count_at(section, "technology", mission::any_technology, 0);
    read_itinerary(section, true, node);
    return node;
  }

  void read_graph() {
    const Section nodes = top_.named("nodes", max_nodes);
    const Section endings = top_.named("endings", max_endings);
    if (nodes.keys().empty() && top_.sound("nodes")) top_.fault("nodes", "needs at least one node");
    places_ = nodes.keys();
    for (const std::string& name : endings.keys()) {
      if (nodes.has(name)) endings.fault(name, "a node has this name too");
      places_.push_back(name);
      const Section section = endings.child(name, {"title", "story", "at", "fate"});
      Ending& ending = campaign_.endings.emplace_back();
      read_landmark(section, name, ending);
      ending.victory = section.choice("fate", {"defeat", "victory"}) == 1U;
    }
    BattleSet usual{.name = "standard"};
    for (const std::string& name : nodes.keys()) {
      usual.nodes.push_back(read_node(nodes, name));
      usual.nodes.back().number = static_cast<std::uint32_t>(usual.nodes.size() - 1);
    }
    const Section sets = top_.optional_named("battle_sets", max_battle_sets);
    for (const std::string& name : sets.keys()) read_battle_set(sets, name, usual);
    if (campaign_.battle_sets.empty()) campaign_.battle_sets.push_back(std::move(usual));
    // A misspelt name would otherwise be reported again as whatever it cuts off.
    if (top_.sound_so_far()) check_paths(nodes, endings);
  }

  void read_battle_set(const Section& sets, const std::string& name, BattleSet set) {
    const Section section = sets.child(name, {"description", "nodes", "without"});
    set.name = name;
    set.description = description_at(section);
    const Names names = names_of(set.nodes);
    const Section changes = section.optional_named("nodes", max_nodes);
    for (const std::string& changed : changes.keys()) {
      const auto node = std::ranges::find(set.nodes, changed, &Node::name);
      if (node == set.nodes.end()) {
        changes.fault(changed, "is no node; " + suggestion(changed, names));
      } else {
        read_itinerary(changes.child(changed, {"steps", "next", "difficulty"}), false, *node);
      }
    }
    const Section without = section.one_or_more("without", max_nodes);
    for (const std::string& key : without.keys()) {
      const auto chosen = without.choice(key, names);
      if (chosen) std::erase_if(set.nodes, [&](const Node& node) { return node.name == names[*chosen]; });
    }
    if (set.nodes.empty() && !names.empty()) section.fault("without", "leaves no node");
    campaign_.battle_sets.push_back(std::move(set));
  }

  // Returns the names that can be reached.
  std::set<std::string> check_paths_of(const BattleSet& set, const Section& nodes) const {
    const auto fault = [&](const std::string& node, std::string_view what) {
      nodes.fault(node, fmt::format("in the battle set '{}', {}", set.name, what));
    };
    const auto leads_to_ending = [&](const Node& node, bool victory_only) {
      const std::set<std::string> ahead = reachable(set, node.name);
      return std::ranges::any_of(campaign_.endings, [&](const Ending& ending) {
        return ahead.contains(ending.name) && (ending.victory || !victory_only);
      });
    };
    std::set<std::string> reached = reachable(set, set.nodes.front().name);
    for (const Node& node : set.nodes) {
      if (!reached.contains(node.name)) fault(node.name, "no path leads here");
      if (!leads_to_ending(node, false)) fault(node.name, "no path leads from here to an ending");
      for (const std::string& next : node.next) {
        if (nodes.has(next) && find_named(set.nodes, next) == nullptr)
          fault(node.name, fmt::format("it leads to '{}', which that set is without", next));
      }
    }
    if (!leads_to_ending(set.nodes.front(), true))
      fault(set.nodes.front().name, "no path leads to a victory");
    return reached;
  }

  void check_paths(const Section& nodes, const Section& endings) const {
    std::set<std::string> reached;
    for (const BattleSet& set : campaign_.battle_sets) reached.merge(check_paths_of(set, nodes));
    for (const Ending& ending : campaign_.endings) {
      if (!reached.contains(ending.name)) endings.fault(ending.name, "no path leads here in any battle set");
    }
  }

  const Section& top_;
  CrossCheck* check_;
  Campaign campaign_;
  // Nodes and endings.
  Names places_;
  std::size_t story_bytes_ = 0;
};

std::optional<Campaign> read_campaign_file(const ContentText& file, CrossCheck* check, Faults& faults) {
  if (file.text.size() > max_campaign_bytes) {
    faults.add(
        {file.origin, 0, "",
         fmt::format("is {} bytes long; a campaign may have {}", file.text.size(), max_campaign_bytes)});
    return std::nullopt;
  }
  const auto document = Document::parse(file, faults);
  if (!document) return std::nullopt;
  const Section top({&*document, 1},
                    {"format", "title", "description", "story", "rules", "threshold", "thresholds", "crews",
                     "recruits", "hangar", "nodes", "endings", "battle_sets"},
                    faults);
  Campaign campaign = CampaignReader(top, check).read();
  if (!faults.empty()) return std::nullopt;
  return campaign;
}

}  // namespace

Result<Campaign> read_campaign(const ContentText& file) {
  Faults faults;
  auto campaign = read_campaign_file(file, nullptr, faults);
  if (!campaign) return pass_on(faults.verdict());
  return std::move(*campaign);
}

std::optional<Campaign> check_campaign(const ContentText& file, const ContentSource& source, Faults& faults) {
  // Without the other files first: their faults would hide those of the graph.
  read_campaign_file(file, nullptr, faults);
  CrossCheck check(source);
  return read_campaign_file(file, &check, faults);
}

}  // namespace muster::frontline::campaign
