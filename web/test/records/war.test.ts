import assert from "node:assert/strict";
import { test } from "node:test";

import { Engagement, EventKind, frontOf, TaskKind, View } from "../../src/records";
import { changes, legend, records, type Row } from "./encode";
import { vectorsOf } from "./vectors";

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

test("the server's vectors with a patrol give its checksums, its task and its warning", () => {
  const view = new View();
  const bandits = vectorsOf("records-2.txt").flatMap(({ keyframe, records, checksum }) => {
    if (keyframe) view.load(records);
    else view.apply(records);
    assert.equal(view.checksum(), checksum);
    return view.events.filter(({ kind }) => kind === EventKind.BANDIT);
  });
  assert.deepEqual(
    bandits.map(({ clock, above }) => [clock, above]),
    [[3, true]],
  );
  assert.deepEqual(
    view.tasks.map(({ kind, engagement, lastKnown }) => [kind, engagement, lastKnown]),
    [
      [TaskKind.CONVOY, Engagement.NONE, { x: 0, z: 0 }],
      [TaskKind.COMBAT_AIR_PATROL, Engagement.LAST_KNOWN, { x: 600, z: 700 }],
    ],
  );
  assert.equal(view.sectors.length, 64);
  assert.notDeepEqual(frontOf(view), []);
});
