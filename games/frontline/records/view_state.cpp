#include "games/frontline/records/view_state.hpp"

namespace muster::frontline::records {
namespace {

// Only 32-bit steps, which JavaScript has.
class Mixer {
 public:
  void add(std::uint32_t word) {
    low_ = (low_ ^ word) * 0x9E3779B1U;
    low_ ^= low_ >> 15U;
    high_ = (high_ ^ low_) * 0x85EBCA6BU;
    high_ ^= high_ >> 13U;
  }

  template <class Row>
  void add(const std::vector<Row>& table) {
    add(static_cast<std::uint32_t>(table.size()));
    for (const Row& row : table) {
      for (const std::uint32_t word : words_of(row)) add(word);
    }
  }

  Checksum value() const { return Checksum{std::uint64_t{high_} << 32U | low_}; }

 private:
  std::uint32_t low_ = 1;
  std::uint32_t high_ = 1;
};

// Modulo 2^32, since the values may be a stranger's.
std::int32_t moved(std::int32_t from, std::int32_t velocity, Tick ticks) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(from) +
                                   static_cast<std::uint32_t>(velocity) * ticks);
}

}  // namespace

bool ViewState::allied(std::uint32_t team, std::uint32_t other) const {
  const auto offered = [this](std::uint32_t from, std::uint32_t to) {
    return std::ranges::any_of(
        offers, [&](const Offer& offer) { return offer.from_team == from && offer.to_team == to; });
  };
  return team == other || (offered(team, other) && offered(other, team));
}

bool ViewState::sees(Point place) const {
  if (legend.viewpoint.kind != protocol::Viewpoint::Kind::team) return true;
  if (place.x < 0 || place.z < 0) return false;
  const auto x = static_cast<std::uint32_t>(place.x / legend.fog_cell);
  const FogStrip* strip =
      find_row(fog, FogStrip::id_at(x, static_cast<std::uint32_t>(place.z / legend.fog_cell)));
  return strip != nullptr && (strip->seen >> x % FogStrip::cells & 1U) != 0;
}

Checksum checksum_of(const ViewState& state) {
  const auto& [match, seats, offers, units, duties, plans, contacts, wrecks, rounds, decoys, fog, tasks,
               sectors, mission, objectives, subjects, members, radio] = static_cast<const Tables&>(state);
  Mixer mixer;
  mixer.add(state.tick);
  const auto add = [&](const auto&... tables) { (mixer.add(tables), ...); };
  // Tables that came later stay out, so that readers of every release agree on it.
  add(match, seats, offers, units, duties, plans, contacts, wrecks, rounds, decoys, fog);
  return mixer.value();
}

void drift(ViewState& state, Tick to) {
  const Tick ticks = to - state.tick;
  for (Unit& unit : state.units) {
    unit.position = {moved(unit.position.x, unit.velocity.x, ticks),
                     moved(unit.position.z, unit.velocity.z, ticks)};
  }
  state.tick = to;
}

}  // namespace muster::frontline::records
