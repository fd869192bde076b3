#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/record_reader.hpp"

// A reliable byte stream over unreliable datagrams that never waits to learn of a loss: each round of
// sending repeats what is unacknowledged, so a lost datagram costs one round and no round trip.
namespace muster::protocol {

struct Segment {
  std::uint64_t offset = 0;
  BytesView bytes;
};

// The lengths of what is missing and of what is held beyond the bytes received in order, by turns.
using Gaps = std::vector<std::uint32_t>;
inline constexpr std::size_t max_gaps = 8;

class StreamSender {
 public:
  static constexpr std::size_t max_fresh_segments = 8;
  static constexpr std::size_t max_repeated_segments = 3;
  static constexpr std::size_t max_bytes_in_flight = std::size_t{128} * 1024;

  void append(BytesView bytes) { unacknowledged_.append(bytes); }
  // False if it claims bytes that were never sent.
  bool acknowledge(std::uint64_t received);

  // One round's segments, a datagram each. They are valid until the stream next changes.
  std::vector<Segment> next_round();
  // The same without repeats, for a stream so thick that repeating it would cost more than waiting.
  std::vector<Segment> next_fresh_round();
  // What the receiver says that it lacks, after the bytes acknowledged.
  std::vector<Segment> fill(const Gaps& gaps) const;

  // For a carrier that loses nothing: all that is waiting, which then counts as acknowledged.
  Bytes take_all();

  std::uint64_t acknowledged_bytes() const { return acknowledged_; }
  bool has_in_flight() const { return acknowledged_ < sent_; }
  std::size_t unacknowledged_bytes() const { return unacknowledged_.size(); }
  bool has_unsent() const { return sent_ < sendable_end(); }
  // Waiting longer would save no datagram, and would put the stream behind.
  bool has_full_round() const;

 private:
  std::uint64_t sendable_end() const;
  Segment segment_at(std::uint64_t offset) const;

  Bytes unacknowledged_;
  std::uint64_t acknowledged_ = 0;
  std::uint64_t sent_ = 0;
  std::uint64_t repeat_cursor_ = 0;
};

class StreamReceiver {
 public:
  static constexpr std::size_t max_early_segments = 256;

  StreamReceiver(std::size_t window_bytes, std::size_t max_record_bytes)
      : window_bytes_(window_bytes), records_(max_record_bytes) {}

  // Drops what does not fit in the window; the sender repeats it once records have been read.
  void receive(Segment segment);
  std::uint64_t received() const { return received_; }
  Gaps gaps() const;
  RecordReader& records() { return records_; }

 private:
  void extend(Segment segment);

  std::size_t window_bytes_;
  RecordReader records_;
  std::uint64_t received_ = 0;
  std::map<std::uint64_t, Bytes> early_;
};

}  // namespace muster::protocol
