// Draws a player's marks over the match.
import type { Point } from "../../records";
import { EXTENT } from "../art/pen";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { type Ghost, MARKER_TINTS, type MarkerKind, PING_TINT, type ScreenBox } from "../marks";
import { drawnRadius } from "../scene/figures";
import type { Scene } from "../scene/scene";

const MARKER_SYMBOLS = {
  move: "ring",
  attack: "reticle",
  build: "brackets",
  support: "plus",
  refused: "cross",
} as const;
/** An alert off screen shows this far inside the edge that is nearest to it. */
const EDGE_INSET = 14;

export function drawMarker(stage: Stage, kind: MarkerKind, at: Point, age: number): void {
  const [x, y] = [stage.screenX(at.x), stage.screenY(at.z)];
  const sprite = stage.atlas.symbols[MARKER_SYMBOLS[kind]];
  const half = 9 + 10 * (1 - age) ** 3;
  const opacity = Math.min(1, 2.5 * (1 - age));
  stage.top.put(sprite, x + 1, y + 1, half, ink(0, 0.6 * opacity));
  stage.top.put(sprite, x, y, half, ink(MARKER_TINTS[kind], opacity));
}

export function drawPing(stage: Stage, at: Point, age: number): void {
  const inside = (value: number, size: number) => Math.min(size - EDGE_INSET, Math.max(EDGE_INSET, value));
  const [x, y] = [inside(stage.screenX(at.x), stage.width), inside(stage.screenY(at.z), stage.height)];
  const wave = (age * 3) % 1;
  stage.top.put(stage.atlas.symbols.thinRing, x, y, 12 + 44 * wave, ink(PING_TINT, 1 - wave));
  stage.top.put(stage.atlas.symbols.ring, x, y, 12, ink(PING_TINT, 2 * (1 - age)));
}

export function drawGhost(stage: Stage, scene: Scene, { type, seat, at, valid, range }: Ghost): void {
  const look = scene.looks[type];
  if (!look) return;
  const { top, atlas, zoom } = stage;
  const [x, y] = [stage.screenX(at.x), stage.screenY(at.z)];
  const verdict = valid ? MARKER_TINTS.move : MARKER_TINTS.refused;
  const radius = drawnRadius(look, zoom);
  top.rectangle(x - radius, y - radius, 2 * radius, 2 * radius, ink(verdict, 0.28));
  const colour = ink(valid ? scene.sides.tint(seat) : verdict, valid ? 0.8 : 0.45);
  for (const part of look.top ? [look.body, look.top] : [look.body])
    top.put(part, x, y, radius * EXTENT, colour);
  top.frame(x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2, 1.5, ink(verdict));
  if (!valid) top.put(atlas.symbols.cross, x, y, Math.min(16, radius * 0.7), ink(0xffffff, 0.9));
  if (range) top.circle(x, y, range * zoom, 1.3, ink(0xffffff, 0.6));
}

export function drawSelectionBox({ top }: Stage, { from, to }: ScreenBox): void {
  const [left, upper] = [Math.round(Math.min(from.x, to.x)), Math.round(Math.min(from.y, to.y))];
  const [width, height] = [Math.max(2, Math.abs(to.x - from.x)), Math.max(2, Math.abs(to.y - from.y))];
  top.rectangle(left, upper, width, height, ink(0xffffff, 0.08));
  top.frame(left, upper, width, height, 1, ink(0xffffff, 0.85));
}
