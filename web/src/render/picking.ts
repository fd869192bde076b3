// Finds what is drawn at a point of the screen.
import type { Point } from "../records";
import type { Camera } from "./camera";
import type { ScreenBox, ScreenPoint } from "./marks";
import { drawnRadius } from "./scene/figures";
import type { Scene } from "./scene/scene";
import { BLIP_RADIUS } from "./scene/sightings";

/** A click that misses by no more than this many pixels still counts. */
const SLACK = 4;

/** Keeps the best of the things offered: one that is hit before one just missed, and then the nearest. */
class Nearest {
  id: number | undefined;
  private score = Infinity;
  private readonly place: Point;

  constructor(
    private readonly camera: Camera,
    point: ScreenPoint,
  ) {
    this.place = camera.toWorld(point);
  }

  offer(id: number, at: Point, radius: number, square: boolean): void {
    const east = Math.abs(at.x - this.place.x) * this.camera.zoom;
    const south = Math.abs(at.z - this.place.z) * this.camera.zoom;
    const distance = square ? Math.max(east, south) : Math.sqrt(east * east + south * south);
    if (distance > radius + SLACK) return;
    // What stands on a structure or flies over it comes before it.
    const score = distance > radius ? 2 + distance - radius : distance / radius + (square ? 1 : 0);
    if (score < this.score) [this.id, this.score] = [id, score];
  }
}

export function unitAt(scene: Scene, camera: Camera, point: ScreenPoint): number | undefined {
  const nearest = new Nearest(camera, point);
  for (const figure of scene.figures.all) {
    const { unit, look } = figure;
    if (!figure.hidden) nearest.offer(unit.id, figure, drawnRadius(look, camera.zoom), look.structure);
  }
  for (const blip of scene.sightings.blips) nearest.offer(blip.id, blip, BLIP_RADIUS, false);
  return nearest.id;
}

export function wreckAt(scene: Scene, camera: Camera, point: ScreenPoint): number | undefined {
  const nearest = new Nearest(camera, point);
  for (const wreck of scene.playhead.earlier?.wrecks ?? []) {
    const look = scene.looks[wreck.type];
    if (look) nearest.offer(wreck.id, wreck, look.radius * camera.zoom, look.structure);
  }
  return nearest.id;
}

export function unitsIn(scene: Scene, camera: Camera, box: ScreenBox): number[] {
  const [from, to] = [camera.toWorld(box.from), camera.toWorld(box.to)];
  const between = (at: number, one: number, other: number, margin: number) =>
    at >= Math.min(one, other) - margin && at <= Math.max(one, other) + margin;
  return scene.figures.all
    .filter(({ x, z, look, hidden }) => {
      const margin = look.radius / 2;
      return !hidden && between(x, from.x, to.x, margin) && between(z, from.z, to.z, margin);
    })
    .map((figure) => figure.unit.id);
}
