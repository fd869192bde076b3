#include "protocol/repeating_stream.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocol/limits.hpp"

namespace muster::protocol {

bool StreamSender::acknowledge(std::uint64_t received) {
  if (received > sent_) return false;
  if (received > acknowledged_) {
    unacknowledged_.erase(0, static_cast<std::size_t>(received - acknowledged_));
    acknowledged_ = received;
  }
  return true;
}

Bytes StreamSender::take_all() {
  sent_ = acknowledged_ += unacknowledged_.size();
  return std::exchange(unacknowledged_, {});
}

bool StreamSender::has_full_round() const {
  return sent_ + max_fresh_segments * max_segment_bytes <= sendable_end();
}

std::uint64_t StreamSender::sendable_end() const {
  return acknowledged_ + std::min(unacknowledged_.size(), max_bytes_in_flight);
}

Segment StreamSender::segment_at(std::uint64_t offset) const {
  const auto size = std::min<std::uint64_t>(max_segment_bytes, sendable_end() - offset);
  return {offset,
          BytesView(unacknowledged_)
              .substr(static_cast<std::size_t>(offset - acknowledged_), static_cast<std::size_t>(size))};
}

std::vector<Segment> StreamSender::next_round() {
  std::vector<Segment> round;
  const auto add = [&](std::uint64_t offset) {
    round.push_back(segment_at(offset));
    return offset + round.back().bytes.size();
  };
  if (unacknowledged_.empty()) return round;

  // The receiver is waiting for the oldest bytes. In a quiet stream this segment holds everything.
  const std::uint64_t oldest_end = add(acknowledged_);
  const std::uint64_t sent_before = sent_;
  sent_ = std::max(sent_, oldest_end);

  // The rest of what is in flight takes turns, so that several gaps close within one round trip.
  if (repeat_cursor_ < oldest_end || repeat_cursor_ >= sent_before) repeat_cursor_ = oldest_end;
  while (round.size() < max_repeated_segments && repeat_cursor_ < sent_before) {
    repeat_cursor_ = add(repeat_cursor_);
    sent_ = std::max(sent_, repeat_cursor_);
  }

  std::ranges::copy(next_fresh_round(), std::back_inserter(round));
  return round;
}

std::vector<Segment> StreamSender::next_fresh_round() {
  std::vector<Segment> round;
  while (round.size() < max_fresh_segments && has_unsent()) {
    round.push_back(segment_at(sent_));
    sent_ += round.back().bytes.size();
  }
  return round;
}

std::vector<Segment> StreamSender::fill(const Gaps& gaps) const {
  std::vector<Segment> round;
  std::uint64_t begin = acknowledged_;
  for (std::size_t index = 0; index + 1 < gaps.size(); index += 2) {
    const std::uint64_t end = std::min(begin + gaps[index], sent_);
    for (std::uint64_t offset = begin; offset < end && round.size() < max_fresh_segments;) {
      Segment& segment = round.emplace_back(segment_at(offset));
      segment.bytes = segment.bytes.substr(0, static_cast<std::size_t>(end - offset));
      offset += segment.bytes.size();
    }
    begin += std::uint64_t{gaps[index]} + gaps[index + 1];
  }
  return round;
}

Gaps StreamReceiver::gaps() const {
  Gaps gaps;
  std::uint64_t held_to = received_;
  for (const auto& [offset, bytes] : early_) {
    if (offset > held_to) {
      if (gaps.size() == 2 * max_gaps) break;
      gaps.insert(gaps.end(), {static_cast<std::uint32_t>(offset - held_to), 0});
      held_to = offset;
    }
    const std::uint64_t end = std::max(held_to, offset + bytes.size());
    gaps.back() += static_cast<std::uint32_t>(end - held_to);
    held_to = end;
  }
  return gaps;
}

void StreamReceiver::receive(Segment segment) {
  const std::uint64_t window_end = received_ - records_.unread_bytes() + window_bytes_;
  if (segment.offset > window_end || segment.bytes.size() > window_end - segment.offset) return;

  if (segment.offset > received_) {
    if (early_.size() >= max_early_segments) return;
    Bytes& held = early_[segment.offset];
    if (segment.bytes.size() > held.size()) held = segment.bytes;
    return;
  }
  extend(segment);
  while (!early_.empty() && early_.begin()->first <= received_) {
    extend({early_.begin()->first, early_.begin()->second});
    early_.erase(early_.begin());
  }
}

void StreamReceiver::extend(Segment segment) {
  const std::uint64_t known = received_ - segment.offset;
  if (known >= segment.bytes.size()) return;
  records_.append(segment.bytes.substr(static_cast<std::size_t>(known)));
  received_ = segment.offset + segment.bytes.size();
}

}  // namespace muster::protocol
