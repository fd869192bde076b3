#include "server/web/segment.hpp"

#include <optional>

#include "protocol/record_track.hpp"
#include "protocol/v1/page.pb.h"
#include "replay/simulated_player.hpp"

namespace muster::web {
namespace {

// As on a live feed.
constexpr Tick ticks_per_segment_update = 3;

// The segment's next frame, with the track's update if it has one. No frame at the segment's end.
replay::Entry next_in_segment(replay::Reader& reader, const AskedSegment& asked) {
  while (reader.tick() < asked.last_shown) {
    const replay::Entry entry = reader.next().value_or(replay::Entry{});
    // Reader::seek() goes back past a damaged checkpoint, so this may be the one that was asked for.
    if (entry.checkpoint == nullptr || entry.checkpoint->tick() > asked.start) return entry;
  }
  return {};
}

std::optional<v1::Segment> simulate_segment(replay::Reader& reader, const protocol::Game& game,
                                            const AskedSegment& asked) {
  if (!replay::can_simulate(game, reader.header().launch())) return std::nullopt;
  const auto checkpoint = reader.seek(asked.start);
  if (!checkpoint || (*checkpoint)->state().size() > asked.max_simulated_state_bytes) return std::nullopt;
  auto state = protocol::MatchState::launch(game, reader.header().launch());
  if (!state || !state->load(**checkpoint)) return std::nullopt;

  protocol::RecordTrack track(*state, asked.viewpoint);
  v1::Segment segment;
  *segment.mutable_start() = track.snapshot();
  Tick told = state->tick();
  while (const v1::Frame* frame = next_in_segment(reader, asked).frame) {
    if (!state->follow(*frame)) return std::nullopt;
    track.observe();
    if (state->tick() % ticks_per_segment_update != 0) continue;
    *segment.add_updates() = track.take_update();
    told = state->tick();
  }
  if (told < state->tick()) *segment.add_updates() = track.take_update();
  return segment;
}

Result<v1::Segment> copy_from_track(replay::Reader& reader, const AskedSegment& asked) {
  const auto checkpoint = reader.seek(asked.start);
  if (!checkpoint) return pass_on(checkpoint);
  v1::Segment segment;
  segment.set_from_track(true);
  v1::Snapshot& start = *segment.mutable_start() = **checkpoint;
  start.clear_state();
  start.clear_checksum();
  for (auto entry = next_in_segment(reader, asked); entry.frame; entry = next_in_segment(reader, asked)) {
    if (entry.update) *segment.add_updates() = *entry.update;
  }
  return segment;
}

}  // namespace

Result<Bytes> make_segment(replay::Reader& reader, const protocol::Game& game, const AskedSegment& asked) {
  if (const auto simulated = simulate_segment(reader, game, asked)) return simulated->SerializeAsString();
  return copy_from_track(reader, asked).map(&v1::Segment::SerializeAsString);
}

}  // namespace muster::web
