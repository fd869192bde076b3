// Draws what the selected units have been told to do.
import { type Plan, type Point, type Step, Verb, type View } from "../../records";
import { EXTENT } from "../art/pen";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { type Draft, MARKER_TINTS, type MarkerKind } from "../marks";
import { drawnRadius } from "../scene/figures";
import type { Scene } from "../scene/scene";

/** More lines than this would only hide the field. */
const MAX_UNITS = 120;
const MAX_STEPS = 64;

const KINDS: Partial<Record<Verb, MarkerKind>> = {
  [Verb.MOVE]: "move",
  [Verb.PATROL]: "move",
  [Verb.UNLOAD]: "move",
  [Verb.MARCH]: "move",
  [Verb.MARCH_ROUND]: "move",
  [Verb.HOLD_STATION]: "support",
  [Verb.STAND_FOR_BATTLE]: "attack",
  [Verb.BOMBARD]: "attack",
  [Verb.ATTACK_MOVE]: "attack",
  [Verb.ATTACK_GROUND]: "attack",
  [Verb.ATTACK]: "attack",
  [Verb.CAPTURE]: "attack",
  [Verb.BUILD]: "build",
  [Verb.RECLAIM]: "build",
  [Verb.GUARD]: "support",
  [Verb.ASSIST]: "support",
  [Verb.REPAIR]: "support",
  [Verb.LOAD]: "support",
  [Verb.FOLLOW]: "support",
};

const queues = new WeakMap<readonly Plan[], Map<number, Step[]>>();

function queuedSteps({ plans }: View, unit: number): readonly Step[] {
  let byUnit = queues.get(plans);
  if (!byUnit) {
    queues.set(plans, (byUnit = new Map<number, Step[]>()));
    for (const plan of [...plans].sort((a, b) => a.rank - b.rank)) {
      if (!byUnit.has(plan.unit)) byUnit.set(plan.unit, []);
      byUnit.get(plan.unit)?.push(plan.step);
    }
  }
  return byUnit.get(unit)?.slice(0, MAX_STEPS) ?? [];
}

function goalOf({ verb, subject, goal }: Step, scene: Scene, view: View): Point | undefined {
  const place = goal.x === 0 && goal.z === 0 ? undefined : goal;
  if (verb === Verb.RECLAIM) return view.wreck(subject) ?? place;
  return scene.figures.find(subject) ?? view.contact(subject) ?? place;
}

export function drawLeg(stage: Stage, from: Point, to: Point, colour: number): void {
  stage.low.line(
    stage.screenX(from.x),
    stage.screenY(from.z),
    stage.screenX(to.x),
    stage.screenY(to.z),
    1.2,
    colour,
  );
}

export function drawOrders(stage: Stage, scene: Scene, selection: ReadonlySet<number>): void {
  // The newest view, so that an order shows as soon as the server has it.
  const view = scene.playhead.newest;
  if (!view) return;
  const { disc, flag } = stage.atlas.symbols;
  const opacity = selection.size > 12 ? 0.3 : 0.65;
  for (const id of [...selection].slice(0, MAX_UNITS)) {
    const figure = scene.figures.find(id);
    const duty = view.duty(id);
    if (!figure || figure.hidden || !duty) continue;
    const { look, unit } = figure;
    if (
      look.structure &&
      look.builder &&
      Math.hypot(duty.rally.x - unit.x, duty.rally.z - unit.z) > look.radius
    ) {
      drawLeg(stage, figure, duty.rally, ink(MARKER_TINTS.move, opacity));
      stage.top.put(
        flag,
        stage.screenX(duty.rally.x),
        stage.screenY(duty.rally.z),
        20,
        ink(MARKER_TINTS.move),
      );
    }
    let from: Point = figure;
    for (const step of [duty.step, ...queuedSteps(view, id)]) {
      const kind = KINDS[step.verb];
      const goal = kind && goalOf(step, scene, view);
      if (!kind || !goal) continue;
      drawLeg(stage, from, goal, ink(MARKER_TINTS[kind], opacity));
      const [x, y] = [stage.screenX(goal.x), stage.screenY(goal.z)];
      const planned = step.verb === Verb.BUILD && step.subject === 0 ? scene.looks[step.type] : undefined;
      if (planned) {
        stage.low.put(
          planned.body,
          x,
          y,
          drawnRadius(planned, stage.zoom) * EXTENT,
          ink(scene.sides.tint(unit.seat), 0.4),
        );
      }
      stage.low.put(disc, x, y, 2.5, ink(MARKER_TINTS[kind], 0.9));
      from = goal;
    }
  }
}

export function drawDraft(stage: Stage, { from, points, loop, fansOut }: Draft): void {
  const colour = ink(fansOut ? MARKER_TINTS.attack : 0xffffff, 0.85);
  const { ring, reticle } = stage.atlas.symbols;
  points.forEach((point, at) => {
    drawLeg(stage, fansOut ? from : (points[at - 1] ?? from), point, colour);
    stage.top.put(fansOut ? reticle : ring, stage.screenX(point.x), stage.screenY(point.z), 7, colour);
  });
  if (loop && !fansOut && points.length > 2) drawLeg(stage, points.at(-1)!, points[0]!, colour);
}
