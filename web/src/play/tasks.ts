// The orders that take a route: the tasks of docs/doctrine.md, and the march.
import { type Point, TaskKind, type Unit, type UnitType } from "../records";
import type { Order, Waypoint } from "./orders";
import { isActive, isArmed, relationTo, type Situation, typeOf } from "./situation";
import type { Aim } from "./verbs";

export const MAX_WAYPOINTS = 64;

interface Armament {
  readonly hitsGround: boolean;
  readonly hitsAir: boolean;
  readonly shells: boolean;
  readonly plainBombs: boolean;
  readonly laserBombs: boolean;
}

export interface Assignment {
  /** A march is no task. */
  readonly kind: TaskKind;
  readonly title: string;
  readonly meaning: string;
  readonly suits: (type: UnitType, armament: Armament) => boolean;
  /** What a click may name besides a waypoint, or instead of one. */
  readonly takes?: "ward" | "enemy" | "targets" | "battle";
  /** Its route is a round unless the player says otherwise. */
  readonly loops?: boolean;
}

export const flies = ({ mobility }: UnitType) => mobility === "plane" || mobility === "helicopter";
const drives = ({ mobility }: UnitType) => mobility === "ground";

export const ASSIGNMENTS: readonly Assignment[] = [
  {
    kind: TaskKind.NONE,
    title: "March",
    meaning: "Follow a route in formation",
    suits: drives,
    takes: "battle",
  },
  {
    kind: TaskKind.COMBAT_AIR_PATROL,
    title: "Combat air patrol",
    meaning: "Intercept the aircraft that your radars see",
    suits: (type, { hitsAir }) => flies(type) && hitsAir,
    loops: true,
  },
  {
    kind: TaskKind.SWEEP,
    title: "Sweep",
    meaning: "Hunt aircraft far to both sides of the route",
    suits: (type, { hitsAir }) => flies(type) && hitsAir,
  },
  {
    kind: TaskKind.COUNTER_AIR,
    title: "Counter-air",
    meaning: "Attack aircraft and air defences",
    suits: (type) => flies(type) && isArmed(type),
  },
  {
    kind: TaskKind.ESCORT,
    title: "Escort",
    meaning: "Stay with a friend and protect it",
    suits: (type) => flies(type) && isArmed(type),
    takes: "ward",
  },
  {
    kind: TaskKind.AIR_INTERDICTION,
    title: "Interdiction",
    meaning: "Attack ground forces near the route, then come home",
    suits: (type, { hitsGround }) => flies(type) && hitsGround,
  },
  {
    kind: TaskKind.STRIKE,
    title: "Strike",
    meaning: "Attack a ground target, then come home",
    suits: (type, { hitsGround }) => flies(type) && hitsGround,
    takes: "enemy",
  },
  {
    kind: TaskKind.STRATEGIC_BOMBING,
    title: "Strategic bombing",
    meaning: "Bomb structures, then come home",
    suits: (type, { plainBombs }) => flies(type) && plainBombs,
    takes: "enemy",
  },
  {
    kind: TaskKind.TACTICAL_BOMBING,
    title: "Tactical bombing",
    meaning: "Bomb ground forces, then come home",
    suits: (type, { plainBombs, laserBombs }) => flies(type) && (plainBombs || laserBombs),
    takes: "enemy",
  },
  {
    kind: TaskKind.LASER_BOMBING,
    title: "Laser bombing",
    meaning: "Drop guided bombs, then come home",
    suits: (type, { laserBombs }) => flies(type) && laserBombs,
    takes: "enemy",
  },
  {
    kind: TaskKind.TANK_FORMATION,
    title: "Battle formation",
    meaning: "Advance together, and meet an enemy formation in battle",
    suits: drives,
    takes: "battle",
  },
  {
    kind: TaskKind.CONVOY,
    title: "Convoy",
    meaning: "Keep to the route, and fend off aircraft",
    suits: (type) => drives(type) || type.mobility === "train",
  },
  {
    kind: TaskKind.AIR_DEFENCE,
    title: "Air defence",
    meaning: "Watch the sky far around",
    suits: (type, { hitsAir }) => !flies(type) && hitsAir,
  },
  {
    kind: TaskKind.ARTILLERY,
    title: "Artillery",
    meaning: "Shell the places that you mark, and what scouts report",
    suits: (type, { shells }) => !flies(type) && shells,
    takes: "targets",
  },
  {
    kind: TaskKind.BOATS,
    title: "Sea patrol",
    meaning: "Sail the route, and fight what comes near",
    suits: ({ mobility }) => mobility === "ship",
    loops: true,
  },
  {
    kind: TaskKind.FORTIFICATION,
    title: "Fortification",
    meaning: "Hold a place, and never give chase",
    suits: (type) => isArmed(type) && (drives(type) || type.mobility === "structure"),
  },
];

