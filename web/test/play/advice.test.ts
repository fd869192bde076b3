import assert from "node:assert/strict";
import { test } from "node:test";

import { Alarms } from "../../src/play/alarms";
import { supplyOf } from "../../src/play/economy";
import { lessonFor } from "../../src/play/lessons";
import { EventKind, Verb } from "../../src/records";
import { duty, Seat, situationOf, step, Type, unit } from "./sample";

const hit = (x: number, type = Type.tank, seat = Seat.own) => [
  { kind: EventKind.UNDER_ATTACK, seat, type, x, z: 0 },
];
const newAlarms = () => new Alarms(Seat.own, (type) => type === Type.commander);

test("one fight raises one alert, and another fight waits its turn", () => {
  const alarms = newAlarms();
  assert.equal(alarms.hear(hit(0), 0)?.x, 0);
  assert.equal(alarms.hear(hit(2000), 1000), undefined);
  assert.equal(alarms.hear(hit(100), 5000), undefined);
  assert.equal(alarms.latest?.x, 0);
  assert.equal(alarms.hear(hit(2000), 5000)?.x, 2000);
  assert.equal(alarms.hear(hit(100), 15_000)?.x, 100);
});

test("an attack on the commander is told at once, and one on an ally never", () => {
  const alarms = newAlarms();
  assert.equal(alarms.hear(hit(0, Type.tank, Seat.ally), 0), undefined);
  alarms.hear(hit(0), 0);
  assert.equal(alarms.hear(hit(0, Type.commander), 1)?.type, Type.commander);
  assert.equal(alarms.hear(hit(0, Type.commander), 5000), undefined);
});

test("a resource is short only when it is spent and wanted", () => {
  const supply = (stock: number, demand: number) => supplyOf({ stock, demand, income: 10, storage: 1000 });
  assert.deepEqual(
    [supply(0, 30), supply(150, 30), supply(500, 30), supply(0, 10), supply(1000, 0)],
    ["short", "draining", "steady", "steady", "full"],
  );
});

test("hints lead from an extractor to an attack, and count what is only planned", () => {
  const commander = unit(Type.commander);
  const next = (...types: number[]) => {
    const { step, product } = lessonFor(situationOf([commander, ...types.map((type) => unit(type))]), []);
    return [step, product];
  };
  const base = [Type.extractor, Type.solar, Type.factory];
  assert.deepEqual(next(), [1, Type.extractor]);
  assert.deepEqual(next(Type.extractor, Type.solar), [3, Type.factory]);
  assert.deepEqual(next(...base), [4, undefined]);
  assert.deepEqual(next(...base, ...Array<number>(5).fill(Type.tank)), [5, undefined]);
  const planning = situationOf([commander], { duties: [duty(commander, step(Verb.BUILD, Type.extractor))] });
  assert.equal(lessonFor(planning, []).product, Type.solar);
});
