#include "games/frontline/campaign/text.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "games/frontline/campaign/market.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "sim/mission/result.hpp"
#include "sim/scale.hpp"

namespace muster::frontline::campaign {
namespace {

using Details = v1::CareerDetails;

// Everything passes through here, and so is made printable.
class Sheet {
 public:
  // Where it wraps, it goes on under its first word.
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    wrap(printable(fmt::format(format, std::forward<Args>(args)...), max_paragraph_bytes));
  }

  void gap() {
    if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
  }

  template <class Paragraphs>
  void prose(const Paragraphs& paragraphs) {
    for (const std::string& paragraph : paragraphs) {
      gap();
      line("{}", paragraph);
    }
    gap();
  }

  std::string text() && {
    if (text_.ends_with("\n\n")) text_.pop_back();
    return std::move(text_);
  }

 private:
  static constexpr std::size_t width = 96;
  static constexpr std::size_t max_paragraph_bytes = 16'384;

  void wrap(std::string_view rest) {
    const std::string indent(std::min(rest.find_first_not_of(' '), width / 2), ' ');
    for (rest = trim(rest); !rest.empty();) {
      std::size_t end = rest.size();
      if (const std::size_t room = width - indent.size(); end > room) {
        end = rest.rfind(' ', room);
        if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
      }
      text_.append(indent).append(trim(rest.substr(0, end))) += '\n';
      rest = trim(rest.substr(end));
    }
  }

