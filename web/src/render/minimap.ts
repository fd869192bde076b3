// The whole map in small.
import { markersOf, type Point, type View } from "../records";
import { contextOf } from "./art/atlas";
import type { Battlefield } from "./battlefield";
import { OBJECTIVE_TINT, PING_TINT } from "./marks";
import { MinimapPicture } from "./minimap_picture";
import { cssColour } from "./palette";

/** The units are redrawn no more often than this. The camera's frame and the pings are not held back. */
const UNITS_INTERVAL_MS = 200;
const FRONT_COLOUR = "rgb(255 130 102 / 0.8)";

/** It fits itself into `container`, which needs a size of its own, and is redrawn by the battlefield's `draw`. */
export class Minimap {
  readonly canvas = document.createElement("canvas");
  onRightClick: ((at: Point, event: MouseEvent) => void) | undefined;

  private readonly context = contextOf(this.canvas);
  private readonly resizes: ResizeObserver;
  private picture: MinimapPicture | undefined;
  private pictureStale = true;
  private picturedAt = -Infinity;
  private drawnCamera = -1;
  private newestView: View | undefined;

  constructor(
    container: HTMLElement,
    readonly battlefield: Battlefield,
  ) {
    const { canvas } = this;
    Object.assign(canvas.style, {
      display: "block",
      margin: "auto",
      touchAction: "none",
      cursor: "crosshair",
    });
    container.append(canvas);
    const fit = () => this.fit(container.clientWidth, container.clientHeight);
    fit();
    this.resizes = new ResizeObserver(fit);
    this.resizes.observe(container);
    battlefield.afterDraw.add(this.draw);

    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button === 2) return this.onRightClick?.(this.placeOf(event), event);
      canvas.setPointerCapture(event.pointerId);
      this.look(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.look(event);
    });
  }

  destroy(): void {
    this.battlefield.afterDraw.delete(this.draw);
    this.resizes.disconnect();
    this.canvas.remove();
  }

  private fit(width: number, height: number): void {
    const { mapSize } = this.battlefield.camera;
    const scale = Math.min(width / mapSize.x, height / mapSize.z);
    const ratio = Math.min(2, devicePixelRatio);
    this.canvas.style.width = `${mapSize.x * scale}px`;
    this.canvas.style.height = `${mapSize.z * scale}px`;
    this.canvas.width = Math.round(mapSize.x * scale * ratio);
    this.canvas.height = Math.round(mapSize.z * scale * ratio);
    const visible = this.canvas.width > 0 && this.canvas.height > 0;
    this.picture = visible
      ? new MinimapPicture(this.battlefield, this.canvas.width, this.canvas.height, ratio)
      : undefined;
    [this.pictureStale, this.picturedAt] = [true, -Infinity];
  }

  private placeOf(event: MouseEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { mapSize } = this.battlefield.camera;
    const held = (part: number) => Math.min(1, Math.max(0, part));
    return {
      x: held((event.clientX - left) / width) * mapSize.x,
      z: held((event.clientY - top) / height) * mapSize.z,
    };
  }

  private look(event: MouseEvent): void {
    this.battlefield.camera.jumpTo(this.placeOf(event));
    this.battlefield.camera.onUserMove?.();
  }

  private readonly draw = (now: number, changed: boolean): void => {
    const { picture, context } = this;
    const { camera, pings } = this.battlefield;
    if (!picture) return;
    this.pictureStale ||= changed;
    // A frame that brought a view has had its share of work, so the picture waits for another if it can.
    const { newest } = this.battlefield.scene.playhead;
    const interval = UNITS_INTERVAL_MS * (newest === this.newestView ? 1 : 2);
    this.newestView = newest;
    const due = this.pictureStale && now - this.picturedAt >= interval;
    if (!due && camera.version === this.drawnCamera && pings.showing.length === 0) return;
    if (due) {
      picture.paint();
      [this.pictureStale, this.picturedAt] = [false, now];
    }
    this.drawnCamera = camera.version;
    context.putImageData(picture.image, 0, 0);
    this.drawOutlines(picture);
  };

  /** The front, the objectives, the camera's frame and the pings. */
  private drawOutlines({ scale, ratio }: MinimapPicture): void {
    const { context } = this;
    const { camera, pings, scene } = this.battlefield;
    context.lineWidth = ratio;
    context.strokeStyle = FRONT_COLOUR;
    context.beginPath();
    for (const { from, to } of scene.front.borders) {
      context.moveTo(from.x * scale, from.z * scale);
      context.lineTo(to.x * scale, to.z * scale);
    }
    context.stroke();

    const view = scene.playhead.earlier;
    context.lineWidth = 1.5 * ratio;
    context.strokeStyle = cssColour(OBJECTIVE_TINT);
    for (const { x, z, radius } of view ? markersOf(view) : []) {
      context.beginPath();
      context.arc(x * scale, z * scale, Math.max(5 * ratio, radius * scale), 0, 2 * Math.PI);
      context.stroke();
    }

    const corner = camera.toWorld({ x: 0, y: 0 });
    const perPixel = scale / camera.zoom;
    context.lineWidth = 1.25 * ratio;
    context.strokeStyle = "rgb(255 255 255 / 0.9)";
    context.strokeRect(corner.x * scale, corner.z * scale, camera.width * perPixel, camera.height * perPixel);
    context.lineWidth = 2 * ratio;
    context.strokeStyle = cssColour(PING_TINT);
    for (const { mark, age } of pings.showing) {
      context.beginPath();
      context.arc(mark.x * scale, mark.z * scale, (3 + 14 * (1 - ((age * 3) % 1))) * ratio, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}
