import assert from "node:assert/strict";
import { test } from "node:test";

import type { Command } from "../../src/play/orders";
import { expectedQueue, productsOf } from "../../src/play/production";
import { Verb } from "../../src/records";
import { duty, situationOf, step, Type, unit } from "./sample";

const factory = unit(Type.factory);
const commander = unit(Type.commander);
const situation = situationOf([factory, commander], {
  duties: [duty(factory, step(Verb.PRODUCE, Type.tank))],
  plans: [
    { unit: factory.id, rank: 1, count: 1, step: step(Verb.PRODUCE, Type.flak) },
    { unit: factory.id, rank: 0, count: 2, step: step(Verb.PRODUCE, Type.tank) },
  ],
});
const queueAfter = (...commands: Command[]) =>
  expectedQueue(
    situation,
    factory.id,
    commands.map((command) => ({ units: [factory.id], command })),
  ).map(({ type, count }) => [type, count]);

test("a queue counts the unit in hand with those that wait", () => {
  assert.deepEqual(queueAfter(), [
    [Type.tank, 3],
    [Type.flak, 1],
  ]);
});

test("a queue shows the orders that the server has yet to answer", () => {
  const more: Command = { verb: "produce", type: Type.flak, count: 5 };
  assert.deepEqual(queueAfter(more), [
    [Type.tank, 3],
    [Type.flak, 6],
  ]);
  assert.deepEqual(queueAfter({ verb: "stop" }, more), [[Type.flak, 5]]);
});

test("a builder's menu comes before a factory's", () => {
  assert.deepEqual(productsOf(situation, [factory]), [Type.tank, Type.flak]);
  assert.deepEqual(productsOf(situation, [factory, commander]), [
    Type.extractor,
    Type.solar,
    Type.factory,
    Type.shipyard,
  ]);
});
