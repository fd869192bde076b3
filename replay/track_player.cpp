#include "replay/track_player.hpp"

#include <limits>

#include "protocol/text.hpp"

namespace muster::replay {

Result<TrackPlayer> TrackPlayer::open(Reader& reader, const protocol::Game& game) {
  if (const v1::Launch& launch = reader.header().launch(); !launch.settings().game().empty()) {
    return fail("{} is a replay of the game '{}', which Muster cannot show; play it back in that game",
                reader.name(), printable(launch.game()));
  }
  if (const std::string& id = reader.header().launch().game(); id != game.id())
    return fail("{} is a replay of the game '{}', not of {}", reader.name(), printable(id), game.id());
  TrackPlayer player(reader, game);
  if (const auto started = player.seek(0); !started) return pass_on(started);
  return player;
}

Result<> TrackPlayer::seek(Tick tick) {
  // Updates are cheap, so it always begins at a keyframe.
  const auto checkpoint = reader_->seek(tick);
  if (!checkpoint) return pass_on(checkpoint);
  if (auto loaded = view_.load((*checkpoint)->keyframe()); !loaded) return loaded;
  for (;;) {
    const auto update = step_no_further_than(tick);
    if (!update) return pass_on(update);
    if (*update == nullptr) break;
  }
  if (reader_->tick() < tick) return reader_->ends_before(tick);
  return {};
}

Result<const v1::Update*> TrackPlayer::step() {
  return step_no_further_than(std::numeric_limits<Tick>::max());
}

Result<const v1::Update*> TrackPlayer::step_no_further_than(Tick tick) {
  // The update comes with a chunk's last frame, so stopping short of that leaves it for the next step.
  while (reader_->tick() < tick) {
    const auto entry = reader_->next();
    if (!entry) return pass_on(entry);
    if (entry->is_end()) break;
    if (entry->update) return view_.apply(*entry->update).map([&] { return entry->update; });
    if (entry->checkpoint == nullptr) continue;
    // After a recovery the track starts afresh from this keyframe.
    if (const auto loaded = view_.load(entry->checkpoint->keyframe()); !loaded) return pass_on(loaded);
  }
  return nullptr;
}

}  // namespace muster::replay
