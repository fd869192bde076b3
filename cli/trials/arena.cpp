#include "cli/trials/arena.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "cli/content/lookup.hpp"
#include "cli/terminal.hpp"
#include "cli/trials/parallel.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

// As a POSIX shell will read it back.
std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/=@+";
  if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + '\'';
}

Result<> name_each(frontline::ContentLibrary& library, frontline::ContentKind kind,
                   const std::vector<std::string>& given, std::map<std::string, std::string>& names) {
  std::set<std::string> taken;
  for (const std::string& name_or_path : given) {
    const auto name = name_in(library, kind, name_or_path);
    if (!name) return pass_on(name);
    if (const auto found = library.find(kind, *name); !found) return pass_on(found);
    if (!taken.insert(lower_case(*name)).second) return fail("'{}' is named twice", printable(*name));
    names[name_or_path] = lower_case(*name);
  }
  return {};
}

std::optional<std::string> fault_in(const HeadlessMatch& match) {
  for (const v1::SeatLogLine& line : match.last().log) {
    if (line.kind() != v1::SeatLogLine::KIND_STOP) continue;
    return fmt::format("the brain in seat {} was stopped: {}", line.seat(),
                       line.text().substr(0, line.text().find('\n')));
  }
  return match.verdict() != nullptr ? fault_of(*match.verdict()) : std::nullopt;
}

}  // namespace

Result<Arena> Arena::open(const TrialFlags& flags, std::span<const std::string> players) {
  Arena arena(flags);
  frontline::ContentLibrary library;
  if (const auto gathered = arena.gather_content(library); !gathered) return pass_on(gathered);
  LocalBrains brains(flags.data_dir);
  for (const std::string& player : players) {
    auto admitted = brains.admit(player);
    if (!admitted) return pass_on(admitted);
    arena.player_names_[player] = std::move(*admitted);
  }
  arena.brains_ = brains.library();
  arena.game_ = std::make_shared<frontline::Frontline>(std::move(library), arena.brains_);
  if (const auto counted = arena.count_starts(); !counted) return pass_on(counted);
  return arena;
}

Result<> Arena::gather_content(frontline::ContentLibrary& library) {
  using frontline::ContentKind;
  if (flags_.maps.empty()) flags_.maps = library.names(ContentKind::map);
  rules_ = flags_.rules;
  if (rules_.empty()) {
    rules_ = library.names(ContentKind::rules);
    // In a skirmish they play as the standard rules do.
    std::erase(rules_, frontline::mission::default_rules);
  }
  return name_each(library, ContentKind::map, flags_.maps, map_names_).and_then([&] {
    return name_each(library, ContentKind::rules, rules_, rules_names_);
  });
}

Result<> Arena::count_starts() {
  for (const std::string& map : flags_.maps) {
    const auto scenario =
        prepare({.map = map, .rules = rules_.front()}).and_then([](const LocalMatch& local) {
          return frontline::scenario_of(local.launch);
        });
    if (!scenario) return pass_on(scenario);
    maps_.push_back({map, static_cast<std::uint32_t>(scenario->map.starts.size())});
  }
  return {};
}

Result<> Arena::check_count(std::uint64_t trials) {
  if (trials <= max_trials) return {};
  return fail("that makes {} matches, and one run plays at most {}; lower --seeds", trials, max_trials);
}

Result<LocalMatch> Arena::prepare(const Trial& trial) const {
  v1::MatchSettings settings;
  settings.set_map(map_names_.at(trial.map));
  settings.set_rules(rules_names_.at(trial.rules));
  settings.set_seed(trial.seed);
  for (const Trial::Entrant& entrant : trial.seats) {
    v1::SeatSettings& seat = *settings.add_seats();
    seat.set_player(player_names_.at(entrant.player));
    seat.set_start(entrant.start);
  }
  return game_->prepare(settings).map([&](v1::Launch launch) {
    return LocalMatch{game_,
                      std::move(launch),
                      brains_,
                      {},
                      trial.shadow ? std::optional(player_names_.at(*trial.shadow)) : std::nullopt};
  });
}

