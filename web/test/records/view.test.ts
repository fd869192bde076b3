import assert from "node:assert/strict";
import { test } from "node:test";

import { EventKind, RecordsRefused, View } from "../../src/records";
import { changes, events, legend, records, type Row } from "./encode";
import { VECTORS } from "./vectors";

const LEGEND = legend({ seats: [{ team: 0 }], unitTypes: [{ radius: 160 }], weapons: [{}] });
const TANK: Row = [7, 160, 320, 16, -8, 64, 900, 0, 500, 0, 0, 0];

function viewOf(...units: Row[]): View {
  const view = new View();
  view.load(records({ tick: 10, legend: LEGEND, units: changes([], units) }));
  return view;
}

test("the server's test vectors give the server's checksums", () => {
  const view = new View();
  const checksums = VECTORS.map(({ keyframe, records }) => {
    if (keyframe) view.load(records);
    else view.apply(records);
    return view.checksum();
  });
  assert.deepEqual(
    checksums,
    VECTORS.map(({ checksum }) => checksum),
  );
  assert.equal(view.legend.team, 0);
});

test("rows and the legend are read in world units", () => {
  const view = viewOf(TANK);
  assert.equal(view.legend.unitTypes[0]?.radius, 10);
  assert.deepEqual(
    { ...view.unit(7) },
    {
      ...{ id: 7, x: 10, z: 20, velocityX: 1, velocityZ: -0.5, heading: Math.PI / 2 },
      ...{ health: 900, altitude: 0, built: 0.5, posture: 0, type: 0, seat: 0 },
    },
  );
  assert.equal(view.unit(8), undefined);
});

test("units coast through an update, and a clone stays behind", () => {
  const view = viewOf(TANK);
  const clone = view.clone();
  view.apply(records({ tick: 14 }));
  assert.deepEqual([view.units[0]?.x, view.units[0]?.z, view.eventsAfter], [14, 18, 10]);
  assert.deepEqual([clone.tick, clone.units[0]?.x], [10, 10]);
});

test("ids are unsigned, and may be removed and added again in one update", () => {
  const view = viewOf([5, 16], [0xf000_0000, 32]);
  view.apply(records({ tick: 11, units: { removed: [0], added: [5, 0x9000_0000 - 5] } }));
  assert.deepEqual(
    view.units.map(({ id, x }) => [id, x]),
    [
      [5, 0],
      [0x9000_0000, 0],
      [0xf000_0000, 2],
    ],
  );
});

test("columns and kinds of event that are added later are passed over", () => {
  const view = viewOf([7, ...TANK.slice(1), 123]);
  assert.equal(view.checksum(), viewOf(TANK).checksum());
  const future = 200 as EventKind;
  view.apply(
    records({
      tick: 12,
      events: events(12, [
        [future, 11, 5, 5],
        [EventKind.LAUNCH, 12, 3],
      ]),
    }),
  );
  assert.deepEqual(
    view.events.map(({ kind }) => kind),
    [EventKind.LAUNCH],
  );
  assert.deepEqual(
    view.rounds.map(({ id, since }) => [id, since]),
    [[3, 11]],
  );
});

test("a long text is cut between characters", () => {
  const view = new View();
  view.load(records({ legend: legend({ unitTypes: [{ title: "€".repeat(100) }] }) }));
  assert.equal(view.legend.unitTypes[0]?.title, "€".repeat(42));
});

const change = (column: number, by: number) => ({ changed: [0], masks: [1 << column], differences: [by] });
const BAD_UPDATES: Record<string, Parameters<typeof records>[0]> = {
  "a tick in the past": { tick: 9 },
  "a removal of a missing row": { units: { removed: [1] } },
  "a change to a missing row": { units: { ...change(0, 1), changed: [1] } },
  "a row added twice": { units: { added: [7] } },
  "an id of 0": { units: { added: [0] } },
  "an id beyond 32 bits": { units: { added: [0xffff_ffff, 1] } },
  "too few differences": { units: { ...change(0, 1), differences: [] } },
  "too many differences": { units: { ...change(0, 1), differences: [1, 1] } },
  "a place out of range": { units: change(0, 512_000) },
  "an unknown unit type": { units: change(9, 1) },
  "an unknown seat": { units: change(10, 2) },
  "two rows of the match": { match: { added: [1, 1] } },
  "too many rows": { contacts: { added: Array<number>(262_145).fill(1) } },
  "an event before the view": { events: events(12, [[EventKind.DEATH, 10]]) },
  "an event after the update": { events: events(12, [[EventKind.DEATH, 13]]) },
  "the end of a round that never flew": { events: events(12, [[EventKind.DETONATION, 11, 4]]) },
  "an unknown weapon": { events: events(12, [[EventKind.LAUNCH, 11, 4, 0, 0, 0, 0, 1]]) },
};

for (const [fault, update] of Object.entries(BAD_UPDATES)) {
  test(`an update with ${fault} is refused, and leaves nothing`, () => {
    const view = viewOf(TANK);
    assert.throws(() => view.apply(records({ tick: 12, ...update })), RecordsRefused);
    assert.deepEqual([view.loaded, view.units], [false, []]);
  });
}

test("so are stray bytes, a keyframe with no legend and an update with no keyframe", () => {
  assert.throws(() => new View().load(Uint8Array.of(0xff, 0xff)), RecordsRefused);
  assert.throws(() => new View().load(records({ tick: 1 })), RecordsRefused);
  assert.throws(() => new View().apply(records({ tick: 1 })), RecordsRefused);
});
