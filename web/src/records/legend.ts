// What a view's numbers stand for, with lengths in world units.
import { fromBinary } from "@bufbuild/protobuf";

import * as wire from "../generated/games/frontline/v1/records_pb";
import {
  MAX_LEGEND_BYTES,
  MAX_SEATS,
  MAX_TEXT_BYTES,
  MAX_TYPES,
  RecordsRefused,
  STEPS_PER_UNIT,
} from "./limits";
import type { Point } from "./rows";

export type UnitType = Readonly<Omit<wire.Legend_UnitType, "$typeName" | "$unknown">>;
/** Its gravity is in world units a tick, each tick. */
export type Weapon = Readonly<Omit<wire.Legend_Weapon, "$typeName" | "$unknown">>;

export interface Area {
  /** rectangle, radial, recon or laser. */
  readonly kind: string;
  readonly label: string;
  readonly centre: Point;
  /** From the centre to the edge, along each axis. */
  readonly reach: Point;
}

export interface MissionLegend extends Readonly<
  Omit<wire.Legend_Mission, "$typeName" | "$unknown" | "areas">
> {
  readonly areas: readonly Area[];
}

export interface Legend {
  /** Whose view it is; undefined for the view of everything. */
  readonly team: number | undefined;
  readonly ticksPerSecond: number;
  readonly mapSize: Point;
  readonly fogCell: number;
  /** Neutral units have the seat after the last of these. `side` names one of a mission's own. */
  readonly seats: readonly { readonly team: number; readonly start: Point; readonly side?: string }[];
  readonly unitTypes: readonly UnitType[];
  readonly weapons: readonly Weapon[];
  readonly metalSpots: readonly Point[];
  readonly mission?: MissionLegend;
}

const GRAVITY_STEPS = 65_536;

const length = (steps: number) => steps / STEPS_PER_UNIT;
const point = (steps?: wire.Legend_Point): Point => ({ x: length(steps?.x ?? 0), z: length(steps?.z ?? 0) });

function cut(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_TEXT_BYTES));
  return text.slice(0, read);
}

function readUnitType(type: wire.Legend_UnitType, legend: wire.Legend): UnitType {
  if (
    type.weapons.some((weapon) => weapon >= legend.weapons.length) ||
    type.builds.some((product) => product >= legend.unitTypes.length)
  ) {
    throw new RecordsRefused("a unit type names a weapon or a product that is not in the legend");
  }
  return {
    ...type,
    name: cut(type.name),
    title: cut(type.title),
    mobility: cut(type.mobility),
    categories: type.categories.map(cut),
    radius: length(type.radius),
    height: length(type.height),
    sight: length(type.sight),
    radarReach: length(type.radarReach),
    radarFloor: length(type.radarFloor),
  };
}

function readWeapon(weapon: wire.Legend_Weapon): Weapon {
  return {
    ...weapon,
    name: cut(weapon.name),
    kind: cut(weapon.kind),
    guidance: cut(weapon.guidance),
    range: length(weapon.range),
    splash: length(weapon.splash),
    gravity: weapon.gravity / GRAVITY_STEPS,
  };
}

function readMission(mission: wire.Legend_Mission): MissionLegend {
  const areas = mission.areas.map(({ kind, label, centre, reach }) => ({
    kind,
    label: cut(label),
    centre: point(centre),
    reach: point(reach),
  }));
  return { ...mission, areas };
}

export function readLegend(bytes: Uint8Array): Legend {
  if (bytes.length === 0) throw new RecordsRefused("the keyframe has no legend");
  if (bytes.length > MAX_LEGEND_BYTES) throw new RecordsRefused("the legend is too long");
  const legend = fromBinary(wire.LegendSchema, bytes, { readUnknownFields: false });
  if (
    legend.seats.length > MAX_SEATS ||
    Math.max(legend.unitTypes.length, legend.weapons.length) > MAX_TYPES
  ) {
    throw new RecordsRefused("the legend has too many seats, unit types or weapons");
  }
  return {
    team: legend.viewpoint === wire.Legend_Viewpoint.TEAM ? legend.team : undefined,
    ticksPerSecond: Math.max(1, legend.ticksPerSecond),
    mapSize: point(legend.mapSize),
    fogCell: length(legend.fogCell),
    seats: legend.seats.map((seat) => ({ team: seat.team, start: point(seat.start), side: cut(seat.side) })),
    unitTypes: legend.unitTypes.map((type) => readUnitType(type, legend)),
    weapons: legend.weapons.map(readWeapon),
    metalSpots: legend.metalSpots.map(point),
    mission: legend.mission && readMission(legend.mission),
  };
}

export const EMPTY_LEGEND: Legend = {
  team: undefined,
  ticksPerSecond: 30,
  mapSize: { x: 0, z: 0 },
  fogCell: 0,
  seats: [],
  unitTypes: [],
  weapons: [],
  metalSpots: [],
};
