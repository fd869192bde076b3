#include "cli/lobby/career_text.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "cli/lobby/lobby_text.hpp"
#include "games/frontline/campaign/text.hpp"
#include "protocol/identity.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

std::string career_players_text(const muster_career& career) {
  std::vector<std::string> names;
  for (const muster_career_player* player : std::span(career.players, career.player_count)) {
    if (*player->key == '\0') continue;
    const std::string name = *player->name != '\0' ? player->name : fmt::format("key {:.16}", player->key);
    names.push_back(player->invited != 0 ? name + " (invited)" : name);
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::string outlook_of(const muster_career& career) {
  return career.fate == MUSTER_FATE_ONGOING ? fmt::format("next: {}", career.next_mission)
                                            : fmt::format("ended in {}", fate_name(career.fate));
}

}  // namespace

std::string_view fate_name(std::int32_t fate) {
  switch (fate) {
    case MUSTER_FATE_ONGOING: return "ongoing";
    case MUSTER_FATE_VICTORY: return "victory";
    case MUSTER_FATE_DEFEAT: return "defeat";
    default: return "unknown";
  }
}

std::string career_line(const muster_career& career) {
  return fmt::format("Career '{}' ({}), {}: {} mission{} played, {}. Players: {}.", career.name, career.id,
                     career.campaign_title, career.missions_played, career.missions_played == 1 ? "" : "s",
                     outlook_of(career), career_players_text(career));
}

std::string careers_table(std::span<const muster_career* const> careers) {
  if (careers.empty()) return "You have no careers on this server.\n";
  std::vector<std::vector<std::string>> rows{
      {"ID", "NAME", "CAMPAIGN", "PLAYED", "STATE", "CHANGED", "PLAYERS", "ROOM"}};
  for (const muster_career* career : careers) {
    rows.push_back({career->id, career->name, career->campaign, std::to_string(career->missions_played),
                    outlook_of(*career), utc_text(career->changed_at, "%Y-%m-%d"),
                    career_players_text(*career), career->room});
  }
  return in_columns(rows);
}

Result<std::string> page_text(const muster_career& career, CareerPage page) {
  const BytesView details = view_of(career.details, career.details_size);
  switch (page) {
    case CareerPage::hangar: return frontline::campaign::hangar_text(details);
    case CareerPage::market: return frontline::campaign::market_text(details);
    case CareerPage::debriefing: return frontline::campaign::debriefing_text(details);
    case CareerPage::map: break;
  }
  return frontline::campaign::map_text(details);
}

std::string invitation_text(std::string_view invitation, std::string_view server) {
  return fmt::format("A friend takes a place with: muster career accept {} {} --name NAME\n", server,
                     invitation);
}

Result<Bytes> hangar_command(std::string_view line, const muster_career& career, std::string_view key) {
  const std::span players(career.players, career.player_count);
  const auto own =
      std::ranges::find_if(players, [key](const muster_career_player* each) { return each->key == key; });
  if (own == players.end()) return fail("you have no place in this career");
  return frontline::campaign::parse_hangar_command(
      line, view_of(career.details, career.details_size),
      protocol::Place{static_cast<std::uint32_t>(own - players.begin())});
}

Result<std::string> key_of_player(const muster_career& career, std::string_view who) {
  if (const auto key = protocol::Fingerprint::parse(who)) return key->hex();
  const std::string wanted = lower_case(trim(who));
  std::vector<std::string> keys;
  for (const muster_career_player* player : std::span(career.players, career.player_count)) {
    const bool by_key = wanted.size() >= 8 && std::string_view(player->key).starts_with(wanted);
    if (!wanted.empty() && (by_key || lower_case(player->name) == wanted)) keys.emplace_back(player->key);
  }
  if (keys.size() == 1) return keys.front();
  return fail("{} of the career's players go by '{}'; give a name, or the start of a key", keys.size(),
              printable(who, 80));
}

}  // namespace muster::cli
