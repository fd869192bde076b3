#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::web {

// 32 hexadecimal digits, in lower case.
bool is_match_id(std::string_view text);

struct ShelvedReplay {
  std::filesystem::path path;
  std::string id;
  std::string room;
  std::int64_t started_at = 0;
  std::string game;
  v1::MatchSettings settings;
};

// As far as the file can be read.
struct ReplayOutcome {
  std::uint64_t bytes = 0;
  Tick last_tick = 0;
  std::optional<v1::Ending> ending{};
};

// The replays of a directory, or one file, by the ids in their headers. It reads each header once. What it
// points to is valid until the next find() or newest_first().
class ReplayShelf {
 public:
  explicit ReplayShelf(std::optional<std::filesystem::path> place) : place_(std::move(place)) {}

  const ShelvedReplay* find(const std::string& id);
  std::vector<const ShelvedReplay*> newest_first();
  // Read again only when the file's size has changed.
  const ReplayOutcome& outcome_of(const ShelvedReplay& replay);

 private:
  struct Slot {
    // Empty while the header cannot be read.
    std::optional<ShelvedReplay> replay;
    std::uint64_t bytes_when_tried = 0;
    ReplayOutcome outcome;
  };

  std::vector<std::filesystem::path> list_files() const;
  void refresh();

  std::optional<std::filesystem::path> place_;
  std::map<std::filesystem::path, Slot> slots_;
  std::map<std::string, const ShelvedReplay*> by_id_;
};

// 0 if it is gone.
std::uint64_t bytes_in(const std::filesystem::path& path);

}  // namespace muster::web
