// What a player knows of the match, and the questions that the controls ask of it.
import type { Scenery, Scenery_UnitType } from "../generated/games/frontline/v1/scenery_pb";
import { areAllied, Posture, type Unit, type UnitType, Verb, type View } from "../records";

export type Knowledge = Pick<
  View,
  | "legend"
  | "units"
  | "duties"
  | "plans"
  | "offers"
  | "members"
  | "unit"
  | "duty"
  | "task"
  | "contact"
  | "wreck"
>;

export interface Situation {
  readonly view: Knowledge;
  readonly scenery: Scenery;
  readonly seat: number;
}

export type Relation = "own" | "ally" | "enemy" | "neutral";

export function relationTo({ view, seat }: Situation, other: number): Relation {
  if (other === seat) return "own";
  const ours = view.legend.seats[seat]?.team;
  const theirs = view.legend.seats[other]?.team;
  if (theirs === undefined) return "neutral";
  return ours !== undefined && areAllied(view.offers, ours, theirs) ? "ally" : "enemy";
}

/** A view refuses records with a type that is not in its legend. */
export function typeOf({ view }: Situation, { type }: { readonly type: number }): UnitType {
  return view.legend.unitTypes[type]!;
}

/** With its crew's name, if it is of a mission's roster. */
export function titleOf(situation: Situation, unit: Unit): string {
  const { members, legend } = situation.view;
  const member = members.find((other) => other.unit === unit.id);
  const crew = member && legend.mission?.members[member.index];
  const { title } = typeOf(situation, unit);
  return crew ? `${crew}'s ${title}` : title;
}

/** The figures of a type that the legend lacks. */
export function detailsOf({ scenery }: Situation, type: number): Scenery_UnitType | undefined {
  return scenery.unitTypes[type];
}

export const isStructure = (type: UnitType) => type.mobility === "structure";
export const isMobile = (type: UnitType) => !isStructure(type);
export const isFactory = (type: UnitType) => isStructure(type) && type.builds.length > 0;
export const isBuilder = (type: UnitType) => isMobile(type) && type.buildPower > 0;
export const isArmed = (type: UnitType) => type.weapons.length > 0;
export const isTransport = (type: UnitType) => type.passengers > 0;
const isFighter = (type: UnitType) => isMobile(type) && isArmed(type) && !isBuilder(type);
export const canRide = (type: UnitType) =>
  type.mobility === "ground" && !type.commander && !isTransport(type);

export const isFrame = (unit: Unit) => unit.built < 1;
export const isCarried = (unit: Unit) => unit.posture === Posture.CARRIED;
export const isAirborne = (unit: Unit) => unit.posture === Posture.FLYING || unit.posture === Posture.LANDING;
/** Frames and passengers obey next to nothing. */
export const isActive = (unit: Unit) => !isFrame(unit) && !isCarried(unit);

export function canHit(situation: Situation, unit: Unit, airborne: boolean): boolean {
  return typeOf(situation, unit).weapons.some((index) => {
    const weapon = situation.scenery.weapons[index];
    return airborne ? weapon?.hitsAir : weapon?.hitsGround;
  });
}

export function ownUnits({ view, seat }: Situation): Unit[] {
  return view.units.filter((unit) => unit.seat === seat);
}

/** Those of them that are still in view. */
export function unitsOf({ view }: Situation, ids: Iterable<number>): Unit[] {
  return [...ids].flatMap((id) => view.unit(id) ?? []);
}

export function commanderOf(situation: Situation): Unit | undefined {
  return ownUnits(situation).find((unit) => typeOf(situation, unit).commander);
}

export function canBuild(situation: Situation): boolean {
  return ownUnits(situation).some((unit) => typeOf(situation, unit).buildPower > 0);
}

export function idleBuilders(situation: Situation): Unit[] {
  return ownUnits(situation).filter(
    (unit) =>
      isActive(unit) &&
      isBuilder(typeOf(situation, unit)) &&
      situation.view.duty(unit.id)?.step.verb === Verb.IDLE,
  );
}

export function armyOf(situation: Situation): Unit[] {
  return ownUnits(situation).filter((unit) => isActive(unit) && isFighter(typeOf(situation, unit)));
}
