#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/frontline/records/rows.hpp"
#include "protocol/game.hpp"

namespace muster::sim {
struct Scenario;
}

namespace muster::frontline::records {

// What a view's numbers stand for. records.proto describes the fields, and has more for those who draw.
struct Legend {
  struct UnitType {
    std::string name;
    std::string title;
    std::string mobility;
    std::int32_t health = 0;
    std::int32_t metal = 0;
    std::int32_t energy = 0;
  };
  struct Weapon {
    std::string name;
    std::string kind;
    std::int32_t gravity = 0;
  };

  protocol::Viewpoint viewpoint;
  Point map_size;
  std::int32_t fog_cell = 1;
  std::vector<std::uint32_t> teams;  // By seat. Neutral units have the seat after the last.
  std::vector<UnitType> unit_types;
  std::vector<Weapon> weapons;
  // How many a mission has.
  std::uint32_t objectives = 0;
  std::uint32_t members = 0;
  std::uint32_t transmissions = 0;
};

Bytes write_legend(const sim::Scenario& scenario, protocol::Viewpoint viewpoint);
// Its texts are safe to print.
Result<Legend> read_legend(BytesView bytes);
// What read_legend() makes of write_legend().
Legend legend_of(const sim::Scenario& scenario, protocol::Viewpoint viewpoint);
// Whether its types, seats and places can be taken for the scenario's.
bool is_legend_for(const Legend& legend, const sim::Scenario& scenario);

}  // namespace muster::frontline::records
