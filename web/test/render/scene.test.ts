import { create } from "@bufbuild/protobuf";
import assert from "node:assert/strict";
import { test } from "node:test";

import { Legend_Viewpoint } from "../../src/generated/games/frontline/v1/records_pb";
import { ScenerySchema } from "../../src/generated/games/frontline/v1/scenery_pb";
import { EventKind, Posture, View } from "../../src/records";
import type { Look } from "../../src/render/art/atlas";
import { Camera } from "../../src/render/camera";
import { Terrain } from "../../src/render/ground/terrain";
import { unitAt, unitsIn } from "../../src/render/picking";
import { Scene } from "../../src/render/scene/scene";
import { Sides } from "../../src/render/sides";
import { changes, type EventRow, events, legend, records, type Row } from "../records/encode";

const TANK = 0;
const FACTORY = 1;
const tank: Look = {
  ...{ body: { left: 0, top: 0, right: 0, bottom: 0 }, top: undefined, spin: 0, radius: 10, health: 100 },
  ...{ structure: false, aircraft: false, ship: false, commander: false, builder: false },
};

function unit(
  id: number,
  x: number,
  { heading = 0, type = TANK, posture = Posture.SURFACE, seat = 0 } = {},
): Row {
  return [id, 16 * x, 0, 0, 0, heading, 100, 0, 1000, posture, type, seat];
}

/** A scene, and a feed for it that starts at tick 0. */
function watch(first: Row[], viewpoint = Legend_Viewpoint.EVERYTHING) {
  const ground = create(ScenerySchema, { cellsX: 32, cellsZ: 32, heights: new Uint8Array(2 * 33 * 33) });
  const looks = [tank, { ...tank, radius: 40, structure: true }];
  const scene = new Scene(
    new Terrain(ground),
    looks,
    new Sides([0, 1].map((team) => ({ team, colour: team }))),
  );
  const view = new View();
  const names = legend({ viewpoint, seats: [{ team: 0 }, { team: 1 }], unitTypes: [{}, {}], weapons: [{}] });
  let last = { units: first, fog: [] as Row[] };
  view.load(records({ legend: names, units: changes([], first) }));
  scene.playhead.add(view.clone());
  const update = (tick: number, units: Row[], happened: EventRow[] = [], fog: Row[] = []) => {
    const tables = { units: changes(last.units, units), fog: changes(last.fog, fog) };
    view.apply(records({ tick, ...tables, events: events(tick, happened) }));
    last = { units, fog };
    scene.playhead.add(view.clone());
  };
  return { scene, update, start: view.clone() };
}

test("a unit slides and turns the short way between views, and stops at the newest", () => {
  const { scene, update } = watch([unit(1, 100, { heading: 240 })]);
  update(10, [unit(1, 200, { heading: 16 })]);
  scene.advance(5);
  assert.equal(scene.figures.find(1)?.x, 150);
  assert.ok(Math.cos(scene.figures.find(1)?.heading ?? NaN) > 0.9999);
  scene.advance(99);
  assert.deepEqual([scene.tick, scene.figures.find(1)?.x], [10, 200]);
});

test("a scene that stands still reports no change", () => {
  const { scene } = watch([unit(1, 100)]);
  assert.deepEqual([scene.advance(0), scene.advance(0), scene.advance(3)], [true, false, false]);
});

test("a round flies from the tick before its launch until it detonates", () => {
  const { scene, update } = watch([]);
  update(
    15,
    [],
    [
      [EventKind.LAUNCH, 5, 1],
      [EventKind.DETONATION, 9, 1],
    ],
  );
  const flying = [4, 4.5, 8.9, 9].map((tick) => (scene.advance(tick), scene.flights.flying.size));
  assert.deepEqual(flying, [0, 1, 1, 0]);
});

test("a unit goes when it explodes, and a seek back undoes both", () => {
  const { scene, update, start } = watch([unit(1, 100)]);
  update(15, [], [[EventKind.DEATH, 8, 0, 1600, 0, 0, 0, TANK, 1]]);
  const stateAt = (tick: number) => (
    scene.advance(tick),
    [scene.figures.find(1)?.hidden, scene.bursts.active.length]
  );
  assert.deepEqual(
    [stateAt(7), stateAt(8)],
    [
      [false, 0],
      [true, 1],
    ],
  );
  scene.playhead.add(start);
  assert.deepEqual(stateAt(0), [false, 0]);
});

test("each event plays once when a frame passes many views", () => {
  const { scene, update } = watch([]);
  for (const tick of [3, 6, 9, 12]) update(tick, [], [[EventKind.FINISHED, tick]]);
  for (const tick of [10, 12, 12]) scene.advance(tick);
  assert.deepEqual(
    scene.bursts.active.map(({ tick }) => tick),
    [3, 6, 9, 12],
  );
});

test("views that are never drawn do not pile up", () => {
  const { scene, update } = watch([]);
  for (let tick = 1; tick <= 1000; tick++) update(tick, []);
  assert.ok((scene.playhead.earlier?.tick ?? 0) > 800);
});

test("an enemy's structure is remembered in the fog until its place is seen empty", () => {
  const { scene, update } = watch(
    [unit(1, 10, { type: FACTORY, seat: 1 }), unit(2, 10, { seat: 1 })],
    Legend_Viewpoint.TEAM,
  );
  const rememberedAt = (tick: number) => (
    scene.advance(tick),
    scene.sightings.remembered.map(({ id }) => id)
  );
  update(3, [], [], [[1, 0, 1]]);
  update(6, [], [], [[1, 1, 1]]);
  assert.deepEqual([0, 3, 6].map(rememberedAt), [[], [1], []]);
});

test("picking prefers a unit to the structure beneath it, and passes over passengers", () => {
  const units = [unit(1, 100, { type: FACTORY }), unit(2, 108), unit(3, 100, { posture: Posture.CARRIED })];
  const { scene } = watch(units);
  scene.advance(0);
  const camera = new Camera(scene.terrain.size);
  const at = (x: number) => camera.toScreen({ x, z: 0 });
  assert.deepEqual(
    [100, 70, 200].map((x) => unitAt(scene, camera, at(x))),
    [2, 1, undefined],
  );
  assert.deepEqual(unitsIn(scene, camera, { from: at(150), to: at(50) }), [1, 2]);
});
