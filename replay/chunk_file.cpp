#include "replay/chunk_file.hpp"

#include <cstdio>
#include <system_error>
#include <utility>

#include "protocol/compression.hpp"
#include "protocol/platform.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::replay {
namespace {

tl::unexpected<ReadFault> unreadable(std::string why) {
  return tl::unexpected(ReadFault{false, std::move(why)});
}

}  // namespace

Result<ChunkFile> ChunkFile::open(const std::filesystem::path& path, const Container& container) {
  auto file = open_file(path, "rb");
  if (!file) return pass_on(file);
  const std::string name = printable(path.string());
  const auto start = read_up_to(**file, container.preamble_bytes());
  if (!start) return fail("cannot read {}: {}", name, start.error().message);
  if (start->empty()) return fail("{} is empty", name);
  if (!container.magic.starts_with(start->substr(0, container.magic.size())))
    return fail("{} is not a Muster {}", name, container.name);
  if (start->size() == container.preamble_bytes()) {
    const auto version = read_little_endian<std::uint32_t>(*start, container.magic.size());
    if (version != container.version) {
      return fail("{} is in {} format {}, and this release reads format {}; upgrade Muster", name,
                  container.name, version, container.version);
    }
  }
  if (std::fseek(file->get(), 0, SEEK_SET) != 0)
    return fail("cannot seek in {}: {}; copy it to a file first", name, last_system_error());
  return ChunkFile(std::move(*file), name);
}

ChunkFile::Read<std::optional<ChunkPlace>> ChunkFile::chunk_at(std::uint64_t offset) {
  const auto bytes = read(offset, chunk_head_bytes);
  if (!bytes) return pass_on(bytes);
  if (bytes->size() < chunk_head_bytes) return std::nullopt;
  const auto head = read_chunk_head(*bytes);
  if (!head) return damage("a chunk's head fails its hash");
  if (head->stored_bytes > max_chunk_bytes) return damage("a chunk is over the limit of 128 MiB");
  const ChunkPlace chunk{*head, offset};
  return reaches(chunk.end()).map([&](bool whole) { return whole ? std::optional(chunk) : std::nullopt; });
}

ChunkFile::Read<Bytes> ChunkFile::stored_body(const ChunkPlace& chunk) {
  auto stored = read(chunk.offset + chunk_head_bytes, chunk.head.stored_bytes);
  if (stored && !chunk.head.matches(*stored)) return damage("a chunk fails its hash");
  return stored;
}

ChunkFile::Read<void> ChunkFile::parse_body(const ChunkPlace& chunk, google::protobuf::MessageLite& message) {
  const auto stored = stored_body(chunk);
  if (!stored) return pass_on(stored);
  const auto body = protocol::decompress(*stored, max_chunk_bytes);
  if (!body) return damage(body.error().message);
  if (!protocol::parse_into(message, *body))
    return damage("a chunk does not parse, or holds too many messages");
  return {};
}

ChunkFile::Read<bool> ChunkFile::reaches(std::uint64_t offset) {
  if (offset <= size_) return true;
  const auto size = seek_file_end(*file_);
  if (!size) return unreadable(size.error().message);
  size_ = *size;
  return offset <= size_;
}

ChunkFile::Read<Bytes> ChunkFile::read(std::uint64_t offset, std::size_t count) {
  auto bytes = seek_file(*file_, offset).and_then([&] { return read_up_to(*file_, count); });
  if (!bytes) return unreadable(bytes.error().message);
  return std::move(*bytes);
}

bool is_container(const std::filesystem::path& path, const Container& container) {
  // Reading from a pipe would take its bytes.
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
  const auto start = open_file(path, "rb").and_then([&](const File& file) {
    return read_up_to(*file, container.magic.size());
  });
  return start && *start == container.magic;
}

}  // namespace muster::replay
