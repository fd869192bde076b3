// A made-up battle on the largest map, in which every unit moves, turns and takes its share of the fire.
import { create } from "@bufbuild/protobuf";

import { type Scenery, ScenerySchema } from "../src/generated/games/frontline/v1/scenery_pb";
import { EventKind } from "../src/records";
import { scatter } from "../src/render/scatter";
import { changes, type EventRow, events, legend, records, type Row } from "../test/records/encode";

export const TEAMS = [0, 1, 2, 3];
export const TICKS_PER_UPDATE = 3;
/** The armies fill this much of the map's north-west, in world units. */
export const FIELD = { x: 4000, z: 2250 };

const CELLS = 1024;
const STEPS = 16;
const HEALTH = 1000;
const LAUNCHES_PER_TICK = 40;
const FLIGHT_TICKS = 20;
const MAX_WRECKS = 500;

const WEAPONS = [
  { name: "gun", kind: "ballistic", damage: 10, splash: 0, hitsGround: true },
  { name: "cannon", kind: "ballistic", damage: 40, splash: 8, hitsGround: true },
  { name: "heavy cannon", kind: "ballistic", damage: 170, splash: 20, hitsGround: true },
  { name: "missile", kind: "missile", damage: 200, splash: 24, hitsGround: true },
];
const TYPES = [
  { mobility: "ground", categories: ["infantry"], radius: 5, weapons: [0] },
  { mobility: "ground", categories: ["vehicle"], radius: 10, weapons: [1] },
  { mobility: "ground", categories: ["vehicle"], radius: 13, weapons: [2] },
  { mobility: "ground", categories: ["walker"], radius: 11, weapons: [3] },
  { mobility: "helicopter", categories: ["aircraft"], radius: 12, weapons: [3] },
];

export function makeScenery(): Scenery {
  const heights = new Int16Array((CELLS + 1) ** 2).map(
    (_, at) => 30 + 45 * Math.sin((at % (CELLS + 1)) / 23) * Math.cos(at / (CELLS + 1) / 17),
  );
  const line = (z: number) => ({
    points: [
      { x: 0, z },
      { x: CELLS * 16, z: 2 * z },
    ],
  });
  return create(ScenerySchema, {
    cellsX: CELLS,
    cellsZ: CELLS,
    heights: new Uint8Array(heights.buffer),
    ground: new Uint8Array(CELLS ** 2).fill(1),
    roads: [line(500), line(1500)],
    rails: [line(1000)],
    unitTypes: TYPES.map((type) => ({ ...type, health: HEALTH })),
    weapons: WEAPONS,
  });
}

function unitAt(id: number, tick: number): Row {
  const angle = 2 * Math.PI * scatter(id, 2) + tick / 30;
  const x = 100 + (FIELD.x - 200) * scatter(id, 0) + 50 * Math.sin(angle);
  const z = 100 + (FIELD.z - 200) * scatter(id, 1) - 50 * Math.cos(angle);
  const heading = Math.round((angle * 128) / Math.PI) & 255;
  const health = HEALTH - 100 * Math.floor((10 * scatter(id, 3) + tick / 60) % 10);
  const type = id % TYPES.length;
  const altitude = TYPES[type]?.mobility === "helicopter" ? 120 * STEPS : 0;
  const seat = Math.floor(TEAMS.length * scatter(id, 0));
  // With no velocity to go by, every update has to correct every unit, which is the most work for a reader.
  return [
    id,
    Math.round(x * STEPS),
    Math.round(z * STEPS),
    0,
    0,
    heading,
    health,
    altitude,
    1000,
    0,
    type,
    seat,
  ];
}

/** One unit dies on each tick, and another takes its place. */
const armyAt = (size: number, tick: number) =>
  Array.from({ length: size }, (_, at) => unitAt(tick + at + 1, tick));

function wrecksAt(tick: number): Row[] {
  return Array.from({ length: Math.min(tick, MAX_WRECKS) }, (_, at) => {
    const id = Math.max(0, tick - MAX_WRECKS) + at + 1;
    const [, x = 0, z = 0] = unitAt(id, id);
    return [id, x, z, id % TYPES.length, 50];
  });
}

function roundEvents(kind: EventKind, size: number, launchTick: number, flown: number): EventRow[] {
  return Array.from({ length: launchTick > 0 ? LAUNCHES_PER_TICK : 0 }, (_, at) => {
    const round = launchTick * LAUNCHES_PER_TICK + at;
    const unit = launchTick + 1 + Math.floor(size * scatter(round, 0));
    const [, x = 0, z = 0] = unitAt(unit, launchTick);
    const [east, south] = [Math.round(200 * Math.cos(round)), Math.round(200 * Math.sin(round))];
    const place = [x + flown * east, z + flown * south, 0];
    return [
      kind,
      launchTick + flown,
      round,
      ...place,
      0,
      round % WEAPONS.length,
      unit,
      16 * east,
      16 * south,
    ];
  });
}

function eventsOf(size: number, tick: number): EventRow[] {
  const [, x = 0, z = 0] = unitAt(tick, tick);
  return [
    ...roundEvents(EventKind.LAUNCH, size, tick, 0),
    ...roundEvents(EventKind.DETONATION, size, tick - FLIGHT_TICKS, FLIGHT_TICKS),
    [EventKind.DEATH, tick, 0, x, z, 0, 0, tick % TYPES.length, tick],
  ];
}

export function makeKeyframe(size: number): Uint8Array {
  return records({
    legend: legend({
      ticksPerSecond: 30,
      seats: TEAMS.map((team) => ({ team })),
      unitTypes: TYPES.map(() => ({})),
      weapons: WEAPONS.map(({ kind, damage, splash }) => ({ kind, damage, splash: splash * STEPS })),
    }),
    units: changes([], armyAt(size, 0)),
  });
}

/** The update that ends at a tick. */
export function makeUpdate(size: number, tick: number): Uint8Array {
  const before = tick - TICKS_PER_UPDATE;
  const happened = Array.from({ length: TICKS_PER_UPDATE }, (_, at) => eventsOf(size, before + at + 1));
  return records({
    tick,
    events: events(tick, happened.flat()),
    units: changes(armyAt(size, before), armyAt(size, tick)),
    wrecks: changes(wrecksAt(before), wrecksAt(tick)),
  });
}
