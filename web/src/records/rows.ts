// The rows of a view as plain objects. Lengths are in world units, and times in ticks unless they say otherwise.
import type { TaskKind } from "../generated/games/frontline/v1/orders_pb";
import type {
  Engagement,
  EventKind,
  MissionState,
  ObjectiveState,
  Posture,
  Verb,
} from "../generated/games/frontline/v1/records_pb";

/** East and south of the map's north-west corner. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

export interface MatchRow {
  readonly roundsLaunched: number;
  readonly roundsDetonated: number;
  readonly roundsFizzled: number;
  readonly missilesLaunched: number;
  readonly decided: boolean;
  readonly winningTeam: number | undefined;
}

export interface Account {
  readonly stock: number;
  /** In a second, as is demand. */
  readonly income: number;
  readonly demand: number;
  readonly storage: number;
}

export interface SeatRow {
  readonly seat: number;
  readonly metal: Account;
  readonly energy: Account;
  readonly ledByCommander: boolean;
  readonly defeated: boolean;
  readonly unitsBuilt: number;
  readonly unitsAlive: number;
  readonly kills: number;
  readonly valueDestroyed: number;
}

export interface Offer {
  readonly fromTeam: number;
  readonly toTeam: number;
}

export interface Unit extends Point {
  readonly id: number;
  readonly velocityX: number;
  readonly velocityZ: number;
  /** In radians: 0 is east and π/2 south. */
  readonly heading: number;
  readonly health: number;
  /** Above the sea. */
  readonly altitude: number;
  /** From 0 to 1. */
  readonly built: number;
  readonly posture: Posture;
  readonly type: number;
  readonly seat: number;
}

export interface Step {
  readonly verb: Verb;
  readonly goal: Point;
  /** The unit or wreck that it is about, or 0. */
  readonly subject: number;
  /** What to build or produce. */
  readonly type: number;
}

export interface Duty {
  /** The unit's. */
  readonly id: number;
  readonly step: Step;
  /** Of a factory's present product, from 0 to 1. */
  readonly produced: number;
  readonly squad: number;
  /** 0 hold, 1 manoeuvre, 2 roam. */
  readonly moveStance: number;
  /** 0 hold, 1 return fire, 2 at will. */
  readonly fireStance: number;
  /** A factory's own place if it has none. */
  readonly rally: Point;
  /** The unit that it is on or bound for, or 0. */
  readonly host: number;
}

export interface Plan {
  readonly unit: number;
  readonly rank: number;
  readonly count: number;
  readonly step: Step;
}

export interface Task {
  /** The unit's. */
  readonly id: number;
  readonly kind: TaskKind;
  readonly engagement: Engagement;
  /** A unit or a contact, or 0. */
  readonly target: number;
  readonly lastKnown: Point;
}

/** A square of the war map that a team owns. */
export interface Sector {
  readonly column: number;
  readonly row: number;
  readonly team: number;
}

export interface MissionRow {
  readonly state: MissionState;
  readonly since: number;
}

export interface Objective {
  /** Its place in the legend. */
  readonly index: number;
  readonly state: ObjectiveState;
  readonly done: number;
  /** 0 if there is no progress to show. */
  readonly of: number;
  readonly changedAt: number;
  /** 0 for none. */
  readonly deadline: number;
  readonly marker: (Point & { readonly radius: number }) | undefined;
}

/** A unit that open objectives are about. */
export interface Subject {
  readonly id: number;
  /** A bit for each of the legend's. */
  readonly objectives: number;
}

/** One of the players' roster. */
export interface RosterRow {
  /** Its place in the legend. */
  readonly index: number;
  /** 0 once it is destroyed. */
  readonly unit: number;
  /** The crew's health, in percent. */
  readonly crew: number;
  readonly kills: number;
}

export interface RadioRow {
  readonly id: number;
  readonly tick: number;
  /** Its place in the legend. */
  readonly transmission: number;
}

export interface Contact extends Point {
  readonly id: number;
}

export interface Wreck extends Point {
  readonly id: number;
  readonly type: number;
  readonly metal: number;
}

export interface Motion extends Point {
  readonly y: number;
  readonly velocityX: number;
  readonly velocityZ: number;
  readonly velocityY: number;
}

export interface Round extends Motion {
  readonly id: number;
  readonly since: number;
  readonly weapon: number;
  readonly seat: number;
  readonly due: number;
}

export interface Decoy extends Point {
  readonly id: number;
  readonly y: number;
  readonly flare: boolean;
  readonly until: number;
}

/** 32 cells of one row of the fog, the lowest bit first. */
export interface FogStrip {
  readonly row: number;
  readonly firstCell: number;
  readonly seen: number;
  readonly explored: number;
}

export interface GameEvent extends Motion {
  readonly kind: EventKind;
  readonly tick: number;
  readonly round: number;
  readonly seat: number;
  /** A weapon or a unit type, by the kind. */
  readonly type: number;
  readonly unit: number;
  readonly due: number;
  /** The killer's seat, if known. */
  readonly killer: number | undefined;
  /** Where a bandit is, with 12 ahead. */
  readonly clock: number;
  readonly above: boolean;
}
