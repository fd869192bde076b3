#include "protocol/wire.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::protocol {

bool parse_into(google::protobuf::MessageLite& message, BytesView bytes) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Otherwise a stranger's invalid UTF-8 writes to our standard error.
  const google::protobuf::LogSilencer silencer;
#endif
  return bytes.size() <= max_bulk_bytes &&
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
