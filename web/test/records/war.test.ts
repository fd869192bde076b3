import assert from "node:assert/strict";
import { test } from "node:test";

import { Engagement, EventKind, frontOf, TaskKind, View } from "../../src/records";
import { changes, events, legend, records, type Row } from "./encode";

const LEGEND = legend({ seats: [{ team: 0 }, { team: 1 }], unitTypes: [{}] });
// Team 0 has the north-western sector. Team 1 has the two beside it, and one that touches nothing.
const SECTORS: Row[] = [
  [1, 0, 1],
  [2, 1, 1],
  [33, 1, 1],
  [36, 0, 0],
];

function viewOf(tables: Parameters<typeof records>[0]): View {
  const view = new View();
  view.load(records({ tick: 10, legend: LEGEND, ...tables }));
  return view;
}

test("tasks and sectors are read, and are no part of the checksum", () => {
  const task: Row = [7, TaskKind.COMBAT_AIR_PATROL, 4, 9, 160, 320];
  const view = viewOf({ tasks: changes([], [task]), sectors: changes([], SECTORS) });
  assert.deepEqual(view.task(7), {
    id: 7,
    kind: TaskKind.COMBAT_AIR_PATROL,
    engagement: Engagement.LAST_KNOWN,
    target: 9,
    lastKnown: { x: 10, z: 20 },
  });
  assert.deepEqual(view.sectors[3], { column: 3, row: 1, team: 0 });
  assert.equal(view.checksum(), viewOf({}).checksum());
});

test("the front runs between enemies' sectors, and an alliance ends it", () => {
  const frontWith = (...offers: Row[]) =>
    frontOf(viewOf({ sectors: changes([], SECTORS), offers: changes([], offers) }));
  assert.deepEqual(frontWith([1, 0, 1]), [
    { from: { x: 512, z: 0 }, to: { x: 512, z: 512 }, teams: [0, 1] },
    { from: { x: 0, z: 512 }, to: { x: 512, z: 512 }, teams: [0, 1] },
  ]);
  assert.deepEqual(frontWith([1, 0, 1], [2, 1, 0]), []);
});

test("a bandit's warning has its clock and its height", () => {
  const view = viewOf({});
  view.apply(
    records({
      tick: 11,
      events: events(11, [[EventKind.BANDIT, 11, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 4, 1]]),
    }),
  );
  assert.deepEqual(
    view.events.map(({ unit, clock, above }) => [unit, clock, above]),
    [[7, 4, true]],
  );
});
