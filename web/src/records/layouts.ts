// The columns of each table, as in docs/records.md.
import { Posture } from "../generated/games/frontline/v1/records_pb";
import { MAX_ROUNDS, MAX_ROWS, ROUND_VELOCITY_STEPS, STEPS_PER_UNIT } from "./limits";
import type * as rows from "./rows";
import type { Layout } from "./table";

const HEADING_STEP = (2 * Math.PI) / 256;
const SECTORS_PER_ROW = 32;
const STRIPS_PER_FOG_ROW = 256;

const length = (cells: Int32Array, at: number) => cells[at]! / STEPS_PER_UNIT;
const point = (cells: Int32Array, at: number) => ({ x: length(cells, at), z: length(cells, at + 1) });

export const roundVelocity = (cells: Int32Array, at: number) => cells[at]! / ROUND_VELOCITY_STEPS;
/** For a cell that is 0 for none, and otherwise one more than its value. */
export const optional = (cell: number) => (cell === 0 ? undefined : cell - 1);

const account = (cells: Int32Array, at: number): rows.Account => ({
  stock: cells[at]!,
  income: cells[at + 1]! / 10,
  demand: cells[at + 2]! / 10,
  storage: cells[at + 3]!,
});

const step = (cells: Int32Array, at: number): rows.Step => ({
  verb: cells[at]!,
  goal: point(cells, at + 1),
  subject: cells[at + 3]! >>> 0,
  type: cells[at + 4]!,
});

export const match: Layout<rows.MatchRow> = {
  name: "match",
  width: 6,
  maxRows: 1,
  read: (_id, cells, at) => ({
    roundsLaunched: cells[at]!,
    roundsDetonated: cells[at + 1]!,
    roundsFizzled: cells[at + 2]!,
    missilesLaunched: cells[at + 3]!,
    decided: cells[at + 4] !== 0,
    winningTeam: optional(cells[at + 5]!),
  }),
};

export const seats: Layout<rows.SeatRow> = {
  name: "seats",
  width: 13,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({
    seat: id - 1,
    metal: account(cells, at),
    energy: account(cells, at + 4),
    ledByCommander: cells[at + 8] === 1,
    defeated: cells[at + 8] === 2,
    unitsBuilt: cells[at + 9]!,
    unitsAlive: cells[at + 10]!,
    kills: cells[at + 11]!,
    valueDestroyed: cells[at + 12]!,
  }),
};

export const offers: Layout<rows.Offer> = {
  name: "offers",
  width: 2,
  maxRows: MAX_ROWS,
  read: (_id, cells, at) => ({ fromTeam: cells[at]!, toTeam: cells[at + 1]! }),
};

/** It can be read into again, which spares whoever follows a large army an object for each unit and update. */
export class UnitRow implements rows.Unit {
  id = 0;
  x = 0;
  z = 0;
  velocityX = 0;
  velocityZ = 0;
  heading = 0;
  health = 0;
  altitude = 0;
  built = 0;
  posture = Posture.SURFACE;
  type = 0;
  seat = 0;

  read(id: number, cells: Int32Array, at: number): this {
    this.id = id;
    this.x = length(cells, at);
    this.z = length(cells, at + 1);
    this.velocityX = length(cells, at + 2);
    this.velocityZ = length(cells, at + 3);
    this.heading = cells[at + 4]! * HEADING_STEP;
    this.health = cells[at + 5]!;
    this.altitude = length(cells, at + 6);
    this.built = cells[at + 7]! / 1000;
    this.posture = cells[at + 8]!;
    this.type = cells[at + 9]!;
    this.seat = cells[at + 10]!;
    return this;
  }
}

export const units: Layout<rows.Unit> = {
  name: "units",
  width: 11,
  maxRows: MAX_ROWS,
  coordinates: [0, 1, 2, 3, 6],
  unitType: 9,
  seat: 10,
  read: (id, cells, at) => new UnitRow().read(id, cells, at),
};

export const duties: Layout<rows.Duty> = {
  name: "duties",
  width: 12,
  maxRows: MAX_ROWS,
  coordinates: [1, 2, 9, 10],
  unitType: 4,
  read: (id, cells, at) => ({
    id,
    step: step(cells, at),
    produced: cells[at + 5]! / 1000,
    squad: cells[at + 6]!,
    moveStance: cells[at + 7]!,
    fireStance: cells[at + 8]!,
    rally: point(cells, at + 9),
    host: cells[at + 11]! >>> 0,
  }),
};

