#pragma once

#include <cstdint>

#include "sim/rules.hpp"
#include "sim/state/table.hpp"

namespace muster::sim {

// Ballistic rounds and bombs.
struct Projectiles {
  Column<RoundId> id;
  Column<WeaponId> weapon;
  Column<SeatId> seat;
  Column<UnitHandle> launcher;
  Column<UnitHandle> target;  // Only of a guided bomb.
  Column<Vec3> position;
  Column<Vec3> velocity;
  Column<Tick> arrives_at;

  Row size() const { return static_cast<Row>(weapon.size()); }
};

void columns(MaybeConst<Projectiles> auto& table, auto&& visit) {
  auto& [id, weapon, seat, launcher, target, position, velocity, arrives_at] = table;
  visit("id", id);
  visit("weapon", weapon);
  visit("seat", seat);
  visit("launcher", launcher);
  visit("target", target);
  visit("position", position);
  visit("velocity", velocity);
  visit("arrives_at", arrives_at);
}

// Impacts that are due, with nothing in flight.
struct Shells {
  Column<RoundId> id;
  Column<WeaponId> weapon;
  Column<SeatId> seat;
  Column<UnitHandle> launcher;
  Column<Vec2> place;
  Column<Tick> arrives_at;

  Row size() const { return static_cast<Row>(weapon.size()); }
};

void columns(MaybeConst<Shells> auto& table, auto&& visit) {
  auto& [id, weapon, seat, launcher, place, arrives_at] = table;
  visit("id", id);
  visit("weapon", weapon);
  visit("seat", seat);
  visit("launcher", launcher);
  visit("place", place);
  visit("arrives_at", arrives_at);
}

// Each is a whole salvo.
struct Missiles {
  Column<RoundId> id;
  Column<WeaponId> weapon;
  Column<SeatId> seat;
  Column<UnitHandle> launcher;
  Column<UnitHandle> target;
  Column<Vec3> aim;  // Where the target was last, or a decoy is.
  Column<Vec3> position;
  Column<Vec3> velocity;
  Column<Tick> age;
  Column<std::uint8_t> count;

  Row size() const { return static_cast<Row>(weapon.size()); }
};

void columns(MaybeConst<Missiles> auto& table, auto&& visit) {
  auto& [id, weapon, seat, launcher, target, aim, position, velocity, age, count] = table;
  visit("id", id);
  visit("weapon", weapon);
  visit("seat", seat);
  visit("launcher", launcher);
  visit("target", target);
  visit("aim", aim);
  visit("position", position);
  visit("velocity", velocity);
  visit("age", age);
  visit("count", count);
}

// Chaff against Guidance::radar, flares against Guidance::infrared.
struct Decoys {
  Column<Guidance> against;
  Column<Vec3> position;
  Column<Tick> gone_at;

  Row size() const { return static_cast<Row>(against.size()); }
};

void columns(MaybeConst<Decoys> auto& table, auto&& visit) {
  auto& [against, position, gone_at] = table;
  visit("against", against);
  visit("position", position);
  visit("gone_at", gone_at);
}

}  // namespace muster::sim
