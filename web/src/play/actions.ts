// The verbs that have a key and a button.
import type { MarkerKind } from "../render";
import type { Command } from "./orders";
import type { AimedVerb } from "./verbs";

export interface Action {
  readonly label: string;
  readonly key: string;
  /** What to click next. */
  readonly prompt: string;
}

/** In the order of their buttons. */
export const ACTIONS: Readonly<Record<AimedVerb, Action>> = {
  move: { label: "Move", key: "M", prompt: "Click where to go" },
  attackMove: { label: "Attack", key: "A", prompt: "Click an enemy, or a place to fight towards" },
  patrol: { label: "Patrol", key: "P", prompt: "Click the far end of the patrol" },
  guard: { label: "Guard", key: "G", prompt: "Click a friend to guard" },
  attackGround: { label: "Bombard", key: "B", prompt: "Click the ground to fire at" },
  repair: { label: "Repair", key: "R", prompt: "Click a friend to repair" },
  reclaim: { label: "Reclaim", key: "E", prompt: "Click a wreck to take its metal" },
  capture: {
    label: "Capture",
    key: "C",
    prompt: "Click an enemy or a neutral to capture, but not a commander",
  },
  load: { label: "Load", key: "L", prompt: "Click one of your ground units to carry" },
  unload: { label: "Unload", key: "U", prompt: "Click where to put the passengers down" },
};

export const AIMED_VERBS = Object.keys(ACTIONS) as AimedVerb[];

export function markerOf({ verb }: Command): MarkerKind {
  if (verb === "build") return "build";
  if (["attack", "attackMove", "attackGround", "capture"].includes(verb)) return "attack";
  return ["move", "patrol", "unload", "stop", "march"].includes(verb) ? "move" : "support";
}
