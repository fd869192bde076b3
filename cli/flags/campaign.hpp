#pragma once

#include "cli/campaign/options.hpp"
#include "cli/flags/readers.hpp"
#include "games/frontline/mission/launch.hpp"

namespace muster::cli::flags {

inline void add_campaign_choice(CLI::App& verb, CampaignChoice& choice) {
  verb.add_option("campaign", choice.campaign, "A name or a .yaml file")->required()->type_name("CAMPAIGN");
}

inline void add_battle_set(CLI::App& verb, CampaignChoice& choice) {
  verb.add_option("--battle-set", choice.battle_set, "Which itinerary [the campaign's first]")
      ->type_name("NAME");
}

inline void add_campaign(Verbs& verbs) {
  CLI::App& family = verbs.add_family("campaign", "Inspect, check and try campaigns");
  auto& listing = verbs.keep<CampaignListOptions>();
  CLI::App& list = verbs.add(family, "list", "List the campaigns", listing);
  add_text(list, "folder", listing.folder, "Add those in its campaigns/")->type_name("DIR");

  auto& showing = verbs.keep<CampaignShowOptions>();
  CLI::App& show = verbs.add(family, "show", "Print a campaign's graph and its counters", showing);
  add_campaign_choice(show, showing.choice);
  add_battle_set(show, showing.choice);

  auto& checking = verbs.keep<CampaignCheckOptions>();
  add_campaign_choice(verbs.add(family, "check", "List every fault in a campaign and its missions", checking),
                      checking.choice);

  auto& playing = verbs.keep<CampaignPlayOptions>();
  CLI::App& play = verbs.add(family, "play", "Have computer players go through a campaign", playing);
  add_campaign_choice(play, playing.choice);
  add_battle_set(play, playing.choice);
  add_seed(play, playing.seed);
  add_count<std::uint32_t>(play, "--players", playing.players, 1, frontline::mission::max_players,
                           "How many crews are players' [1]");
  play.add_option("--level", playing.level, "The autopilot's; only hard tries optional objectives [hard]")
      ->check(CLI::IsMember({"easy", "medium", "hard"}, CLI::ignore_case))
      ->type_name("LEVEL");
  add_count<std::uint32_t>(play, "--missions", playing.missions, 1, 10'000, "Stop after so many [100]");
  play.add_option("--idle", playing.idle, "A mission in which the players give no orders; it may be repeated")
      ->allow_extra_args(false)
      ->type_name("MISSION");
  add_text(play, "--record", playing.record, "Write each mission's replay there")->type_name("DIR");
  play.add_flag("--log", playing.log, "Print each briefing, debriefing and hangar");
}

}  // namespace muster::cli::flags
