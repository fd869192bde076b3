// Which part of the map is on screen. North is always up.
import type { Point } from "../records";
import type { ScreenPoint } from "./marks";

const MAX_ZOOM = 4;
const GLIDE_MS = 450;
/** The whole map takes this much of the screen at the least. */
const LEAST_FILL = 0.7;

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

interface Glide {
  readonly from: Point;
  readonly to: Point;
  readonly fromZoom: number;
  readonly toZoom: number;
  readonly duration: number;
  start?: number;
}

export class Camera {
  /** Called when the user moves it, so that whatever else steers it can let go. */
  onUserMove: (() => void) | undefined;
  /** Rises with each change. */
  version = 0;

  private place: Point;
  private scale = 1;
  private size = { width: 1, height: 1 };
  private glide: Glide | undefined;

  constructor(readonly mapSize: Point) {
    this.place = { x: mapSize.x / 2, z: mapSize.z / 2 };
  }

  get centre(): Point {
    return this.place;
  }
  /** CSS pixels to a world unit. */
  get zoom(): number {
    return this.scale;
  }
  get width(): number {
    return this.size.width;
  }
  get height(): number {
    return this.size.height;
  }

  toWorld({ x, y }: ScreenPoint): Point {
    return {
      x: this.place.x + (x - this.width / 2) / this.scale,
      z: this.place.z + (y - this.height / 2) / this.scale,
    };
  }

  toScreen({ x, z }: Point): ScreenPoint {
    return {
      x: (x - this.place.x) * this.scale + this.width / 2,
      y: (z - this.place.z) * this.scale + this.height / 2,
    };
  }

  resize(width: number, height: number): void {
    this.size = { width: Math.max(1, width), height: Math.max(1, height) };
    this.set(this.place, this.scale);
    this.version++;
  }

  jumpTo(centre: Point, zoom = this.scale): void {
    this.glide = undefined;
    this.set(centre, zoom);
  }

  glideTo(centre: Point, zoom = this.scale, duration = GLIDE_MS): void {
    this.glide = { from: this.place, to: centre, fromZoom: this.scale, toZoom: this.allowed(zoom), duration };
  }

  /** Moves inwards if the map's edge is on screen, but keeps what was in the middle in plain view. */
  shunEdges(): void {
    const inwards = (at: number, side: number, pixels: number) => {
      const span = pixels / this.scale;
      const half = Math.min(span, side) / 2;
      return clamp(clamp(at, half, side - half), at - span / 4, at + span / 4);
    };
    const { place, mapSize, width, height } = this;
    this.jumpTo({ x: inwards(place.x, mapSize.x, width), z: inwards(place.z, mapSize.z, height) });
  }

  fitMap(): void {
    this.jumpTo({ x: this.mapSize.x / 2, z: this.mapSize.z / 2 }, this.fittingZoom() * 0.96);
  }

  /** Moves the camera by so many pixels, so that the map slides the other way. */
  panBy(right: number, down: number): void {
    this.jumpTo({ x: this.place.x + right / this.scale, z: this.place.z + down / this.scale });
  }

  /** Keeps what is under `about` where it is. */
  zoomBy(factor: number, about: ScreenPoint = { x: this.width / 2, y: this.height / 2 }): void {
    const fixed = this.toWorld(about);
    const zoom = this.allowed(this.scale * factor);
    const x = fixed.x - (about.x - this.width / 2) / zoom;
    this.jumpTo({ x, z: fixed.z - (about.y - this.height / 2) / zoom }, zoom);
  }

  /** Carries a glide on to the time `now`, in milliseconds. */
  advance(now: number): void {
    if (!this.glide) return;
    const { from, to, fromZoom, toZoom, duration } = this.glide;
    const part = duration > 0 ? clamp((now - (this.glide.start ??= now)) / duration, 0, 1) : 1;
    const eased = part * part * (3 - 2 * part);
    const centre = { x: from.x + (to.x - from.x) * eased, z: from.z + (to.z - from.z) * eased };
    this.set(centre, fromZoom * (toZoom / fromZoom) ** eased);
    if (part === 1) this.glide = undefined;
  }

  private fittingZoom(): number {
    return Math.min(this.width / this.mapSize.x, this.height / this.mapSize.z);
  }

  private allowed(zoom: number): number {
    return clamp(zoom, Math.min(1, this.fittingZoom() * LEAST_FILL), MAX_ZOOM);
  }

  private set(centre: Point, zoom: number): void {
    const scale = this.allowed(zoom);
    const place = { x: clamp(centre.x, 0, this.mapSize.x), z: clamp(centre.z, 0, this.mapSize.z) };
    if (scale === this.scale && place.x === this.place.x && place.z === this.place.z) return;
    [this.scale, this.place] = [scale, place];
    this.version++;
  }
}
