// Steers the camera to where the fighting is.
import { EventKind, type Point, type View } from "../records";
import type { Camera } from "../render";

const CELL = 256;
const HEAT_HALF_LIFE_MS = 2500;
const LEAST_HEAT = 0.2;
const RETHINK_MS = 1800;
/** Another fight must be this much hotter to draw the camera away. */
const LOYALTY = 1.6;
/** What the screen should span, in world units. */
const SHOT = { width: 1350, height: 780 };
const LEAST_ZOOM = 0.6;
const STILL_PIXELS = 50;
const HEAT_OF: Partial<Record<EventKind, number>> = {
  [EventKind.LAUNCH]: 0.7,
  [EventKind.DETONATION]: 1,
  [EventKind.DEATH]: 6,
};

/** Weights on a coarse grid, each cell with the weighted sum of its places. */
class HeatMap {
  private readonly cells = new Map<number, { weight: number; x: number; z: number }>();

  get empty(): boolean {
    return this.cells.size === 0;
  }

  add({ x, z }: Point, weight: number): void {
    const key = HeatMap.keyOf(x, z);
    const cell = this.cells.get(key) ?? { weight: 0, x: 0, z: 0 };
    cell.weight += weight;
    cell.x += x * weight;
    cell.z += z * weight;
    this.cells.set(key, cell);
  }

  fade(factor: number): void {
    for (const [key, cell] of this.cells) {
      cell.weight *= factor;
      cell.x *= factor;
      cell.z *= factor;
      if (cell.weight < LEAST_HEAT) this.cells.delete(key);
    }
  }

  /** The middle of the hottest block of three cells by three, with a liking for those round `favoured`. */
  hottest(favoured: Point): Point | undefined {
    let best: { place: Point; score: number } | undefined;
    for (const { x, z, weight } of this.cells.values()) {
      const { place, heat } = this.around(x / weight, z / weight);
      const near = Math.hypot(place.x - favoured.x, place.z - favoured.z) < CELL * 1.5;
      const score = near ? heat * LOYALTY : heat;
      if (!best || score > best.score) best = { place, score };
    }
    return best?.place;
  }

  private around(x: number, z: number): { place: Point; heat: number } {
    const sum = { weight: 0, x: 0, z: 0 };
    for (const east of [-CELL, 0, CELL]) {
      for (const south of [-CELL, 0, CELL]) {
        const cell = this.cells.get(HeatMap.keyOf(x + east, z + south));
        sum.weight += cell?.weight ?? 0;
        sum.x += cell?.x ?? 0;
        sum.z += cell?.z ?? 0;
      }
    }
    return { place: { x: sum.x / sum.weight, z: sum.z / sum.weight }, heat: sum.weight };
  }

  private static keyOf(x: number, z: number): number {
    return Math.floor(z / CELL) * 1024 + Math.floor(x / CELL);
  }
}

/** For when nothing has been hit lately: what is in the air, and else the armies, those on the move first. */
function promiseOf(view: View): HeatMap {
  const map = new HeatMap();
  for (const round of view.rounds) map.add(round, 20);
  for (const unit of view.units) {
    if (unit.seat < view.legend.seats.length) map.add(unit, unit.velocityX || unit.velocityZ ? 4 : 1);
  }
  return map;
}

export class ActionCamera {
  private heat = new HeatMap();
  private lastThought: number | undefined;
  /** Nothing was being hit when it last chose, so the first shot is news. */
  private idle = false;

  note(view: View): void {
    for (const event of view.events) {
      const weight = HEAT_OF[event.kind];
      if (weight) this.heat.add(event, weight);
    }
  }

  /** After a seek: the next shot is a cut, and owes nothing to what was seen before. */
  reset(): void {
    this.heat = new HeatMap();
    this.lastThought = undefined;
  }

  /** Stays on a place for a while. */
  dwell(camera: Camera, at: Point, now: number): void {
    camera.jumpTo(at, ActionCamera.zoomFor(camera));
    this.heat.add(at, 30);
    this.idle = false;
    this.lastThought = now;
  }

  steer(camera: Camera, view: View, now: number): void {
    const since = now - (this.lastThought ?? -Infinity);
    if (since < RETHINK_MS && !(this.idle && !this.heat.empty)) return;
    this.lastThought = now;
    this.idle = this.heat.empty;
    const aim = (this.idle ? promiseOf(view) : this.heat).hottest(camera.centre);
    this.heat.fade(0.5 ** (since / HEAT_HALF_LIFE_MS));
    if (!aim) return;

    const zoom = ActionCamera.zoomFor(camera);
    const pixels = Math.hypot(aim.x - camera.centre.x, aim.z - camera.centre.z) * zoom;
    if (since === Infinity) camera.jumpTo(aim, zoom);
    else if (pixels > STILL_PIXELS || Math.abs(camera.zoom - zoom) > 0.05) {
      camera.glideTo(aim, zoom, RETHINK_MS * 0.9);
    }
  }

  private static zoomFor({ width, height }: Camera): number {
    return Math.max(LEAST_ZOOM, Math.min(width / SHOT.width, height / SHOT.height));
  }
}
