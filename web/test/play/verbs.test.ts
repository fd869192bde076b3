import assert from "node:assert/strict";
import { test } from "node:test";

import type { Order } from "../../src/play/orders";
import { type AimedVerb, aimedOrders, obviousOrders } from "../../src/play/verbs";
import { Posture, type Unit } from "../../src/records";
import { Seat, situationOf, Type, unit } from "./sample";

const at = { x: 50, z: 60 };
const commander = unit(Type.commander);
const tank = unit(Type.tank);
const flak = unit(Type.flak);
const carrier = unit(Type.carrier);
const factory = unit(Type.factory);
const tower = unit(Type.tower);
const enemy = unit(Type.tank, { seat: Seat.enemy });

/** Each verb with its units, in the order of sending. */
const summary = (orders: Order[]) => orders.map(({ command, units }) => [command.verb, ...units]);
const around = (units: Unit[], target?: Unit) => situationOf(target ? [...units, target] : units);
const rightClick = (units: Unit[], target?: Unit) =>
  summary(obviousOrders(around(units, target), units, { at, unit: target?.id }));
const aimed = (verb: AimedVerb, units: Unit[], target?: Unit) =>
  summary(aimedOrders(around(units, target), units, verb, { at, unit: target?.id }));

test("open ground moves units and rallies factories, even unfinished ones", () => {
  const frame = unit(Type.factory, { built: 0.5 });
  const units = [tank, factory, frame, tower, unit(Type.tank, { built: 0.5 })];
  assert.deepEqual(obviousOrders(situationOf(units), units, { at }), [
    { units: [tank.id, factory.id, frame.id], command: { verb: "move", at } },
  ]);
});

test("an enemy is attacked by those who can hit it, and the rest go along", () => {
  assert.deepEqual(rightClick([flak, tank, tower], enemy), [
    ["attack", tank.id, tower.id],
    ["move", flak.id],
  ]);
  const plane = unit(Type.plane, { seat: Seat.enemy, posture: Posture.FLYING });
  assert.deepEqual(rightClick([tank, flak], plane), [
    ["attack", flak.id],
    ["move", tank.id],
  ]);
  assert.deepEqual(rightClick([tank], { ...plane, posture: Posture.PARKED }), [["attack", tank.id]]);
});

test("a radar contact is attacked by all who are armed", () => {
  const units = [tank, flak, carrier];
  const orders = obviousOrders(situationOf(units, { contacts: [999] }), units, { at, unit: 999 });
  assert.deepEqual(summary(orders), [
    ["attack", tank.id, flak.id],
    ["move", carrier.id],
  ]);
});

test("another team is a friend only while both offers stand", () => {
  const offers = [
    { fromTeam: 0, toTeam: 1 },
    { fromTeam: 1, toTeam: 0 },
  ];
  const verbWith = (count: number) =>
    obviousOrders(situationOf([tank, enemy], { offers: offers.slice(0, count) }), [tank], {
      at,
      unit: enemy.id,
    })[0]?.command.verb;
  assert.deepEqual([verbWith(1), verbWith(2)], ["attack", "guard"]);
});

test("a builder repairs what is hurt or unfinished, assists what builds, and guards the rest", () => {
  assert.deepEqual(rightClick([tank, commander], unit(Type.solar, { built: 0.2 })), [
    ["repair", commander.id],
    ["guard", tank.id],
  ]);
  assert.deepEqual(rightClick([commander], unit(Type.tank, { seat: Seat.ally, health: 1 })), [
    ["repair", commander.id],
  ]);
  assert.deepEqual(rightClick([commander], factory), [["assist", commander.id]]);
  assert.deepEqual(rightClick([commander], tank), [["guard", commander.id]]);
});

test("a transport loads only the player's own ground units, and no commander", () => {
  assert.deepEqual(rightClick([carrier], tank), [["load", carrier.id]]);
  for (const other of [commander, factory, unit(Type.carrier), unit(Type.tank, { seat: Seat.ally })]) {
    assert.deepEqual(rightClick([carrier], other), [["guard", carrier.id]]);
  }
});

test("a neutral is captured by those who can", () => {
  const neutral = unit(Type.solar, { seat: Seat.neutral });
  assert.deepEqual(rightClick([tank, commander], neutral), [
    ["capture", commander.id],
    ["move", tank.id],
  ]);
});

test("a wreck is reclaimed by builders", () => {
  const orders = obviousOrders(situationOf([tank, commander]), [tank, commander], { at, wreck: 4 });
  assert.deepEqual(orders[0], { units: [commander.id], command: { verb: "reclaim", target: 4 } });
  assert.deepEqual(summary(orders.slice(1)), [["move", tank.id]]);
});

test("a click on one of the selection moves them all", () => {
  assert.deepEqual(rightClick([tank, flak], tank), [["move", tank.id, flak.id]]);
});

test("attack-move attacks an enemy under the pointer", () => {
  assert.deepEqual(aimed("attackMove", [tank, tower]), [["attackMove", tank.id]]);
  assert.deepEqual(aimed("attackMove", [flak, tank], enemy), [
    ["attack", tank.id],
    ["attackMove", flak.id],
  ]);
});

test("a chosen verb goes only to those who can obey", () => {
  assert.deepEqual(aimed("attackGround", [tank, flak, carrier]), [["attackGround", tank.id]]);
  assert.deepEqual(aimed("unload", [tank, carrier]), [["unload", carrier.id]]);
  assert.deepEqual(aimed("capture", [tank, commander], enemy), [["capture", commander.id]]);
});

test("a chosen verb gives no order for a target that does not suit it", () => {
  assert.deepEqual(aimed("guard", [tank]), []);
  assert.deepEqual(aimed("guard", [tank], tank), []);
  assert.deepEqual(aimed("repair", [commander], enemy), []);
  assert.deepEqual(aimed("capture", [commander], unit(Type.commander, { seat: Seat.enemy })), []);
  assert.deepEqual(aimed("load", [carrier], commander), []);
  assert.deepEqual(aimed("reclaim", [commander], tank), []);
});
