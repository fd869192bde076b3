import assert from "node:assert/strict";
import { test } from "node:test";

import { ControlGroups, type Shelf } from "../../src/play/control_groups";
import { boxed, heartOf, toggled } from "../../src/play/selection";
import { Seat, situationOf, Type, unit } from "./sample";

const tank = unit(Type.tank);
const factory = unit(Type.factory);
const enemy = unit(Type.tank, { seat: Seat.enemy });
const situation = situationOf([tank, factory, enemy]);

function shelfOf(kept?: string): Shelf {
  return { read: () => kept, write: (_, value) => (kept = value) };
}

test("a box takes the player's mobile units, and structures only when there are none", () => {
  assert.deepEqual(boxed(situation, [tank.id, factory.id, enemy.id]), [tank.id]);
  assert.deepEqual(boxed(situation, [factory.id, enemy.id]), [factory.id]);
});

test("shift adds and removes, and never mixes in another seat's unit", () => {
  assert.deepEqual(toggled(situation, new Set([tank.id]), factory.id), [tank.id, factory.id]);
  assert.deepEqual(toggled(situation, new Set([tank.id, factory.id]), tank.id), [factory.id]);
  assert.deepEqual(toggled(situation, new Set([enemy.id]), tank.id), [tank.id]);
});

test("the heart of a scattered group is where most of it is", () => {
  assert.equal(heartOf([0, 10, 20, 1000].map((x) => unit(Type.tank, { x })))?.x, 20);
});

test("groups are remembered for the same seat of the same match only", () => {
  const shelf = shelfOf();
  new ControlGroups(shelf, "a/0").assign(0, [5, 6]);
  assert.deepEqual(new ControlGroups(shelf, "a/0").members(0), [5, 6]);
  assert.deepEqual(new ControlGroups(shelf, "b/0").members(0), []);
});

test("a damaged record gives empty groups", () => {
  for (const kept of ["[", "7", '["a/0"]', '["a/0", [{}]]', '["a/0", [["x"]]]']) {
    assert.deepEqual(new ControlGroups(shelfOf(kept), "a/0").members(0), []);
  }
});
