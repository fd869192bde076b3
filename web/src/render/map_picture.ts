// A map seen whole, with its roads and metal spots.
import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import { contextOf } from "./art/atlas";
import { CELL, Terrain } from "./ground/terrain";

/** Fills the canvas. `ground` has a pixel for each corner of a cell. */
export function paintGround(canvas: HTMLCanvasElement, ground: ImageData, scenery: Scenery): void {
  const { width, height } = canvas;
  const scale = width / (scenery.cellsX * CELL);
  const whole = document.createElement("canvas");
  [whole.width, whole.height] = [ground.width, ground.height];
  contextOf(whole).putImageData(ground, 0, 0);
  const context = contextOf(canvas);
  context.imageSmoothingQuality = "high";
  context.drawImage(whole, 0, 0, width, height);
  context.strokeStyle = "rgb(40 42 38 / 0.6)";
  context.lineWidth = Math.max(1, 30 * scale);
  for (const { points } of [...scenery.roads, ...scenery.rails]) {
    context.beginPath();
    for (const { x, z } of points) context.lineTo(x * scale, z * scale);
    context.stroke();
  }
  context.fillStyle = "rgb(200 210 215 / 0.7)";
  for (const { x, z } of scenery.metalSpots) context.fillRect(x * scale - 1, z * scale - 1, 2, 2);
}

/** For where there is no battlefield. It needs no WebGL. */
export function paintMap(canvas: HTMLCanvasElement, scenery: Scenery): void {
  const terrain = new Terrain(scenery);
  const land = terrain.landColours(terrain.smoothHeights(), terrain.cliffs());
  paintGround(canvas, new ImageData(terrain.flooded(land), terrain.columns, terrain.rows), scenery);
}
