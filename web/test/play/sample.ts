// A small made-up match for the tests of the controls. The player has seat 0.
import { create } from "@bufbuild/protobuf";

import { Legend_UnitTypeSchema } from "../../src/generated/games/frontline/v1/records_pb";
import { ScenerySchema } from "../../src/generated/games/frontline/v1/scenery_pb";
import type { Knowledge, Situation } from "../../src/play/situation";
import { type Duty, Posture, type Step, type Unit, Verb } from "../../src/records";

export const Seat = { own: 0, enemy: 1, ally: 2, neutral: 3 };
export const Type = {
  commander: 0,
  tank: 1,
  flak: 2,
  carrier: 3,
  plane: 4,
  extractor: 5,
  solar: 6,
  factory: 7,
  shipyard: 8,
  tower: 9,
};

export const CELLS = 32;
const FULL_HEALTH = 100;
const GUN = 0;
const FLAK = 1;
const DRIVABLE = 1;

const structure = { mobility: "structure" };
const TYPES = [
  {
    title: "Commander",
    commander: true,
    captures: true,
    buildPower: 20,
    weapons: [GUN],
    builds: [5, 6, 7, 8],
  },
  { title: "Tank", weapons: [GUN] },
  { title: "Flak", weapons: [FLAK] },
  { title: "Carrier", passengers: 4 },
  { title: "Plane", mobility: "plane" },
  { title: "Extractor", ...structure, footprint: 2, onMetalSpot: true },
  { title: "Solar plant", ...structure, footprint: 3, energyIncome: 35 },
  { title: "Factory", ...structure, footprint: 4, buildPower: 10, builds: [Type.tank, Type.flak] },
  { title: "Shipyard", ...structure, footprint: 2, floats: true },
  { title: "Tower", ...structure, footprint: 2, weapons: [GUN] },
].map((type) => ({ mobility: "ground", health: FULL_HEALTH, ...type }));

let lastId = 0;

export function unit(type: number, rest: Partial<Unit> = {}): Unit {
  const still = { x: 0, z: 0, velocityX: 0, velocityZ: 0, heading: 0, altitude: 0, posture: Posture.SURFACE };
  return { ...still, id: ++lastId, type, seat: Seat.own, health: FULL_HEALTH, built: 1, ...rest };
}

export function step(verb: Verb, type = 0, goal = { x: 0, z: 0 }): Step {
  return { verb, type, goal, subject: 0 };
}

export function duty({ id, x, z }: Unit, doing = step(Verb.IDLE)): Duty {
  return { id, step: doing, produced: 0, squad: 0, moveStance: 1, fireStance: 2, rally: { x, z }, host: 0 };
}

type Rows = Partial<Pick<Knowledge, "duties" | "plans" | "offers">> & { contacts?: number[] };

export function situationOf(units: Unit[], { contacts = [], ...rows }: Rows = {}): Situation {
  const origin = { x: 0, z: 0 };
  const metalSpots = [
    { x: 160, z: 160 },
    { x: 240, z: 160 },
  ];
  const view: Knowledge = {
    legend: {
      team: 0,
      ticksPerSecond: 30,
      mapSize: { x: CELLS * 16, z: CELLS * 16 },
      fogCell: 32,
      seats: [0, 1, 0].map((team) => ({ team, start: origin })),
      unitTypes: TYPES.map((type) => create(Legend_UnitTypeSchema, type)),
      weapons: [],
      metalSpots,
    },
    units,
    duties: [],
    plans: [],
    offers: [],
    members: [],
    ...rows,
    // A view may give another object each time.
    unit: (id) => structuredClone(units.find((one) => one.id === id)),
    duty: (id) => rows.duties?.find((one) => one.id === id),
    contact: (id) => (contacts.includes(id) ? { id, ...origin } : undefined),
    task: () => undefined,
    wreck: () => undefined,
  };
  const scenery = create(ScenerySchema, {
    cellsX: CELLS,
    cellsZ: CELLS,
    ground: new Uint8Array(CELLS * CELLS).fill(DRIVABLE),
    metalSpots,
    unitTypes: TYPES,
    weapons: [{ hitsGround: true }, { hitsAir: true }],
  });
  return { view, scenery, seat: Seat.own };
}
