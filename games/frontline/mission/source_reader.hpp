#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/map_frame.hpp"
#include "games/frontline/mission/source.hpp"

// What the readers of a mission's parts share.
namespace muster::frontline::mission {

// The subjects that every mission has.
inline constexpr std::array<std::string_view, 3> whole_subjects{"players", "commander", "anybody"};

// A force as it is written, kept until every name is known.
struct WrittenForce {
  Section section;
  std::size_t index = 0;
};

// Reads into a source that has its rules and its ground.
class SourceReader {
 public:
  SourceReader(const Section& top, const Section& points, Source& source);
  SourceReader(const SourceReader&) = delete;
  SourceReader& operator=(const SourceReader&) = delete;

  const Section& top() const { return *top_; }
  Source& source() const { return *source_; }

  // On the map.
  sim::Vec2 point(const Section& section, std::string_view key) const;
  // A name, or a list of waypoints.
  std::vector<sim::Waypoint> route(const Section& section, std::string_view key) const;
  // Without the key, it always holds.
  Condition condition(const Section& section, std::string_view key = "when") const;
  // Without the key `side`, it is the fallback.
  Owner owner(const Section& section, Owner fallback) const;
  Owner first_enemy() const;

 private:
  void read_counters();
  void read_routes();
  void read_areas();
  void read_sides();
  std::vector<sim::Waypoint> waypoints(const Section& section, std::string_view key) const;

  const Section* top_;
  Source* source_;
  Symmetry symmetry_{{}, 1};
  MapFrame frame_;
  Names route_names_;
  std::vector<std::vector<sim::Waypoint>> routes_;
};

// Whether a name is taken by one of the subjects that every mission has.
bool is_reserved_subject(std::string_view name);

// Of the forces that something can refer to: those that have a name and are not neutral.
Names force_names(const Source& source);
// The place in Source::forces of one of those.
std::uint32_t force_named(const Source& source, std::string_view name);
std::optional<std::uint32_t> choose_force(const Section& section, std::string_view key, const Source& source);

std::vector<WrittenForce> read_forces(const SourceReader& reader);
// Triggers, objectives, and what happens when the forces are destroyed.
void read_events(const SourceReader& reader, const std::vector<WrittenForce>& forces);

}  // namespace muster::frontline::mission