  std::string text_;
};

template <class Message>
Result<std::string> write_out(BytesView bytes, std::string_view what, void (*write)(Sheet&, const Message&)) {
  const auto message = protocol::parse<Message>(bytes);
  if (!message) return fail("that is not {} of Frontline", what);
  Sheet sheet;
  write(sheet, *message);
  return std::move(sheet).text();
}

std::string minutes_and_seconds(std::uint32_t seconds) {
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string_view outcome_word(v1::MissionResult::Outcome outcome) {
  if (outcome == v1::MissionResult::OUTCOME_UNDECIDED) return "undecided";
  return outcome == v1::MissionResult::OUTCOME_SUCCESS ? "success" : "failure";
}

std::string grade_words(std::uint32_t grade) {
  const auto& names = sim::grade_names;
  return grade < names.size() ? fmt::format("grade {} ({})", grade, names.at(grade))
                              : fmt::format("grade {}", grade);
}

std::string machine_words(const v1::Equipment& equipment, const v1::Loadout& loadout) {
  std::vector<std::string> weapons;
  for (const std::string& weapon : loadout.weapons()) {
    if (!weapon.empty()) weapons.push_back(weapon_title(equipment, weapon));
  }
  if (weapons.empty()) weapons.emplace_back("unarmed");
  return fmt::format("{} ({})", chassis_title(equipment, loadout.chassis()), fmt::join(weapons, ", "));
}

void write_briefing(Sheet& sheet, const v1::Briefing& briefing) {
  sheet.line("{}: {}", briefing.title(), briefing.kind());
  sheet.line("{}, {}, {}; difficulty {}{}", briefing.terrain(), briefing.time_of_day(), briefing.weather(),
             briefing.difficulty(),
             briefing.time_limit() == 0 ? "" : "; time limit " + minutes_and_seconds(briefing.time_limit()));
  sheet.prose(briefing.paragraphs());
  sheet.line("Objectives");
  for (const auto& objective : briefing.objectives())
    sheet.line("  {}{}", objective.text(), objective.required() ? "" : " (optional)");
  sheet.gap();
  sheet.line("Roster");
  for (const v1::RosterMember& member : briefing.roster()) {
    sheet.line("  {}{}: {}{}", member.name(), member.has_seat() ? "" : ", wingmate",
               machine_words(briefing.equipment(), member.loadout()),
               member.damage() == 0 ? "" : fmt::format(", {}% damaged", member.damage()));
  }
}

std::string_view state_word(v1::MissionResult::Objective::State state) {
  if (state == v1::MissionResult::Objective::STATE_OPEN) return "not met";
  return state == v1::MissionResult::Objective::STATE_MET ? "met" : "failed";
}

void write_result(Sheet& sheet, const v1::MissionResult& result) {
  sheet.line("Outcome: {} after {}, {}. {}", outcome_word(result.outcome()),
             minutes_and_seconds(result.ticks() / sim::ticks_per_second), grade_words(result.grade()),
             result.reason());
  for (const auto& objective : result.objectives())
    sheet.line("  {:<8} {}{}", state_word(objective.state()), objective.text(),
               objective.required() ? "" : " (optional)");
  sheet.line("Kills {}, losses {}, salvage {} credits", result.kills(), result.losses(),
             result.salvage_credits());
  for (const auto& member : result.roster()) {
    sheet.line("  {:<12} crew {:>3}%, kills {:>2}, machine {}", member.name(), member.crew_health(),
               member.kills(), member.destroyed() ? "destroyed" : fmt::format("{}%", member.condition()));
  }
}

const Details::Node& landmark_in(const Details& details, const std::string& name) {
  const auto found = std::ranges::find(details.nodes(), name, &Details::Node::name);
  return found == details.nodes().end() ? Details::Node::default_instance() : *found;
}

void write_map(Sheet& sheet, const Details& details) {
  sheet.line("{} (battle set {})", details.title(), details.battle_set());
  if (details.path().empty()) sheet.prose(details.story());
  sheet.gap();
  for (const Details::Node& node : details.nodes()) {
    if (node.next_size() != 2) continue;
    const std::string& well = landmark_in(details, node.next(0)).title();
    const std::string& badly = landmark_in(details, node.next(1)).title();
    sheet.line("  {:<22} {} mission{}, then {}{}", node.title(), node.steps(), node.steps() == 1 ? "" : "s",
               well, node.next(0) == node.next(1) ? "" : " or, if it goes badly, " + badly);
  }
  sheet.gap();
  if (!details.path().empty()) sheet.line("So far");
  for (const v1::Encounter& fought : details.path())
    sheet.line("  {:<22} {}, {}", fought.title(), outcome_word(fought.outcome()),
               grade_words(fought.grade()));
  sheet.gap();
  const Details::Node& here = landmark_in(details, details.node());
  if (here.kind() == Details::Node::KIND_MISSIONS) {
    sheet.line("{}, mission {} of {}: {}. Grade {} or better takes the good road.", here.title(),
               details.step() + 1, here.steps(), details.mission_title(), details.threshold());
  } else {
    sheet.line("{}: {}", here.kind() == Details::Node::KIND_VICTORY ? "Victory" : "Defeat", here.title());
  }
  sheet.prose(here.story());
  sheet.line("{}", details.trouble());
}

void write_crew(Sheet& sheet, const Details& details, int place) {
  const v1::Hangar::Crew& crew = details.hangar().crews(place);
  sheet.line("{}. {}{}: health {}%, missions {}, kills {}", place + 1, crew.name(),
             crew.claimed() ? "" : ", wingmate", crew.health(), crew.missions(), crew.kills());
  const std::uint32_t cost = place < details.repair_costs_size() ? details.repair_costs(place) : 0;
  sheet.line("   {} at {}%, repair share {}{}", crew.loadout().chassis(), crew.condition(),
             crew.repair_share(), cost == 0 ? "" : fmt::format("; a repair now costs {}", cost));
  const auto* chassis = mission::find_chassis(details.equipment(), crew.loadout().chassis());
  if (chassis == nullptr) return;
  for (int index = 0; index < std::min(chassis->mounts_size(), crew.loadout().weapons_size()); ++index) {
    const std::string& weapon = crew.loadout().weapons(index);
    sheet.line("   mount {}, {:<9} size {}: {}", index + 1, chassis->mounts(index).slot(),
               chassis->mounts(index).size(), weapon.empty() ? no_weapon : weapon);
  }
}

template <class Things, class Describe>
std::string listed(const Things& things, Describe describe) {
  std::string words;
  for (const auto& thing : things) words.append(words.empty() ? "" : ", ").append(describe(thing));
  return words.empty() ? "nothing" : words;
}

void write_hangar(Sheet& sheet, const Details& details) {
  const v1::Hangar& hangar = details.hangar();
  sheet.line("Credits {}, technology {}", hangar.credits(), hangar.technology());
  for (int place = 0; place < hangar.crews_size(); ++place) write_crew(sheet, details, place);
  sheet.line("Armoury: {}", listed(hangar.armoury(), [](const auto& stock) {
               return fmt::format("{} x {}", stock.count(), stock.weapon());
             }));
  sheet.line("Spare chassis: {}", listed(hangar.spares(), [](const auto& spare) {
               return fmt::format("{} at {}%", spare.name(), spare.condition());
             }));
  sheet.line("On order: {}", listed(hangar.construction(), [](const auto& order) {
               return fmt::format("{} (missions to go: {})", order.name(), order.missions_left());
             }));
}

void write_market(Sheet& sheet, const Details& details) {
  const auto lock = [&](std::uint32_t level) {
    return level > details.hangar().technology() ? fmt::format("; needs technology {}", level) : "";
  };
  sheet.line("Credits {}. Selling brings {}% of the price.", details.hangar().credits(),
             details.terms().resale_percent());
  sheet.line("Chassis");
  for (const auto& chassis : details.equipment().chassis()) {
    sheet.line("  {:<16} {:>5}  health {}, speed {}, missions to build {}{}", chassis.name(), chassis.price(),
               chassis.health(), chassis.speed(), chassis.build_time(), lock(chassis.technology()));
    sheet.line("{:26}{}", "", listed(chassis.mounts(), [](const auto& mount) {
                 return fmt::format("{} {}", mount.slot(), mount.size());
               }));
  }
  sheet.line("Weapons");
  for (const auto& weapon : details.equipment().weapons()) {
    sheet.line("  {:<16} {:>5}  {} {}, range {}, damage a second {}{}", weapon.name(), weapon.price(),
               weapon.slot(), weapon.size(), weapon.range(), weapon.damage_a_second(),
               lock(weapon.technology()));
  }
}

void write_debriefing(Sheet& sheet, const Details& details) {
  if (!details.has_debriefing()) {
    sheet.line("No mission has been fought yet.");
    return;
  }
  const v1::Debriefing& debriefing = details.debriefing();
  sheet.line("{}", debriefing.encounter().title());
  write_result(sheet, debriefing.result());
  sheet.gap();
  for (const v1::Debriefing::Step& step : debriefing.steps()) {
    sheet.line("{}", step.title());
    for (const std::string& line : step.lines()) sheet.line("  {}", line);
  }
  sheet.gap();
  if (!debriefing.steps().empty())
    sheet.line("Credits: {} before, {} after.", debriefing.credits_before(),
               debriefing.steps().rbegin()->credits());
}

}  // namespace

Result<std::string> briefing_text(BytesView briefing) {
  return write_out(briefing, "a briefing", write_briefing);
}

Result<std::string> result_text(BytesView outcome) {
  return write_out(outcome, "a result", write_result);
}

Result<std::string> map_text(BytesView details) {
  return write_out(details, "a career", write_map);
}

Result<std::string> hangar_text(BytesView details) {
  return write_out(details, "a career", write_hangar);
}

Result<std::string> market_text(BytesView details) {
  return write_out(details, "a career", write_market);
}

Result<std::string> debriefing_text(BytesView details) {
  return write_out(details, "a career", write_debriefing);
}

}  // namespace muster::frontline::campaign
