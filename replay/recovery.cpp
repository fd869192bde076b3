#include "replay/recovery.hpp"

#include <utility>

#include "replay/reader.hpp"

namespace muster::replay {
namespace {

// A power cut can leave zeros or old blocks at the end of a file, so damage is where the file ends. A disk
// that cannot be read is another matter: nothing may be cut off on its word.
Result<Entry> next_sound_entry(Reader& reader) {
  auto entry = reader.next();
  if (!entry && reader.met_damage()) return Entry{};
  return entry;
}

void forget_what_is_older_than(Tick tick, Remains& remains) {
  auto& checkpoints = remains.checkpoints;
  while (checkpoints.size() > 1 && checkpoints[1].tick() <= tick) {
    const Tick between = checkpoints[1].tick() - checkpoints[0].tick();
    remains.frames.erase(remains.frames.begin(), remains.frames.begin() + between);
    checkpoints.erase(checkpoints.begin());
  }
}

}  // namespace

Result<Remains> read_remains(const std::filesystem::path& path, Tick ticks) {
  auto reader = Reader::open(path);
  if (!reader) return pass_on(reader);
  Remains remains;
  for (;;) {
    const auto entry = next_sound_entry(*reader);
    if (!entry) return pass_on(entry);
    if (entry->is_end()) break;
    if (entry->checkpoint) remains.checkpoints.push_back(*entry->checkpoint);
    if (entry->frame && !remains.checkpoints.empty()) remains.frames.push_back(*entry->frame);
    if (reader->tick() >= ticks) forget_what_is_older_than(reader->tick() - ticks, remains);
  }
  if (remains.checkpoints.empty())
    return fail("{} is cut short or damaged before its first checkpoint", reader->name());
  remains.header = reader->header();
  remains.ending = reader->ending();
  remains.sound_bytes = reader->offset();
  return remains;
}

Result<> close_unplayable(const std::filesystem::path& path, std::uint64_t sound_bytes) {
  const auto sink = reopen_file(path, sound_bytes);
  if (!sink) return pass_on(sink);
  auto reader = Reader::open(path);
  if (!reader) return pass_on(reader);
  for (;;) {
    const auto entry = reader->next();
    if (!entry) return pass_on(entry);
    if (entry->is_end()) break;
  }
  if (reader->ending()) return {};
  if (reader->offset() != sound_bytes)
    return fail("no chunk of {} ends at byte {}", reader->name(), sound_bytes);

  v1::Ending ending;
  ending.set_reason(v1::Ending::REASON_NOT_RESUMABLE);
  return make_chunk(ChunkKind::closing, reader->tick(), ending.SerializeAsString())
      .and_then([&](Bytes chunk) { return (*sink)->append(std::move(chunk)); })
      .and_then([&] { return (*sink)->sync(); });
}

}  // namespace muster::replay
