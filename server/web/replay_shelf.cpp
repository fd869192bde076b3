#include "server/web/replay_shelf.hpp"

#include <algorithm>
#include <limits>
#include <system_error>
#include <tuple>

#include "protocol/content.hpp"
#include "protocol/text.hpp"
#include "replay/reader.hpp"

namespace muster::web {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t match_id_digits = 32;

std::optional<ShelvedReplay> read_shelved(const fs::path& path) {
  const auto reader = replay::Reader::open(path);
  if (!reader) return std::nullopt;
  const v1::ReplayHeader& header = reader->header();
  ShelvedReplay replay{path,
                       header.match_id(),
                       header.room(),
                       header.started_at(),
                       header.launch().game(),
                       header.launch().settings()};
  // Another program may have written none.
  if (!is_match_id(replay.id))
    replay.id = to_hex(protocol::digest_of(header.SerializeAsString())).substr(0, match_id_digits);
  return replay;
}

ReplayOutcome read_outcome(const fs::path& path) {
  ReplayOutcome outcome{.bytes = bytes_in(path)};
  auto reader = replay::Reader::open(path);
  if (!reader) return outcome;
  // If the last checkpoint is damaged, the reader is still at the start.
  std::ignore = reader->seek(std::numeric_limits<Tick>::max());
  while (reader->next_frame().value_or(nullptr) != nullptr) {
  }
  outcome.last_tick = reader->tick();
  outcome.ending = reader->ending();
  return outcome;
}

}  // namespace

bool is_match_id(std::string_view text) {
  return text.size() == match_id_digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::uint64_t bytes_in(const fs::path& path) {
  std::error_code gone;
  const std::uint64_t bytes = fs::file_size(path, gone);
  return gone ? 0 : bytes;
}

const ShelvedReplay* ReplayShelf::find(const std::string& id) {
  if (const auto known = by_id_.find(id); known != by_id_.end() && bytes_in(known->second->path) > 0)
    return known->second;
  refresh();
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

std::vector<const ShelvedReplay*> ReplayShelf::newest_first() {
  refresh();
  std::vector<const ShelvedReplay*> replays;
  replays.reserve(by_id_.size());
  for (const auto& [id, replay] : by_id_) replays.push_back(replay);
  std::ranges::sort(replays, std::greater{},
                    [](const ShelvedReplay* replay) { return std::tie(replay->started_at, replay->path); });
  return replays;
}

const ReplayOutcome& ReplayShelf::outcome_of(const ShelvedReplay& replay) {
  ReplayOutcome& outcome = slots_.at(replay.path).outcome;
  if (outcome.bytes != bytes_in(replay.path)) outcome = read_outcome(replay.path);
  return outcome;
}

std::vector<fs::path> ReplayShelf::list_files() const {
  if (!place_) return {};
  std::error_code error;
  if (fs::is_regular_file(*place_, error)) return {*place_};
  std::vector<fs::path> paths;
  for (fs::directory_iterator entry(*place_, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (entry->path().extension() == replay::replay_container.extension && entry->is_regular_file(error))
      paths.push_back(entry->path());
  }
  return paths;
}

void ReplayShelf::refresh() {
  std::map<fs::path, Slot> present;
  for (const fs::path& path : list_files()) {
    auto known = slots_.extract(path);
    Slot& slot = known ? present.insert(std::move(known)).position->second : present[path];
    if (slot.replay) continue;
    if (const std::uint64_t bytes = bytes_in(path); std::exchange(slot.bytes_when_tried, bytes) != bytes)
      slot.replay = read_shelved(path);
  }
  slots_ = std::move(present);
  by_id_.clear();
  for (const auto& [path, slot] : slots_) {
    if (slot.replay) by_id_.emplace(slot.replay->id, &*slot.replay);
  }
}

}  // namespace muster::web