export const titleOfTask = (kind: TaskKind) =>
  ASSIGNMENTS.find((assignment) => assignment.kind === kind)?.title ?? "Tasked";

function armamentOf({ view, scenery }: Situation, { weapons }: UnitType): Armament {
  const bombs = weapons
    .flatMap((weapon) => view.legend.weapons[weapon] ?? [])
    .filter(({ kind }) => kind === "bomb");
  const arms = weapons.flatMap((weapon) => scenery.weapons[weapon] ?? []);
  return {
    hitsGround: arms.some((weapon) => weapon.hitsGround),
    hitsAir: arms.some((weapon) => weapon.hitsAir),
    shells: arms.some((weapon) => weapon.kind === "shell"),
    plainBombs: bombs.some(({ guidance }) => guidance !== "laser"),
    laserBombs: bombs.some(({ guidance }) => guidance === "laser"),
  };
}

export function fitFor(situation: Situation, units: readonly Unit[], { suits }: Assignment): Unit[] {
  const fit = situation.view.legend.unitTypes.map((type) => suits(type, armamentOf(situation, type)));
  return units.filter((unit) => isActive(unit) && fit[unit.type]);
}

export function assignmentsFor(situation: Situation, units: readonly Unit[]): Assignment[] {
  const types = [...new Set(units.filter(isActive).map((unit) => typeOf(situation, unit)))];
  const armaments = types.map((type) => armamentOf(situation, type));
  return ASSIGNMENTS.filter(({ suits }) => types.some((type, at) => suits(type, armaments[at]!)));
}

/** An assignment, while the player lays it out. */
export interface TaskDraft {
  readonly assignment: Assignment;
  readonly points: readonly Waypoint[];
  readonly loop: boolean;
  /** These two are for the points that follow. */
  readonly height: number;
  readonly battle: boolean;
}

export function draftFor(assignment: Assignment): TaskDraft {
  return { assignment, points: [], loop: assignment.loops ?? false, height: 0, battle: false };
}

/** A formation has one battle on its route, so marking it ends the marking. */
export function withPoint(draft: TaskDraft, { x, z }: Point): TaskDraft {
  const { points, height, battle } = draft;
  return {
    ...draft,
    points: [...points, { x, z, height, battle }].slice(0, MAX_WAYPOINTS),
    battle: false,
  };
}

/** The unit under the pointer, if the assignment can be about it. */
export function subjectAt(situation: Situation, { takes }: Assignment, aim: Aim): number | undefined {
  const unit = situation.view.unit(aim.unit ?? 0);
  const relation = unit && relationTo(situation, unit.seat);
  const fits =
    takes === "ward" ? relation === "own" || relation === "ally" : takes === "enemy" && relation === "enemy";
  return fits ? unit?.id : undefined;
}

/** Undefined while it lacks something. */
export function orderOf(
  situation: Situation,
  units: readonly Unit[],
  draft: TaskDraft,
  subject?: number,
): Order | undefined {
  const { assignment, points } = draft;
  const { kind, takes } = assignment;
  const ids = fitFor(situation, units, assignment)
    .map(({ id }) => id)
    .filter((id) => id !== subject);
  const loop = draft.loop && points.length > 1;
  if (ids.length === 0 || (takes === "ward" && subject === undefined)) return undefined;
  if (kind === TaskKind.NONE)
    return points.length > 0 ? { units: ids, command: { verb: "march", route: points, loop } } : undefined;
  const [route, targets] = takes === "targets" ? [[], points] : [points, []];
  return { units: ids, command: { verb: "task", kind, route, targets, subject, loop } };
}

export function promptOf({ takes }: Assignment): string {
  if (takes === "ward") return "Click the friend to escort";
  if (takes === "targets") return "Click the places to shell; right-click the last";
  return takes === "enemy"
    ? "Click waypoints, then an enemy; or right-click the last"
    : "Click waypoints; right-click the last";
}
