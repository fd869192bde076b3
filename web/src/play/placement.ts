// Where a structure may stand. It follows `site_for` in sim/lifecycle.cpp.
import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import { type Point, type Step, Verb } from "../records";
import { detailsOf, isStructure, type Situation, typeOf } from "./situation";

const CELL = 16;
const METAL_SNAP_DISTANCE = 64;
const DRIVABLE = 1;
const SAILABLE = 2;
const ROAD = 4;
const RAIL = 8;

export interface Site {
  /** The structure's centre. */
  readonly at: Point;
  /** Why it cannot stand there, if it cannot. */
  readonly fault?: string;
}

/** A square of cells, by its north-west one. */
interface Footprint extends Point {
  readonly side: number;
}

function footprintOf(situation: Situation, type: number, { x, z }: Point): Footprint {
  const side = detailsOf(situation, type)?.footprint ?? 1;
  const back = (CELL * (side - 1)) / 2;
  return { x: Math.floor((x - back) / CELL), z: Math.floor((z - back) / CELL), side };
}

function overlap(a: Footprint, b: Footprint): boolean {
  return a.x < b.x + b.side && b.x < a.x + a.side && a.z < b.z + b.side && b.z < a.z + a.side;
}

function nearestSpot({ metalSpots }: Scenery, place: Point): Point | undefined {
  const distance = (spot: Point) => Math.hypot(spot.x - place.x, spot.z - place.z);
  return metalSpots
    .filter((spot) => distance(spot) <= METAL_SNAP_DISTANCE)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function groundFault({ cellsX, cellsZ, ground }: Scenery, { x, z, side }: Footprint, floats: boolean) {
  if (x < 0 || z < 0 || x + side > cellsX || z + side > cellsZ) return "Off the map";
  for (let row = z; row < z + side; row++) {
    for (const cell of ground.subarray(row * cellsX + x, row * cellsX + x + side)) {
      if (cell & ROAD) return "A road is in the way";
      if (cell & RAIL) return "A railway is in the way";
      if (!(cell & (floats ? SAILABLE : DRIVABLE)))
        return floats ? "Needs deep water" : "Needs dry, even ground";
    }
  }
  return undefined;
}

/** The site that a `build` order at `place` would get, as far as the player can know. */
export function siteFor(situation: Situation, type: number, place: Point): Site {
  const { onMetalSpot, floats } = typeOf(situation, { type });
  const spot = onMetalSpot ? nearestSpot(situation.scenery, place) : undefined;
  const footprint = footprintOf(situation, type, spot ?? place);
  const at = { x: (footprint.x + footprint.side / 2) * CELL, z: (footprint.z + footprint.side / 2) * CELL };
  if (onMetalSpot && !spot) return { at, fault: "Needs a metal spot" };
  const fault = groundFault(situation.scenery, footprint, floats);
  if (fault) return { at, fault };
  const taken = situation.view.units.some(
    (unit) =>
      isStructure(typeOf(situation, unit)) && overlap(footprint, footprintOf(situation, unit.type, unit)),
  );
  return taken ? { at, fault: "A structure is in the way" } : { at };
}

/** The game accepts such an order, but the builder would find the site taken and pass it over. */
export function clashesWithPlans(
  situation: Situation,
  type: number,
  at: Point,
  builders: ReadonlySet<number>,
) {
  const footprint = footprintOf(situation, type, at);
  const clashes = (unit: number, step: Step) =>
    step.verb === Verb.BUILD &&
    builders.has(unit) &&
    overlap(footprint, footprintOf(situation, step.type, step.goal));
  const { duties, plans } = situation.view;
  return (
    duties.some((duty) => clashes(duty.id, duty.step)) || plans.some((plan) => clashes(plan.unit, plan.step))
  );
}
