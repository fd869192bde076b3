// Which units a click or a box selects.
import type { Point, Unit } from "../records";
import { isCarried, isFrame, isMobile, type Situation, typeOf, unitsOf } from "./situation";

export const idsOf = (units: readonly Unit[]) => units.map((unit) => unit.id);

function own(situation: Situation, ids: Iterable<number>): Unit[] {
  return unitsOf(situation, ids).filter((unit) => unit.seat === situation.seat && !isCarried(unit));
}

/** A box takes the player's mobile units, or else the structures, so that an army can be picked out of a base. */
export function boxed(situation: Situation, inBox: readonly number[]): number[] {
  const units = own(situation, inBox);
  const mobile = units.filter((unit) => isMobile(typeOf(situation, unit)) && !isFrame(unit));
  return idsOf(mobile.length > 0 ? mobile : units);
}

export function alike(situation: Situation, model: Unit, among: readonly number[]): number[] {
  return idsOf(own(situation, among).filter((unit) => unit.type === model.type));
}

/** Another seat's unit can be looked at, but only alone. */
export function extended(
  situation: Situation,
  selection: Iterable<number>,
  more: readonly number[],
): number[] {
  return idsOf(own(situation, new Set([...selection, ...more])));
}

export function toggled(situation: Situation, selection: ReadonlySet<number>, id: number): number[] {
  return selection.has(id)
    ? [...selection].filter((other) => other !== id)
    : extended(situation, selection, [id]);
}

/** The unit nearest to their middle, since the middle of a scattered group may be empty ground. */
export function heartOf(units: readonly Unit[]): Point | undefined {
  const mean = (along: keyof Point) => units.reduce((sum, unit) => sum + unit[along], 0) / units.length;
  const middle = { x: mean("x"), z: mean("z") };
  const distance = ({ x, z }: Point) => Math.hypot(x - middle.x, z - middle.z);
  return [...units].sort((a, b) => distance(a) - distance(b))[0];
}

/** In order of type. */
export function byType(units: readonly Unit[]): { type: number; units: Unit[] }[] {
  const types = [...new Set(units.map((unit) => unit.type))].sort((a, b) => a - b);
  return types.map((type) => ({ type, units: units.filter((unit) => unit.type === type) }));
}
