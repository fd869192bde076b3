// What a player's controls ask the battlefield to draw over the match.
import type { Point } from "../records";

/** In CSS pixels from the top left of the battlefield's container. */
export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

/** Two opposite corners, in either order. */
export interface ScreenBox {
  readonly from: ScreenPoint;
  readonly to: ScreenPoint;
}

/** Each has its own colour and shape. */
export type MarkerKind = "move" | "attack" | "build" | "support" | "refused";

/** A structure that is about to be placed. */
export interface Ghost {
  readonly type: number;
  readonly seat: number;
  /** Its centre, already snapped to the cells. */
  readonly at: Point;
  readonly valid: boolean;
  /** The radius of a ring about it, such as its weapon's range. */
  readonly range?: number;
}

/** A route that is being laid out. */
export interface Draft {
  readonly from: Point;
  readonly points: readonly Point[];
  readonly loop: boolean;
  /** The points are targets, each reached from the start. */
  readonly fansOut: boolean;
}

export const MARKER_TINTS: Readonly<Record<MarkerKind, number>> = {
  move: 0x9cf5b4,
  attack: 0xff5a4d,
  build: 0xffd84d,
  support: 0x7fd4ff,
  refused: 0xff5a4d,
};

export const PING_TINT = 0xff5a4d;
export const OBJECTIVE_TINT = 0xf5c451;

/** Marks that last a while by the clock, so that they also play while the match is paused. */
export class Transients<Mark> {
  private marks: { mark: Mark; since?: number; age: number }[] = [];

  constructor(private readonly lifeMs: number) {}

  /** Each with its age, from 0 to 1. */
  get showing(): readonly { readonly mark: Mark; readonly age: number }[] {
    return this.marks;
  }

  add(mark: Mark): void {
    this.marks = [...this.marks.slice(-63), { mark, age: 0 }];
  }

  /** Returns whether there is any to draw, or one to wipe. */
  advance(now: number): boolean {
    if (this.marks.length === 0) return false;
    for (const entry of this.marks) entry.age = (now - (entry.since ??= now)) / this.lifeMs;
    this.marks = this.marks.filter(({ age }) => age < 1);
    return true;
  }
}
