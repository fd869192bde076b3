#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "cli/serve/chosen_settings.hpp"
#include "games/frontline/game.hpp"

namespace muster::cli::hosting {

// All that a server reads from its operator's files, at its start and at each reload.
struct Provisions {
  // Waits for the disk, and changes nothing. With `running`, what needs a restart stays as it is there.
  static Provisions gather(const Sources& sources, const operations::Environment& environment,
                           const ChosenSettings* running = nullptr);

  bool flawless() const { return faults.empty() && unusable.empty(); }
  // A line for each of both.
  std::string complaints() const;

  ChosenSettings settings;
  Words need_restart;
  frontline::ContentLibrary library;
  std::shared_ptr<const frontline::BrainSource> brains;
  // Only at the start.
  std::vector<std::shared_ptr<const protocol::Game>> modules;
  std::optional<std::chrono::sys_seconds> certificate_expiry;
  std::uint16_t agones_port = 0;

  // No server starts with these.
  Faults faults;
  // Maps, rules and brains that cannot be played. A server starts without them, so that its matches resume.
  std::vector<Error> unusable;
};

}  // namespace muster::cli::hosting
