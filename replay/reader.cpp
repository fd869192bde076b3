#include "replay/reader.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace muster::replay {

Result<Reader> Reader::open(const std::filesystem::path& path) {
  auto file = ChunkFile::open(path, replay_container);
  if (!file) return pass_on(file);
  Reader reader(std::move(*file));
  if (const auto started = reader.read_header(); !started) return pass_on(started);
  return reader;
}

Result<> Reader::read_header() {
  const auto chunk = file_.chunk_at(offset_);
  if (!chunk) return explain(chunk.error(), offset_, 0);
  if (!*chunk) return fail("{} is cut short inside its header, so it holds no match", name());
  const auto parsed = (*chunk)->head.kind == ChunkKind::header ? file_.parse_body(**chunk, header_)
                                                               : damage("it does not begin with a header");
  if (!parsed) return explain(parsed.error(), offset_, 0);
  offset_ = (*chunk)->end();
  checksum_ = Checksum{header_.checksum()};
  return {};
}

Result<Entry> Reader::next() {
  while (next_in_chunk_ == frames_.frames_size()) {
    if (ending_) return Entry{};
    const auto chunk = file_.chunk_at(offset_);
    if (!chunk) return explain(chunk.error(), offset_, tick_);
    if (!*chunk) return Entry{};
    if (const auto read = read_body(**chunk); !read) return explain(read.error(), offset_, tick_);
    offset_ = (*chunk)->end();
    if ((*chunk)->head.kind == ChunkKind::checkpoint) return Entry{.checkpoint = &checkpoint_};
    if ((*chunk)->head.kind == ChunkKind::save) return Entry{.save = &save_};
  }
  return take_frame();
}

Result<const v1::Frame*> Reader::next_frame() {
  for (;;) {
    const auto entry = next();
    if (!entry) return pass_on(entry);
    if (entry->frame != nullptr || entry->is_end()) return entry->frame;
  }
}

std::optional<Tick> Reader::checkpoint_before(Tick tick) {
  const auto chunk = index_.find(file_, tick);
  return chunk ? std::optional(chunk->head.tick) : std::nullopt;
}

Result<const v1::Snapshot*> Reader::seek(Tick tick) {
  auto chunk = index_.find(file_, tick);
  if (!chunk) return fail("{} is cut short or damaged before its first checkpoint", name());
  auto read = read_checkpoint(*chunk);
  // The tick of a damaged checkpoint is the last good one, and can still be reached from the one before.
  if (!read && tick > 0 && chunk->head.tick == tick) {
    chunk = index_.find(file_, tick - 1).value_or(*chunk);
    read = read_checkpoint(*chunk);
  }
  if (!read) return explain(read.error(), chunk->offset, chunk->head.tick);
  offset_ = chunk->end();
  frames_.Clear();
  next_in_chunk_ = 0;
  tick_ = checkpoint_.tick();
  checksum_ = Checksum{checkpoint_.checksum()};
  ending_.reset();
  return &checkpoint_;
}

Result<const v1::Snapshot*> Reader::seek_save(Tick tick) {
  const auto chunk = index_.find_save(file_, tick);
  if (!chunk) return seek(0);
  if (const auto sought = seek(chunk->head.tick); !sought) return sought;
  while (tick_ < chunk->head.tick) {
    const auto frame = next_frame();
    if (!frame) return pass_on(frame);
    if (*frame == nullptr) return ends_before(chunk->head.tick);
  }
  if (const auto read = read_save(*chunk); !read) return explain(read.error(), chunk->offset, tick_);
  return &save_;
}

tl::unexpected<Error> Reader::ends_before(Tick wanted) const {
  return fail("the replay ends at tick {}, before tick {}", tick_, wanted);
}

ChunkFile::Read<void> Reader::read_body(const ChunkPlace& chunk) {
  switch (chunk.head.kind) {
    case ChunkKind::frames:
      if (chunk.head.tick != tick_ + 1) return damage("frames are missing or out of order");
      return read_frames(chunk);
    case ChunkKind::checkpoint:
      if (chunk.head.tick != tick_) return damage("frames are missing before a checkpoint");
      return read_checkpoint(chunk);
    case ChunkKind::closing:
      if (chunk.head.tick != tick_) return damage("frames are missing before the closing");
      return read_closing(chunk);
    case ChunkKind::save:
      if (chunk.head.tick > tick_) return damage("frames are missing before a save");
      return read_save(chunk);
    default: return file_.stored_body(chunk).map([](const Bytes& /*unknown*/) {});
  }
}

ChunkFile::Read<void> Reader::read_frames(const ChunkPlace& chunk) {
  v1::ReplayFrames body;
  if (auto parsed = file_.parse_body(chunk, body); !parsed) return parsed;
  const auto& frames = body.frames();
  if (frames.empty()) return damage("a chunk has no frames");
  if (std::any_of(frames.begin(), std::prev(frames.end()), std::mem_fn(&v1::Frame::has_ending)))
    return damage("frames follow the ending");
  if (body.track().tick() != tick_ + static_cast<Tick>(frames.size()))
    return damage("the record track is out of step with the frames");
  frames_ = std::move(body);
  next_in_chunk_ = 0;
  return {};
}

ChunkFile::Read<void> Reader::read_checkpoint(const ChunkPlace& chunk) {
  if (auto parsed = file_.parse_body(chunk, checkpoint_); !parsed) return parsed;
  if (checkpoint_.tick() != chunk.head.tick || checkpoint_.keyframe().tick() != chunk.head.tick)
    return damage("a checkpoint is not of the tick that its head gives");
  return {};
}

ChunkFile::Read<void> Reader::read_save(const ChunkPlace& chunk) {
  if (auto parsed = file_.parse_body(chunk, save_); !parsed) return parsed;
  if (save_.tick() != chunk.head.tick) return damage("a save is not of the tick that its head gives");
  return {};
}

ChunkFile::Read<void> Reader::read_closing(const ChunkPlace& chunk) {
  v1::Ending ending;
  return file_.parse_body(chunk, ending).map([&] { ending_ = std::move(ending); });
}

Entry Reader::take_frame() {
  const v1::Frame& frame = frames_.frames(next_in_chunk_++);
  ++tick_;
  checksum_ = Checksum{frame.checksum()};
  if (frame.has_ending()) ending_ = frame.ending();
  if (next_in_chunk_ < frames_.frames_size()) return {.frame = &frame};
  return {.frame = &frame, .update = &frames_.track(), .log = &frames_.log()};
}

tl::unexpected<Error> Reader::explain(const ReadFault& fault, std::uint64_t offset, Tick tick) {
  met_damage_ = fault.damage;
  if (!fault.damage) return fail("cannot read {}: {}", name(), fault.what);
  return fail("{} is damaged at byte {}, after tick {}: {}", name(), offset, tick, fault.what);
}

}  // namespace muster::replay
