#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/match/headless.hpp"
#include "cli/match/local_brains.hpp"
#include "cli/trials/trial_options.hpp"
#include "games/frontline/content/library.hpp"

namespace muster::cli {

// One match of many. Its names are as the user gave them, so that a command can repeat it.
struct Trial {
  struct Entrant {
    std::string player;
    std::uint32_t start = 0;
  };

  std::string map;
  std::string rules;
  std::uint64_t seed = 0;
  // Each is a team of its own.
  std::vector<Entrant> seats{};
  std::optional<std::string> shadow{};
};

// A trial ends at its first fault: a brain that is stopped, or a shadow that differs.
struct TrialOutcome {
  Tick ticks = 0;
  Checksum checksum{};
  v1::Ending ending{};
  bool shadow_differed = false;
  std::optional<std::string> fault{};
  // The rest goes with a fault.
  std::vector<std::uint32_t> stopped_seats{};
  std::string replay{};
  std::string command{};
};

// Plays trials on several threads. Their outcomes depend on nothing but the trials.
class Arena {
 public:
  struct Map {
    std::string name;
    std::uint32_t starts = 0;
  };

  // Reads each map, ruleset and brain once. Where the flags name no maps or no rules, it has all that are
  // built in.
  static Result<Arena> open(const TrialFlags& flags, std::span<const std::string> players);

  const std::vector<Map>& maps() const { return maps_; }
  const std::vector<std::string>& rules() const { return rules_; }
  // Fails if so many trials are over the limit.
  static Result<> check_count(std::uint64_t trials);

  // In the trials' order. Those that an interrupt cut short or kept from starting have none.
  Result<std::vector<std::optional<TrialOutcome>>> play(std::span<const Trial> trials) const;

 private:
  explicit Arena(TrialFlags flags) : flags_(std::move(flags)) {}
  Result<> gather_content(frontline::ContentLibrary& library);
  Result<> count_starts();
  Result<LocalMatch> prepare(const Trial& trial) const;
  Result<> check_each_kind(std::span<const Trial> trials) const;
  Result<std::optional<TrialOutcome>> play_one(const Trial& trial, std::size_t number) const;
  Result<std::string> record_fault(const LocalMatch& local, Tick ticks, std::size_t number) const;
  std::string command_for(const Trial& trial, Tick ticks) const;

  TrialFlags flags_;
  std::vector<Map> maps_;
  std::vector<std::string> rules_;
  // From the user's names to the game's.
  std::map<std::string, std::string> map_names_;
  std::map<std::string, std::string> rules_names_;
  std::map<std::string, std::string> player_names_;
  std::shared_ptr<protocol::Game> game_;
  std::shared_ptr<frontline::BrainLibrary> brains_;
};

}  // namespace muster::cli
