#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/battlefield.hpp"

// Searches of the contact lists. They work in whole sectors, and leave the exact range to weapon selection.
namespace muster::sim {

struct Search {
  Row seeker = 0;
  Layer layer = Layer::ground;
  Envelope range;
  std::function<bool(Row)> wanted = [](Row) { return true; };
};

enum class Pick : std::uint8_t { random, closest };

// The wanted enemies that the seeker's team detects, in the first ring of sectors that has any. Those in a
// corner of the ring come twice.
std::vector<Row> first_ring(const Battlefield& field, const Search& search);

std::optional<Row> pick_target(Battlefield& field, Search search, Pick pick);
// The closest pick prefers fixed ones, and the random pick mobile ones.
std::optional<Row> pick_air_defence(Battlefield& field, const Search& search, Pick pick);

}  // namespace muster::sim
