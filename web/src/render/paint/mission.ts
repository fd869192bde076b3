// Draws a mission's areas, and the places and units that its objectives are about.
import { type Area, isHostile, markersOf, type Point, type View } from "../../records";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { MARKER_TINTS, OBJECTIVE_TINT } from "../marks";
import { drawnRadius } from "../scene/figures";
import type { Scene } from "../scene/scene";

const AREA_TINT = 0xdcecf5;
/** In pixels. A smaller ring would be hidden by its signpost. */
const LEAST_RING = 14;
/** The octagonal distance is max + min / 4, so a diagonal corner is this share of the radius along each axis. */
const DIAGONAL = 0.8;

const SQUARE = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;
const OCTAGON = [
  [1, 0],
  [DIAGONAL, DIAGONAL],
  [0, 1],
  [-DIAGONAL, DIAGONAL],
  [-1, 0],
  [-DIAGONAL, -DIAGONAL],
  [0, -1],
  [DIAGONAL, -DIAGONAL],
] as const;

function cornersOf({ kind, centre, reach }: Area): Point[] {
  const shape = kind === "rectangle" ? SQUARE : OCTAGON;
  return shape.map(([east, south]) => ({ x: centre.x + east * reach.x, z: centre.z + south * reach.z }));
}

export function drawAreas(stage: Stage, view: View): void {
  for (const area of view.legend.mission?.areas ?? []) {
    if (area.kind === "recon" || area.kind === "laser") {
      const symbol = stage.atlas.symbols[area.kind === "laser" ? "reticle" : "flag"];
      stage.low.put(
        symbol,
        stage.screenX(area.centre.x),
        stage.screenY(area.centre.z),
        12,
        ink(AREA_TINT, 0.8),
      );
      continue;
    }
    const corners = cornersOf(area).map(({ x, z }) => [stage.screenX(x), stage.screenY(z)] as const);
    corners.forEach((from, at) => stage.low.line(...from, ...corners.at(at - 1)!, 1.5, ink(AREA_TINT, 0.55)));
  }
}

export function drawObjectives(stage: Stage, scene: Scene, view: View): void {
  for (const { x, z, radius } of markersOf(view)) {
    const pixels = radius * stage.zoom;
    if (pixels >= LEAST_RING)
      stage.low.circle(stage.screenX(x), stage.screenY(z), pixels, 2, ink(OBJECTIVE_TINT, 0.85));
  }
  const objectives = view.legend.mission?.objectives ?? [];
  const hostile = objectives.reduce((bits, { kind }, at) => (isHostile(kind) ? bits | (1 << at) : bits), 0);
  for (const subject of view.subjects) {
    const figure = scene.figures.find(subject.id);
    if (!figure || figure.hidden) continue;
    const half = drawnRadius(figure.look, stage.zoom) * 1.15 + 5;
    const tint = subject.objectives & hostile ? MARKER_TINTS.attack : MARKER_TINTS.move;
    stage.top.put(
      stage.atlas.symbols.brackets,
      stage.screenX(figure.x),
      stage.screenY(figure.z),
      half,
      ink(tint),
    );
  }
}