// A level that is misspelt should not come to light an hour in.
Result<> Arena::check_each_kind(std::span<const Trial> trials) const {
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  for (const Trial& trial : trials) {
    if (!seen.emplace(trial.map, trial.rules, trial.seats.front().player).second) continue;
    if (const auto local = prepare(trial); !local) return pass_on(local);
  }
  return {};
}

Result<std::vector<std::optional<TrialOutcome>>> Arena::play(std::span<const Trial> trials) const {
  if (const auto sound = check_each_kind(trials); !sound) return pass_on(sound);
  std::vector<std::optional<TrialOutcome>> outcomes(trials.size());
  const auto played = play_in_parallel(trials.size(), flags_.jobs, [&](std::size_t index) {
    return play_one(trials[index], index + 1).map([&](std::optional<TrialOutcome> outcome) {
      outcomes[index] = std::move(outcome);
      return outcomes[index] && outcomes[index]->fault ? Played::with_fault : Played::well;
    });
  });
  if (!played) return pass_on(played);
  return outcomes;
}

Result<std::optional<TrialOutcome>> Arena::play_one(const Trial& trial, std::size_t number) const {
  const auto local = prepare(trial);
  if (!local) return pass_on(local);
  auto match = HeadlessMatch::start(*local, {.ticks = flags_.ticks, .shadow = local->shadow});
  if (!match) return pass_on(match);
  TrialOutcome outcome;
  while (!match->over() && !outcome.fault) {
    if (interrupted()) return std::nullopt;
    if (const auto stepped = match->step(false); !stepped) return pass_on(stepped);
    outcome.fault = fault_in(*match);
  }
  const server::SealedFrame& last = match->last();
  outcome.ticks = last.tick;
  outcome.checksum = Checksum{last.frame.checksum()};
  outcome.ending = last.frame.ending();
  if (!outcome.fault) return outcome;

  for (const v1::SeatLogLine& line : last.log) {
    if (line.kind() == v1::SeatLogLine::KIND_STOP) outcome.stopped_seats.push_back(line.seat());
  }
  outcome.shadow_differed = match->verdict() != nullptr && match->verdict()->differing_ticks > 0;
  outcome.command = command_for(trial, outcome.ticks);
  auto replay = record_fault(*local, outcome.ticks, number);
  if (!replay) return pass_on(replay);
  outcome.replay = std::move(*replay);
  return outcome;
}

// Playing it again costs less than recording every match in case it fails.
Result<std::string> Arena::record_fault(const LocalMatch& local, Tick ticks, std::size_t number) const {
  std::error_code error;
  std::filesystem::create_directories(flags_.failures_dir, error);
  if (error) return fail("cannot make {}: {}", printable(flags_.failures_dir), error.message());
  const v1::MatchSettings& settings = local.launch.settings();
  const std::string name = safe_file_name(
      fmt::format("{}-{}-{}-seed-{}", number, settings.map(), settings.rules(), settings.seed()));
  std::string path = std::filesystem::path(flags_.failures_dir) / (name + ".mreplay");
  auto match = HeadlessMatch::start(local, {.ticks = ticks, .record = path});
  if (!match) return pass_on(match);
  while (!match->over()) {
    if (const auto stepped = match->step(false); !stepped) return pass_on(stepped);
  }
  return path;
}

std::string Arena::command_for(const Trial& trial, Tick ticks) const {
  std::string command = fmt::format("muster match --map {} --rules {} --seed {} --ticks {}",
                                    shell_word(trial.map), shell_word(trial.rules), trial.seed, ticks);
  for (const Trial::Entrant& seat : trial.seats)
    command += " --seat " + shell_word(fmt::format("{},start={}", seat.player, seat.start));
  if (trial.shadow) command += " --shadow " + shell_word(*trial.shadow);
  const bool has_installed = std::ranges::any_of(brains_->entries(), [&](const auto& named) {
    return named.second.origin.parent_path() == std::filesystem::path(flags_.data_dir) / "brains";
  });
  if (has_installed && !flags_.data_dir.empty()) command += " --data-dir " + shell_word(flags_.data_dir);
  return command;
}

}  // namespace muster::cli
