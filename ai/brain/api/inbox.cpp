#include "ai/brain/api/inbox.hpp"

#include <utility>

#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {

bool Brain::Inbox::is_due(sim::Tick tick) {
  if (waiting_.incidents.size() > max_waiting_incidents) waiting_.incidents.resize(max_waiting_incidents);
  return !busy_ && (alarm_.wants_news || tick >= alarm_.at || !waiting_.chat.empty() || waiting_.picture);
}

bool Brain::Inbox::observe(const sim::World& world) {
  if (!is_playing(world, viewer_.seat)) return false;
  const std::scoped_lock lock(mutex_);
  note_incidents(world, viewer_, alarm_.wants_news, waiting_.incidents);
  if (!is_due(world.state().globals.tick)) return false;
  if (!waiting_.picture) waiting_.picture = std::exchange(spare_, {});
  take_picture(world, viewer_, *waiting_.picture);
  return true;
}

bool Brain::Inbox::observe(Picture picture, std::span<const Incident> incidents) {
  if (!picture.playing) return false;
  const std::scoped_lock lock(mutex_);
  waiting_.incidents.insert(waiting_.incidents.end(), incidents.begin(), incidents.end());
  if (!is_due(picture.tick)) return false;
  waiting_.picture = std::move(picture);
  return true;
}

void Brain::Inbox::hear(ChatLine line) {
  line.text = one_line(line.text, max_chat_bytes);
  const std::scoped_lock lock(mutex_);
  if (waiting_.chat.size() < max_waiting_chat_lines) waiting_.chat.push_back(std::move(line));
}

void Brain::Inbox::note_refusals(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  waiting_.refusals += count;
}

Delivery Brain::Inbox::begin_turn() {
  const std::scoped_lock lock(mutex_);
  if (!waiting_.picture) return {};
  busy_ = true;
  return std::exchange(waiting_, {});
}

void Brain::Inbox::end_turn(Alarm alarm, Picture old) {
  const std::scoped_lock lock(mutex_);
  busy_ = false;
  alarm_ = alarm;
  spare_ = std::move(old);
}

void Brain::Inbox::wake() {
  const std::scoped_lock lock(mutex_);
  alarm_.at = 0;
}

}  // namespace muster::ai::brain
