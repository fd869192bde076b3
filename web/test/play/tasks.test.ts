import assert from "node:assert/strict";
import { test } from "node:test";

import { Warner } from "../../src/play/alarms";
import {
  ASSIGNMENTS,
  assignmentsFor,
  draftFor,
  MAX_WAYPOINTS,
  orderOf,
  subjectAt,
  withPoint,
} from "../../src/play/tasks";
import { warningText } from "../../src/play/wording";
import { EventKind, TaskKind } from "../../src/records";
import { Seat, situationOf, Type, unit } from "./sample";

const HERE = { x: 5, z: 6 };
const assignmentOf = (kind: TaskKind) => ASSIGNMENTS.find((assignment) => assignment.kind === kind)!;

test("every task of the schema can be chosen, once", () => {
  const kinds = Object.values(TaskKind).filter((kind) => typeof kind === "number");
  assert.deepEqual(
    ASSIGNMENTS.map(({ kind }) => kind).sort((a, b) => a - b),
    kinds,
  );
});

test("a selection is offered what any of its finished units can take", () => {
  const offered = (...units: ReturnType<typeof unit>[]) =>
    assignmentsFor(situationOf(units), units).map(({ title }) => title);
  assert.deepEqual(offered(unit(Type.tower)), ["Fortification"]);
  assert.deepEqual(offered(unit(Type.tower, { built: 0.5 }), unit(Type.plane), unit(Type.solar)), []);
  assert.deepEqual(offered(unit(Type.tower), unit(Type.flak)), [
    "March",
    "Battle formation",
    "Convoy",
    "Air defence",
    "Fortification",
  ]);
});

test("a task goes to those who can take it, with one battle waypoint", () => {
  const units = [unit(Type.tower), unit(Type.tank)];
  const draft = { ...draftFor(assignmentOf(TaskKind.TANK_FORMATION)), battle: true };
  const order = orderOf(situationOf(units), units, withPoint(withPoint(draft, HERE), HERE));
  assert.deepEqual(order?.units, [units[1]?.id]);
  assert.deepEqual(order.command.verb === "task" && order.command.route.map(({ battle }) => battle), [
    true,
    false,
  ]);
});

test("a march needs a waypoint and takes only so many, and a task may be for where the unit is", () => {
  const units = [unit(Type.tank)];
  const situation = situationOf(units);
  let march = draftFor(assignmentOf(TaskKind.NONE));
  assert.equal(orderOf(situation, units, march), undefined);
  for (let click = 0; click < 100; click++) march = withPoint(march, HERE);
  assert.equal(march.points.length, MAX_WAYPOINTS);
  assert.equal(orderOf(situation, units, march)?.command.verb, "march");
  assert.equal(
    orderOf(situation, units, draftFor(assignmentOf(TaskKind.FORTIFICATION)))?.command.verb,
    "task",
  );
});

test("an escort is of a friend, and a strike on an enemy", () => {
  const units = [Seat.own, Seat.ally, Seat.enemy, Seat.neutral].map((seat) => unit(Type.tank, { seat }));
  const takes = (kind: TaskKind) =>
    units.map(({ id }) => subjectAt(situationOf(units), assignmentOf(kind), { at: HERE, unit: id }) === id);
  assert.deepEqual(takes(TaskKind.ESCORT), [true, true, false, false]);
  assert.deepEqual(takes(TaskKind.STRIKE), [false, false, true, false]);
  assert.deepEqual(takes(TaskKind.SWEEP), [false, false, false, false]);
});

test("each kind of warning is told once in a while, and an ally's never", () => {
  const warning = (kind: EventKind, seat = Seat.own) => ({
    ...HERE,
    kind,
    seat,
    type: Type.plane,
    clock: 4,
    above: true,
  });
  const warner = new Warner(Seat.own);
  const told = (now: number, ...events: ReturnType<typeof warning>[]) =>
    warner.hear(events, now).map((event) => warningText(situationOf([]), event));
  const bandit = warning(EventKind.BANDIT);
  assert.deepEqual(told(0, warning(EventKind.RETREAT, Seat.ally), warning(EventKind.DEATH), bandit, bandit), [
    "Plane: bandit at 4 o'clock, high",
  ]);
  assert.deepEqual(told(9000, bandit, warning(EventKind.RADAR_LOCK)), [
    "Plane: a ground radar has locked on",
  ]);
  assert.equal(told(10_000, bandit).length, 1);
});
