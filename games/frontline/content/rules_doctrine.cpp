#include "games/frontline/content/amendments.hpp"
#include "games/frontline/content/rules_parts.hpp"

// Every key here may be left out, as it is by the rulesets in older replays.
namespace muster::frontline {
namespace {

void read_attention(const Section& doctrine, sim::DoctrineRules& rules) {
  const auto& name = sim::task_names;
  const Amendments attention{doctrine.child(
      "attention", {name[1], name[2], name[3], name[4], name[5], name[6], name[7], name[8], name[9], name[10],
                    name[11], name[12], name[13], name[14], name[15], "fixed"})};
  static_assert(sim::task_kind_count == 16);
  for (std::size_t kind = 1; kind < sim::task_kind_count; ++kind)
    attention.length(name[kind], rules.attention[kind]);
  attention.length("fixed", rules.fixed_attention);
}

void read_warnings(const Section& doctrine, sim::WarningRules& rules) {
  const Amendments amend{doctrine.child(
      "warnings", {"radar_lock_interval", "bandit_interval", "ship_interval", "ship", "ground_fire"})};
  amend.time("radar_lock_interval", rules.radar_lock_interval);
  amend.time("bandit_interval", rules.bandit_interval);
  amend.time("ship_interval", rules.ship_interval);
  amend.odds("ship", rules.ship);
  amend.odds("ground_fire", rules.ground_fire);
}

void read_battle(const Section& doctrine, sim::BattleRules& rules) {
  const Amendments amend{
      doctrine.child("battle", {"reach", "scatter", "opponent", "weapon_wait", "retreat_below"})};
  amend.length("reach", rules.reach);
  amend.length("scatter", rules.scatter);
  amend.spell("opponent", rules.opponent);
  amend.time("weapon_wait", rules.weapon_wait);
  amend.odds("retreat_below", rules.retreat_below);
}

}  // namespace

sim::DoctrineRules read_doctrine(const Section& top) {
  sim::DoctrineRules rules;
  if (!top.has("doctrine")) return rules;
  const Amendments amend{top.child(
      "doctrine", {"attention", "traverse", "acquisition_spread", "players_delay_level", "lowest_air_target",
                   "air_attack", "ground_attack", "break_off_damage", "very_close", "evasion_time", "evasion",
                   "evasion_if_retaliating", "retaliation_wait", "retaliation", "tracks", "track_life",
                   "claim_sectors", "warnings", "battle"})};
  const Section& section = amend.section;
  if (section.has("attention")) read_attention(section, rules);
  if (section.has("traverse"))
    rules.traverse = {section.decimal("traverse", any_turn_rate).degrees().raw / sim::ticks_per_second};
  amend.time("acquisition_spread", rules.acquisition_spread);
  rules.players_delay_level = static_cast<std::uint8_t>(
      section.integer("players_delay_level", {0, sim::forces_levels - 1}, rules.players_delay_level));
  amend.length("lowest_air_target", rules.lowest_air_target);
  amend.spell("air_attack", rules.air_attack);
  amend.time("ground_attack", rules.ground_attack);
  amend.number("break_off_damage", {0, sim::max_points}, rules.break_off_damage);
  amend.length("very_close", rules.very_close);
  amend.time("evasion_time", rules.evasion_time);
  amend.odds("evasion", rules.evasion);
  amend.odds("evasion_if_retaliating", rules.evasion_if_retaliating);
  amend.time("retaliation_wait", rules.retaliation_wait);
  amend.spell("retaliation", rules.retaliation);
  amend.number("tracks", {0, sim::max_tracks}, rules.tracks);
  amend.time("track_life", rules.track_life);
  amend.number("claim_sectors", {0, sim::max_claim_sectors}, rules.claim_sectors);
  if (section.has("warnings")) read_warnings(section, rules.warnings);
  if (section.has("battle")) read_battle(section, rules.battle);
  return rules;
}

sim::InfantryRules read_infantry(const Section& top) {
  sim::InfantryRules rules;
  if (!top.has("infantry")) return rules;
  const Amendments amend{top.child("infantry", {"alertness", "initiative", "mobility", "skill",
                                                "grenade_range", "grenade", "fire", "difficulty"})};
  amend.roll("alertness", sim::max_soldier_stat, rules.alertness);
  amend.roll("initiative", sim::max_soldier_stat, rules.initiative);
  amend.roll("mobility", sim::max_soldier_mobility, rules.mobility);
  amend.roll("skill", sim::max_soldier_stat, rules.skill);
  amend.number("grenade_range", {0, sim::max_soldier_stat}, rules.grenade_range);
  amend.odds("grenade", rules.grenade);
  amend.odds("fire", rules.fire);
  if (!amend.section.has("difficulty")) return rules;

  const Section section = amend.section.child("difficulty", {"players", "easy", "medium", "hard"});
  const Names difficulties = as_names(sim::difficulty_names);
  rules.players = section.choice("players", difficulties, rules.players);
  auto& [easy, medium, hard] = rules.computer;
  easy = section.choice("easy", difficulties, easy);
  medium = section.choice("medium", difficulties, medium);
  hard = section.choice("hard", difficulties, hard);
  return rules;
}

}  // namespace muster::frontline
