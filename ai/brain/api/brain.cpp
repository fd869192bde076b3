#include "ai/brain/api/brain.hpp"

#include <utility>

#include <fmt/core.h>

#include "ai/brain/api/inbox.hpp"
#include "ai/brain/api/mind.hpp"

namespace muster::ai::brain {

std::string Failure::notice() const {
  if (stage == Stage::playing) return fmt::format("stopped ({})", message);
  return fmt::format("{} ({})", stage == Stage::fitting ? "does not fit this game" : "could not start",
                     message);
}

Brain::Brain(Seating seating, const sim::World& world)
    : inbox_(std::make_unique<Inbox>(Viewer{seating.seat, seating.package->manifest().full_awareness})),
      mind_(std::make_unique<Mind>(std::move(seating), world)) {}

Brain::~Brain() = default;

bool Brain::observe(const sim::World& world) {
  return inbox_->observe(world);
}
bool Brain::observe(Picture picture, std::span<const Incident> incidents) {
  return inbox_->observe(std::move(picture), incidents);
}
void Brain::hear(ChatLine line) {
  inbox_->hear(std::move(line));
}
void Brain::note_refusals(std::size_t count) {
  inbox_->note_refusals(count);
}

void Brain::restore(std::string_view saved) {
  mind_->restore(saved);
}

Thoughts Brain::think(sim::Random* shared) {
  if (Delivery delivery = inbox_->begin_turn(); delivery.picture) {
    const Alarm alarm = mind_->take_turn(delivery, shared);
    inbox_->end_turn(alarm, std::move(*delivery.picture));
  }
  return mind_->take_thoughts();
}

std::string Brain::save() {
  std::string saved = mind_->save();
  if (failure()) inbox_->wake();
  return saved;
}

std::string Brain::report() {
  std::string text = mind_->report();
  if (failure()) inbox_->wake();
  return text;
}

const std::optional<Failure>& Brain::failure() const {
  return mind_->failure();
}

}  // namespace muster::ai::brain
