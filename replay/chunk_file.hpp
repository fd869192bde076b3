#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/files.hpp"
#include "replay/chunk.hpp"

namespace google::protobuf {
class MessageLite;
}

namespace muster::replay {

struct ChunkPlace {
  ChunkHead head;
  std::uint64_t offset = 0;

  std::uint64_t end() const { return offset + chunk_head_bytes + head.stored_bytes; }
};

struct ReadFault {
  // Otherwise the file could not be read, and may well be sound.
  bool damage = false;
  std::string what;
};

// Reads the chunks of a container, in any order. The file may grow meanwhile.
class ChunkFile {
 public:
  template <class T>
  using Read = tl::expected<T, ReadFault>;

  static Result<ChunkFile> open(const std::filesystem::path& path, const Container& container);

  // Nothing if the file ends before the chunk does.
  Read<std::optional<ChunkPlace>> chunk_at(std::uint64_t offset);
  // The body as it is stored, once its hash has been checked.
  Read<Bytes> stored_body(const ChunkPlace& chunk);
  Read<void> parse_body(const ChunkPlace& chunk, google::protobuf::MessageLite& message);

  // Safe to print.
  const std::string& name() const { return name_; }

 private:
  ChunkFile(File file, std::string name) : file_(std::move(file)), name_(std::move(name)) {}
  Read<bool> reaches(std::uint64_t offset);
  Read<Bytes> read(std::uint64_t offset, std::size_t count);

  File file_;
  std::string name_;
  std::uint64_t size_ = 0;
};

inline tl::unexpected<ReadFault> damage(std::string_view what) {
  return tl::unexpected(ReadFault{true, std::string(what)});
}

// By its first bytes. False if they cannot be read.
bool is_container(const std::filesystem::path& path, const Container& container);

}  // namespace muster::replay
