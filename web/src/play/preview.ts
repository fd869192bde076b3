// What a click would do, shown at the pointer before it is made.
import { capitalised } from "../app/wording";
import type { Draft, Ghost } from "../render";
import { ACTIONS } from "./actions";
import type { Controller } from "./controller";
import { heartOf } from "./selection";
import { isFactory, relationTo, titleOf, typeOf } from "./situation";
import { promptOf, subjectAt } from "./tasks";
import type { Aim } from "./verbs";

export interface Preview {
  readonly cursor: string;
  readonly text: string;
  /** The click would be declined. */
  readonly unfit?: boolean;
  readonly ghost?: Ghost;
}

function nameAt({ context }: Controller, aim: Aim): string {
  const unit = context.view.unit(aim.unit ?? 0);
  if (unit) {
    const relation = relationTo(context, unit.seat);
    return titleOf(context, unit) + (relation === "own" ? "" : ` (${relation})`);
  }
  if (aim.unit !== undefined) return "Radar contact";
  const wreck = context.view.wreck(aim.wreck ?? 0);
  return wreck ? `Wreck, ${wreck.metal} metal` : "";
}

function placing(controller: Controller, type: number, aim: Aim, queued: boolean): Preview {
  const { context } = controller;
  const { at, fault } = controller.siteAt(type, aim.at, queued);
  const { title, weapons } = typeOf(context, { type });
  const range = Math.max(0, ...weapons.map((weapon) => context.view.legend.weapons[weapon]?.range ?? 0));
  const ghost = { type, seat: context.seat, at, valid: !fault, ...(range > 0 && { range }) };
  return { cursor: "crosshair", text: fault ?? title, unfit: fault !== undefined, ghost };
}

export function previewAt(controller: Controller, aim: Aim, queued: boolean): Preview {
  const { mode, context } = controller;
  if (mode.kind === "place") return placing(controller, mode.type, aim, queued);
  const name = nameAt(controller, aim);
  if (mode.kind === "draft") {
    const { assignment, points } = mode.draft;
    if (subjectAt(context, assignment, aim) !== undefined)
      return { cursor: "crosshair", text: `${assignment.title}: ${name}` };
    if (assignment.takes === "ward")
      return { cursor: "not-allowed", text: promptOf(assignment), unfit: true };
    return {
      cursor: "crosshair",
      text: `${assignment.takes === "targets" ? "Target" : "Waypoint"} ${points.length + 1}`,
    };
  }
  if (mode.kind === "aim") {
    const rallies =
      mode.verb === "move" && controller.commanded.every((unit) => isFactory(typeOf(context, unit)));
    const { label, prompt } = ACTIONS[mode.verb];
    if (controller.ordersAt(aim).length === 0) return { cursor: "not-allowed", text: prompt, unfit: true };
    return { cursor: "crosshair", text: rallies ? "Rally point" : label };
  }
  if (name === "") return { cursor: "", text: "" };
  const verb = controller.ordersAt(aim)[0]?.command.verb ?? "move";
  const text = verb === "move" ? name : `${name} · right-click: ${capitalised(verb)}`;
  return { cursor: verb === "attack" ? "crosshair" : "pointer", text };
}

/** The draft's points, and on to the pointer. */
export function routeSoFar({ mode, commanded }: Controller, aim: Aim | undefined): Draft | undefined {
  const from = mode.kind === "draft" && heartOf(commanded);
  if (!from) return undefined;
  const { points, loop, assignment } = mode.draft;
  return { from, points: aim ? [...points, aim.at] : points, loop, fansOut: assignment.takes === "targets" };
}
