#include "protocol/wire.hpp"

#include <google/protobuf/arena.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::protocol {
namespace {

// Two bytes on the wire can become a message of a hundred in memory.
constexpr std::size_t max_parts_bytes = 64 * mib;
constexpr std::size_t surely_harmless_bytes = 256 * kib;

// Ends early once what has been parsed from it takes too much of the arena.
class RationedInput final : public google::protobuf::io::ZeroCopyInputStream {
 public:
  RationedInput(BytesView bytes, const google::protobuf::Arena& arena)
      : bytes_(bytes.data(), static_cast<int>(bytes.size()), static_cast<int>(16 * kib)), arena_(arena) {}

  bool overdrawn() const { return arena_.SpaceAllocated() > max_parts_bytes; }

  bool Next(const void** data, int* size) override { return !overdrawn() && bytes_.Next(data, size); }
  void BackUp(int count) override { bytes_.BackUp(count); }
  bool Skip(int count) override { return bytes_.Skip(count); }
  std::int64_t ByteCount() const override { return bytes_.ByteCount(); }

 private:
  google::protobuf::io::ArrayInputStream bytes_;
  const google::protobuf::Arena& arena_;
};

// A trial on an arena, which counts the messages and lists but not the bytes that strings hold.
bool parses_within_memory(const google::protobuf::MessageLite& kind, BytesView bytes) {
  google::protobuf::Arena arena;
  RationedInput input(bytes, arena);
  return kind.New(&arena)->ParseFromZeroCopyStream(&input) && !input.overdrawn();
}

}  // namespace

bool parse_into(google::protobuf::MessageLite& message, BytesView bytes) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Otherwise a stranger's invalid UTF-8 writes to our standard error.
  const google::protobuf::LogSilencer silencer;
#endif
  return bytes.size() <= max_bulk_bytes &&
         (bytes.size() <= surely_harmless_bytes || parses_within_memory(message, bytes)) &&
         message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

Bytes as_record(const google::protobuf::MessageLite& message) {
  Bytes record;
  {
    google::protobuf::io::StringOutputStream sink(&record);
    google::protobuf::io::CodedOutputStream stream(&sink);
    stream.WriteVarint64(message.ByteSizeLong());
    message.SerializeWithCachedSizes(&stream);
  }
  return record;
}

std::string name_of(const v1::Ending& ending) {
  constexpr std::string_view prefix = "REASON_";
  if (!v1::Ending::Reason_IsValid(ending.reason())) return "unspecified";
  return lower_case(v1::Ending::Reason_Name(ending.reason())).substr(prefix.size());
}

}  // namespace muster::protocol
