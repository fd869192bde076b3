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
