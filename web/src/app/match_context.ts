// What the match screen hands to a player's controls.
import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import type { View } from "../records";
import type { Battlefield, Minimap } from "../render";
import type { Unsubscribe } from "./listeners";

export type ToastKind = "info" | "warning" | "danger";

export interface Refusal {
  /** What `submit` returned. */
  readonly sequence: number;
  readonly text: string;
}

/**
 * One object serves for as long as the page holds the seat, across reconnections. The controls are mounted in the
 * stage, a positioned box that the battlefield fills, once there is a view, and are removed when the match ends.
 * The stage's bottom left corner belongs to the minimap (`--minimap-size`), and its right edge, above
 * `--minimap-size`, to chat and graphs. The screen keeps the keys Enter, W, O, ?, Pause and F1 to F3 for itself.
 */
export interface MatchContext {
  readonly matchId: string;
  readonly seat: number;
  /** Each seat's colour and team, and its player's name. */
  readonly colours: readonly number[];
  readonly teams: readonly number[];
  readonly names: readonly string[];
  readonly scenery: Scenery;
  /** The screen feeds and draws it. The camera begins at the seat's start, and the left button does not pan. */
  readonly battlefield: Battlefield;
  readonly minimap: Minimap;
  /** The newest view. Each update replaces it with another object. */
  readonly view: View;
  /** The sequence number of the seat's last order that `view` includes. */
  readonly lastApplied: number;

  /** Called after each update, whose events are `view.events`, and after each snapshot, which has none. */
  onUpdate(listener: (view: View) => void): Unsubscribe;
  /** Sends an encoded order, now or when the link is back, and returns its sequence number. */
  submit(payload: Uint8Array): number;
  /** The screen shows a refusal's text by itself. */
  onRefusal(listener: (refusal: Refusal) => void): Unsubscribe;
  /** A brief message at the top of the stage. */
  toast(text: string, kind?: ToastKind): void;
}

/** A row of the help overlay. */
export interface KeyHelp {
  readonly keys: string;
  readonly does: string;
}
