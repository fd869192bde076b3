#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/campaign/chosen.hpp"
#include "cli/content/lookup.hpp"
#include "cli/content/options.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/campaign/campaigns.hpp"
#include "games/frontline/content/check.hpp"
#include "games/frontline/mission/launch.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::cli {
namespace {

namespace campaign = frontline::campaign;
using frontline::ContentKind;
using FactsByMission = std::map<std::string, frontline::mission::Facts>;

std::string fork_words(const campaign::Fork& fork) {
  return fork[0] == fork[1] ? fork[0] : fmt::format("{} | {}", fork[0], fork[1]);
}

void show_nodes(Report& report, const campaign::Campaign& shown, const campaign::BattleSet& set) {
  for (const campaign::Node& node : set.nodes) {
    std::vector<std::string> steps;
    steps.reserve(node.steps.size());
    for (const campaign::Fork& step : node.steps) steps.push_back(fork_words(step));
    print(fmt::format("  {:<12} {}: {}, {}, technology {}\n{:15}{} -> {}\n", node.name, node.title,
                      node.terrain, node.difficulty, node.technology, "", fmt::join(steps, ", "),
                      fork_words(node.next)));
    report.details["nodes"].push_back({{"name", node.name},
                                       {"number", node.number},
                                       {"title", node.title},
                                       {"terrain", node.terrain},
                                       {"difficulty", node.difficulty},
                                       {"technology", node.technology},
                                       {"steps", node.steps},
                                       {"next", node.next}});
  }
  print("Endings\n");
  for (const campaign::Ending& ending : shown.endings) {
    const char* fate = ending.victory ? "victory" : "defeat";
    print(fmt::format("  {:<12} {}: {}\n", ending.name, ending.title, fate));
    report.details["endings"].push_back({{"name", ending.name}, {"title", ending.title}, {"fate", fate}});
  }
}

void show_missions(Report& report, const campaign::Campaign& shown, const FactsByMission& missions) {
  print("Missions\n");
  for (const auto& [name, facts] : missions) {
    const std::uint32_t threshold = shown.threshold_for(facts.kind);
    print(fmt::format("  {:<18} {}: {}, threshold {}\n", name, facts.title, facts.kind, threshold));
    report.details["missions"].push_back(
        {{"name", name}, {"title", facts.title}, {"kind", facts.kind}, {"threshold", threshold}});
  }
}

void show_counters(Report& report, const FactsByMission& missions) {
  struct Use {
    std::string name;
    std::vector<std::string> writers;
    std::vector<std::string> readers;
  };
  std::map<std::uint32_t, Use> uses;
  for (const auto& [mission, facts] : missions) {
    for (const auto& [name, number] : facts.counters) {
      uses[number].name = name;
      if (facts.counters_written.contains(number)) uses[number].writers.push_back(mission);
      if (facts.counters_read.contains(number)) uses[number].readers.push_back(mission);
    }
  }
  const auto listed = [](const std::vector<std::string>& names) {
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
  };
  report.details["counters"] = Json::array();
  if (!uses.empty()) print("Counters\n");
  for (const auto& [number, use] : uses) {
    print(fmt::format("  {:>2} {:<15} set by {}; read by {}\n", number, use.name, listed(use.writers),
                      listed(use.readers)));
    report.details["counters"].push_back(
        {{"number", number}, {"name", use.name}, {"set_by", use.writers}, {"read_by", use.readers}});
  }
}

}  // namespace

Result<Report> run(const CampaignListOptions& options) {
  const auto library = library_with(ContentKind::campaign, options.folder);
  if (!library) return pass_on(library);
  v1::Catalog catalog;
  Report report;
  for (const auto& [name, error] : campaign::list_campaigns(*library, catalog))
    report.failure = Error{fmt::format("the campaign '{}' cannot be read:\n{}", name, error.message)};
  for (const v1::Catalog::Campaign& entry : catalog.campaigns()) {
    const std::vector<std::string> sets(entry.battle_sets().begin(), entry.battle_sets().end());
    print(fmt::format("{:<16} {}, for up to {}; battle sets {}\n", entry.name(), entry.title(),
                      entry.players(), fmt::join(sets, ", ")));
    if (!entry.description().empty()) print(fmt::format("{:17}{}\n", "", entry.description()));
    report.details["campaigns"].push_back({{"name", entry.name()},
                                           {"title", entry.title()},
                                           {"description", entry.description()},
                                           {"players", entry.players()},
                                           {"battle_sets", sets}});
  }
  return report;
}

Result<Report> run(const CampaignShowOptions& options) {
  const auto chosen = choose_campaign(options.choice);
  if (!chosen) return pass_on(chosen);
  const auto shown = campaign::read_campaign(chosen->file);
  if (!shown) return pass_on(shown);
  const auto set = campaign::battle_set_of(*shown, options.choice.battle_set);
  if (!set) return pass_on(set);
  FactsByMission missions;
  frontline::mission::KnownRulesets rulesets;
  for (const std::string& name : campaign::missions_of(**set)) {
    auto facts = frontline::mission::facts_of(
        std::bind_front(&frontline::ContentLibrary::find, &chosen->library), name, &rulesets);
    if (!facts) return pass_on(facts);
    missions[name] = std::move(*facts);
  }

  Report report;
  report.details = {{"campaign", chosen->name},
                    {"title", shown->title},
                    {"battle_set", (*set)->name},
                    {"battle_sets", frontline::names_of(shown->battle_sets)}};
  print(fmt::format("{}, battle set {}{}{}\nNodes ('a | b' is a on branch 0, and b on branch 1)\n",
                    shown->title, (*set)->name, (*set)->description.empty() ? "" : ": ",
                    (*set)->description));
  show_nodes(report, *shown, **set);
  show_missions(report, *shown, missions);
  show_counters(report, missions);
  return report;
}

Result<Report> run(const CampaignCheckOptions& options) {
  const auto chosen = choose_campaign(options.choice);
  if (!chosen) return pass_on(chosen);
  if (frontline::kind_of(chosen->file).value_or(ContentKind::campaign) != ContentKind::campaign)
    return fail("{} is not a campaign; try 'muster content check'", printable(chosen->file.origin));
  std::vector<frontline::ContentText> files{chosen->file};
  if (const auto read = campaign::read_campaign(chosen->file)) {
    for (const std::string& name : campaign::missions_of(*read)) {
      if (auto file = chosen->library.find(ContentKind::mission, name)) files.push_back(std::move(*file));
    }
  }
  return report_of(frontline::check_content(files, chosen->library, std::nullopt));
}

}  // namespace muster::cli
