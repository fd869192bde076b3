#include "tests/determinism/pinned_match.hpp"

#include <filesystem>
#include <fstream>
#include <set>

#include "games/frontline/game.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/text.hpp"
#include "server/match.hpp"
#include "tests/determinism/pinned_scene.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using frontline::ContentKind;

constexpr Tick pins_per_match = 10;

// A tick's cost grows with the seats, and the whole set must stay quick enough for sanitizers and emulators.
Tick length_for(const PinnedMatch& match, int seats) {
  if (is_scene(match)) return scene_length;
  if (match.is_mission()) return 12'000;
  if (seats <= 4) return 27'000;
  return seats <= 8 ? 13'500 : 6'000;
}

std::set<std::string> shipped(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/content/" + folder)) {
    if (file.path().extension() == ".yaml") names.insert(file.path().stem().string());
  }
  return names;
}

Result<frontline::ContentText> find_shipped(ContentKind kind, std::string_view name) {
  return frontline::ContentLibrary{}.find(kind, name);
}

v1::MatchSettings mission_settings(const std::string& mission) {
  v1::MatchSettings settings;
  settings.set_mission(mission);
  settings.set_seed(1);
  settings.add_seats()->set_player("builtin:hard");
  return settings;
}

v1::MatchSettings settings_of(const PinnedMatch& match) {
  if (match.is_mission()) return mission_settings(match.map);
  const sim::Rules rules = must(frontline::read_rules(find_shipped, match.rules));
  const sim::Map map = must(frontline::read_map(must(find_shipped(ContentKind::map, match.map)), rules));
  v1::MatchSettings settings;
  settings.set_map(match.map);
  settings.set_rules(match.rules);
  settings.set_seed(1);
  for (std::size_t seat = 0; seat < map.starts.size(); ++seat)
    settings.add_seats()->set_player("builtin:hard");
  return must(frontline::complete_settings(settings));
}

}  // namespace

std::vector<PinnedMatch> pinned_matches() {
  std::vector<PinnedMatch> matches;
  for (const std::string& map : shipped("maps")) matches.push_back({map, "standard"});
  for (const std::string& rules : shipped("rules")) {
    if (rules != "standard") matches.push_back({"duel", rules});
  }
  matches.insert(matches.end(), {{"cold-start", "mission"}, {"whiteout", "mission"}});
  return matches;
}

sim::Scenario scenario_of(const PinnedMatch& match) {
  return must(frontline::scenario_of(must(frontline::Frontline().prepare(settings_of(match)))));
}

std::vector<std::string> play_for_pins(const PinnedMatch& match) {
  const frontline::Frontline game;
  const v1::MatchSettings settings = settings_of(match);
  const Tick length = length_for(match, settings.seats_size());
  const auto played = must(server::Match::start(game, must(game.prepare(settings)), length));
  std::vector<std::string> lines;
  for (bool over = false; !over;) {
    const server::SealedFrame sealed = played->step({});
    over = sealed.frame.has_ending();
    if (sealed.tick == 1 || sealed.tick % (length / pins_per_match) == 0 || over) {
      lines.push_back(
          fmt::format("{} {} {}", match.name(), sealed.tick, to_hex(Checksum{sealed.frame.checksum()})));
    }
  }
  return lines;
}

std::string pins_path() {
  return MUSTER_SOURCE_DIR "/tests/determinism/pins.txt";
}

std::vector<std::string> read_pins(const std::string& prefix, const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(prefix)) lines.push_back(line);
  }
  return lines;
}

}  // namespace muster::test
