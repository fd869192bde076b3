// Draws the war map: who holds which sector, the front between them, and what tasked units are about.
import { Engagement, SECTOR, type View } from "../../records";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { MARKER_TINTS } from "../marks";
import { drawnRadius } from "../scene/figures";
import type { Scene } from "../scene/scene";
import { drawLeg } from "./orders";

const WARNING_TINT = 0xf5c451;
/** Smaller units than this, in pixels, would be hidden by their signs. */
const LEAST_SIGNED_RADIUS = 3.5;

export function drawSectors(stage: Stage, scene: Scene, view: View): void {
  const side = SECTOR * stage.zoom;
  for (const { column, row, team } of view.sectors) {
    const [x, y] = [stage.screenX(column * SECTOR), stage.screenY(row * SECTOR)];
    if (stage.shows(x, y, side)) stage.low.rectangle(x, y, side, side, ink(scene.sides.teamTint(team), 0.14));
  }
}

/** Each team's colour runs along its own side. */
export function drawFront(stage: Stage, scene: Scene, bold: boolean): void {
  const [width, opacity] = bold ? [3, 0.9] : [1.5, 0.4];
  for (const { from, to, teams } of scene.front.borders) {
    const [x, y, length] = [stage.screenX(from.x), stage.screenY(from.z), SECTOR * stage.zoom];
    teams.forEach((team, side) => {
      const colour = ink(scene.sides.teamTint(team), opacity);
      const offset = (side - 1) * width;
      if (from.x === to.x) stage.low.rectangle(x + offset, y, width, length, colour);
      else stage.low.rectangle(x, y + offset, length, width, colour);
    });
  }
}

/** A line from each of those units to its target, or to where that was last known to be. */
export function drawEngagements(stage: Stage, scene: Scene, view: View, units: Iterable<number>): void {
  const { reticle, thinRing, cross } = stage.atlas.symbols;
  for (const id of units) {
    const [task, figure] = [view.task(id), scene.figures.find(id)];
    if (!task || !figure || task.engagement === Engagement.NONE) continue;
    const searches = task.engagement === Engagement.LAST_KNOWN;
    const quarry = searches ? task.lastKnown : (scene.figures.find(task.target) ?? view.contact(task.target));
    if (!quarry) continue;
    const tint = searches ? WARNING_TINT : MARKER_TINTS.attack;
    const [x, y] = [stage.screenX(quarry.x), stage.screenY(quarry.z)];
    drawLeg(stage, figure, quarry, ink(tint, 0.45));
    stage.top.put(searches ? thinRing : reticle, x, y, 12, ink(tint, 0.9));
    if (searches) stage.top.put(cross, x, y, 5, ink(tint, 0.9));
  }
}

/** Chevrons beside each tasked unit, red while it is engaged, and a triangle over one that was just warned. */
export function drawSigns(stage: Stage, scene: Scene, view: View): void {
  const { chevrons, warning } = stage.atlas.symbols;
  for (const { id, engagement } of view.tasks) {
    const figure = scene.figures.find(id);
    if (!figure || figure.hidden) continue;
    const radius = drawnRadius(figure.look, stage.zoom);
    const [x, y] = [stage.screenX(figure.x), stage.screenY(figure.z)];
    if (radius < LEAST_SIGNED_RADIUS || !stage.shows(x, y, radius)) continue;
    const tint = engagement === Engagement.NONE ? 0xffffff : MARKER_TINTS.attack;
    const half = Math.min(6, 1 + radius * 0.35);
    stage.top.turned(chevrons, x - radius - 1, y + radius + 1, 0, -half, ink(tint));
  }
  for (const id of scene.warnings.until.keys()) {
    const figure = scene.figures.find(id);
    if (!figure || figure.hidden) continue;
    const above = stage.screenY(figure.z) - drawnRadius(figure.look, stage.zoom) - 18;
    stage.top.put(warning, stage.screenX(figure.x), above, 9, ink(WARNING_TINT));
  }
}