export const plans: Layout<rows.Plan> = {
  name: "plans",
  width: 8,
  maxRows: MAX_ROWS,
  coordinates: [4, 5],
  unitType: 7,
  read: (_id, cells, at) => ({
    unit: cells[at]! >>> 0,
    rank: cells[at + 1]!,
    count: cells[at + 2]!,
    step: step(cells, at + 3),
  }),
};

export const contacts: Layout<rows.Contact> = {
  name: "contacts",
  width: 2,
  maxRows: MAX_ROWS,
  coordinates: [0, 1],
  read: (id, cells, at) => ({ id, ...point(cells, at) }),
};

export const wrecks: Layout<rows.Wreck> = {
  name: "wrecks",
  width: 4,
  maxRows: MAX_ROWS,
  coordinates: [0, 1],
  unitType: 2,
  read: (id, cells, at) => ({
    id,
    x: length(cells, at),
    z: length(cells, at + 1),
    type: cells[at + 2]!,
    metal: cells[at + 3]!,
  }),
};

export const rounds: Layout<rows.Round> = {
  name: "rounds",
  width: 10,
  maxRows: MAX_ROUNDS,
  coordinates: [1, 2, 3, 4, 5, 6],
  weapon: 7,
  seat: 8,
  read: (id, cells, at) => ({
    id,
    since: cells[at]!,
    x: length(cells, at + 1),
    z: length(cells, at + 2),
    y: length(cells, at + 3),
    velocityX: roundVelocity(cells, at + 4),
    velocityZ: roundVelocity(cells, at + 5),
    velocityY: roundVelocity(cells, at + 6),
    weapon: cells[at + 7]!,
    seat: cells[at + 8]!,
    due: cells[at + 9]!,
  }),
};

export const decoys: Layout<rows.Decoy> = {
  name: "decoys",
  width: 5,
  maxRows: MAX_ROWS,
  coordinates: [0, 1, 2],
  read: (id, cells, at) => ({
    id,
    ...point(cells, at),
    y: length(cells, at + 2),
    flare: cells[at + 3] === 1,
    until: cells[at + 4]!,
  }),
};

export const fog: Layout<rows.FogStrip> = {
  name: "fog",
  width: 2,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({
    row: Math.floor((id - 1) / STRIPS_PER_FOG_ROW),
    firstCell: 32 * ((id - 1) % STRIPS_PER_FOG_ROW),
    seen: cells[at]! >>> 0,
    explored: cells[at + 1]! >>> 0,
  }),
};

export const tasks: Layout<rows.Task> = {
  name: "tasks",
  width: 5,
  maxRows: MAX_ROWS,
  coordinates: [3, 4],
  read: (id, cells, at) => ({
    id,
    kind: cells[at]!,
    engagement: cells[at + 1]!,
    target: cells[at + 2]! >>> 0,
    lastKnown: point(cells, at + 3),
  }),
};

export const sectors: Layout<rows.Sector> = {
  name: "sectors",
  width: 2,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({
    column: (id - 1) % SECTORS_PER_ROW,
    row: Math.floor((id - 1) / SECTORS_PER_ROW),
    team: cells[at]!,
  }),
};

export const mission: Layout<rows.MissionRow> = {
  name: "mission",
  width: 3,
  maxRows: 1,
  read: (_id, cells, at) => ({ state: cells[at]!, since: cells[at + 1]! }),
};

export const objectives: Layout<rows.Objective> = {
  name: "objectives",
  width: 9,
  maxRows: MAX_ROWS,
  coordinates: [6, 7, 8],
  read: (id, cells, at) => ({
    index: id - 1,
    state: cells[at]!,
    done: cells[at + 1]!,
    of: cells[at + 2]!,
    changedAt: cells[at + 3]!,
    deadline: cells[at + 4]!,
    marker: cells[at + 5] ? { ...point(cells, at + 6), radius: length(cells, at + 8) } : undefined,
  }),
};

export const subjects: Layout<rows.Subject> = {
  name: "subjects",
  width: 1,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({ id, objectives: cells[at]! >>> 0 }),
};

export const members: Layout<rows.RosterRow> = {
  name: "members",
  width: 3,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({
    index: id - 1,
    unit: cells[at]! >>> 0,
    crew: cells[at + 1]!,
    kills: cells[at + 2]!,
  }),
};

export const radio: Layout<rows.RadioRow> = {
  name: "radio",
  width: 2,
  maxRows: MAX_ROWS,
  read: (id, cells, at) => ({ id, tick: cells[at]!, transmission: cells[at + 1]! }),
};
