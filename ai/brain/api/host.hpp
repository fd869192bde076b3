#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "ai/brain/api/brain.hpp"
#include "ai/brain/api/errands.hpp"
#include "ai/brain/api/knowledge.hpp"
#include "ai/brain/api/known_ground.hpp"

namespace muster::ai::brain {

// What becomes of an order, as `brain.order_counts` names it.
enum class Fate : std::uint8_t { given, dead, not_own, over_limit, not_seen, not_buildable, by_engine };
inline constexpr std::array fate_names{"given",    "dead",          "not_own",  "over_limit",
                                       "not_seen", "not_buildable", "by_engine"};
using FateCounts = std::array<std::int64_t, fate_names.size()>;

// All that the functions which a script calls can reach. Nothing here belongs to the match.
struct Host {
  Host(Seating given, const sim::World& world)
      : seating(std::move(given)),
        scenario(world.scenario()),
        terrain(world.terrain()),
        knowledge(scenario, seating.seat),
        setup_stream(world.state().globals.shared_random) {}
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() = default;

  const Picture& now() const { return knowledge.now(); }
  const sim::Rules& rules() const { return scenario.rules; }
  bool full_awareness() const { return seating.package->manifest().full_awareness; }

  void count(Fate fate, std::int64_t orders = 1) {
    fates_in_turn[sim::index_of(fate)] += orders;
    fates_in_match[sim::index_of(fate)] += orders;
  }

  const Seating seating;
  const sim::Scenario scenario;
  const sim::Terrain terrain;
  Knowledge knowledge;
  // Laid out by the first question of a turn that needs it.
  std::optional<KnownGround> ground;
  bool ground_is_stale = true;

  Thoughts thoughts;
  std::size_t units_ordered = 0;
  FateCounts fates_in_turn{};
  FateCounts fates_in_match{};
  std::int64_t refused_assignments = 0;
  Errands errands;
  std::optional<sim::Tick> last_said;

  sim::Random* shared_stream = nullptr;  // During a turn.
  std::uint32_t shared_draws = 0;
  sim::Random setup_stream;

  // References to tables in Lua's registry.
  struct Tables {
    int hooks = 0;
    int handles = 0;   // By the match's handle.
    int contacts = 0;  // Likewise.
    int types = 0;     // Each record by its index, and each index by its record and by its name.
  } tables;
};

}  // namespace muster::ai::brain
