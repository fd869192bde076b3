#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "ai/brain/api/brain.hpp"
#include "protocol/game.hpp"

namespace muster::frontline {

// Carries work from a match to its brain's thread, and the outcome back. Its jobs may outlive the match.
class BrainWorker : public std::enable_shared_from_this<BrainWorker> {
 public:
  struct Outcome {
    std::vector<ai::brain::Thoughts> turns;
    Duration time{};
  };

  BrainWorker(ai::brain::Seating seating, const sim::World& world) : brain_(std::move(seating), world) {}

  ai::brain::Brain& brain() { return brain_; }

  // These never wait for the brain.
  void want_turn();
  void want_save();
  // Has the thinkers do what is wanted, unless they are about to.
  void send_to(protocol::Thinkers& thinkers);
  Outcome take_outcome();
  std::optional<std::string> last_save() const;

  // Does what is wanted on this thread, once any other has finished.
  void work(sim::Random* shared = nullptr);

 private:
  struct Wanted {
    bool turn = false;
    bool save = false;
  };

  ai::brain::Brain brain_;
  std::mutex working_;
  // For all that follows. It is never held while the brain runs.
  mutable std::mutex mutex_;
  Wanted wanted_;
  bool sent_ = false;
  Outcome outcome_;
  std::optional<std::string> last_save_;
};

}  // namespace muster::frontline
