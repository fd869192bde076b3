#include "replay/reader.hpp"

#include <utility>

#include "protocol/compression.hpp"
#include "protocol/wire.hpp"

namespace muster::replay {

Result<Reader> Reader::open(const std::filesystem::path& path) {
  auto file = open_file(path, "rb");
  if (!file) return pass_on(file);
  Reader reader(std::move(*file), path.string());
  if (const auto started = reader.read_start(); !started) return pass_on(started);
  return reader;
}

Result<> Reader::read_start() {
  const auto start = read(preamble_bytes);
  if (!start) return pass_on(start);
  if (start->empty()) return fail("{} is empty", name_);
  if (!magic.starts_with(start->substr(0, magic.size()))) return fail("{} is not a Muster replay", name_);
  if (start->size() == preamble_bytes) {
    if (const auto version = read_little_endian<std::uint32_t>(*start, magic.size());
        version != format_version) {
      return fail("{} is in replay format {}, and this release reads format {}; upgrade Muster", name_,
                  version, format_version);
    }
  }
  const auto chunk = next_chunk(ChunkKind::header);
  if (!chunk) return pass_on(chunk);
  if (!*chunk) return fail("{} is cut short inside its header, so it holds no match", name_);
  if (!protocol::parse_into(header_, (*chunk)->body)) return damaged("its header does not parse");
  checksum_ = Checksum{header_.checksum()};
  return {};
}

Result<const v1::Frame*> Reader::next_frame() {
  while (!ending_ && next_in_chunk_ == frames_.frames_size()) {
    const auto chunk = next_chunk(ChunkKind::frames);
    if (!chunk) return pass_on(chunk);
    if (!*chunk) return nullptr;
    if ((*chunk)->head.tick != tick_ + 1) return damaged("frames are missing or out of order");
    next_in_chunk_ = 0;
    if (!protocol::parse_into(frames_, (*chunk)->body)) {
      frames_.Clear();
      return damaged("its frames do not parse");
    }
  }
  if (ending_) return nullptr;

  const v1::Frame& frame = frames_.frames(next_in_chunk_++);
  ++tick_;
  checksum_ = Checksum{frame.checksum()};
  if (frame.has_ending()) ending_ = frame.ending();
  return &frame;
}

Result<Bytes> Reader::read(std::size_t count) {
  auto bytes = read_up_to(*file_, count);
  if (!bytes) return fail("cannot read {}: {}", name_, bytes.error().message);
  offset_ += bytes->size();
  return bytes;
}

Result<std::optional<Reader::Chunk>> Reader::next_chunk(ChunkKind kind) {
  for (;;) {
    chunk_offset_ = offset_;
    const auto head_bytes = read(chunk_head_bytes);
    if (!head_bytes) return pass_on(head_bytes);
    if (head_bytes->size() < chunk_head_bytes) return std::nullopt;
    const auto head = read_chunk_head(*head_bytes);
    if (!head) return damaged("a chunk's head fails its hash");
    if (head->stored_bytes > max_chunk_bytes) return damaged("a chunk is over the limit of 128 MiB");

    const auto stored = read(head->stored_bytes);
    if (!stored) return pass_on(stored);
    if (stored->size() < head->stored_bytes) return std::nullopt;
    if (!head->matches(*stored)) return damaged("a chunk fails its hash");
    if (head->kind != kind) continue;

    auto body = protocol::decompress(*stored, max_chunk_bytes);
    if (!body) return damaged(body.error().message);
    return Chunk{*head, std::move(*body)};
  }
}

tl::unexpected<Error> Reader::damaged(std::string_view what) const {
  return fail("{} is damaged at byte {}, after tick {}: {}", name_, chunk_offset_, tick_, what);
}

}  // namespace muster::replay
