#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <muster_frontline.h>

#include "games/frontline/records/view_state.hpp"

// A view, as the structs of the C interface.
namespace muster::frontline::c_api {

// What does not change during a match. The types point into the rest, so it stays where it is.
struct Almanac {
  static Result<std::unique_ptr<Almanac>> of(BytesView legend);

  records::Legend legend;
  std::uint32_t ticks_per_second = 0;
  std::vector<muster_frontline_point> starts;
  std::vector<muster_frontline_point> metal_spots;
  std::vector<std::vector<std::uint32_t>> products;
  std::vector<muster_frontline_type> types;
};

// One tick. It points into the almanac.
struct Reading {
  Reading(const records::ViewState& view, const Almanac& almanac);

  bool allied(std::uint32_t seat, std::uint32_t other) const;

  muster_frontline_match match{};
  std::vector<muster_frontline_seat> seats;
  std::vector<muster_frontline_unit> units;
  std::vector<muster_frontline_contact> contacts;
  std::vector<muster_frontline_wreck> wrecks;
  std::vector<muster_frontline_round> rounds;
  // Holds nothing but the offers of alliance.
  records::ViewState diplomacy;
};

}  // namespace muster::frontline::c_api
