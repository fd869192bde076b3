// The WebGL canvas and its layers, from the terrain up.
import "pixi.js/unsafe-eval";

import { CanvasSource, Container, WebGLRenderer } from "pixi.js";

import type { Atlas } from "../art/atlas";
import type { Camera } from "../camera";
import type { Light } from "../ground/climate";
import type { Fog } from "../ground/fog";
import { Backdrop } from "./backdrop";
import type { MapSheet } from "./map_sheet";
import { SpriteBatch } from "./sprite_batch";

const BEYOND_THE_MAP = 0x0b1016;
const MAX_PIXEL_RATIO = 2;

/** Its message is for the user. */
export class NoWebGl extends Error {
  constructor(cause?: unknown) {
    super(
      "This browser cannot draw the battlefield, because WebGL 2 is missing or switched off. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
      { cause },
    );
  }
}

export async function openRenderer(): Promise<WebGLRenderer> {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    stencil: true,
  });
  if (!context) throw new NoWebGl();
  const renderer = new WebGLRenderer();
  try {
    // The extensions are for pointer events, text and the like, which the page does in the DOM.
    await renderer.init({ canvas, context, background: BEYOND_THE_MAP, skipExtensionImports: true });
  } catch (error) {
    throw new NoWebGl(error);
  }
  Object.assign(canvas.style, {
    display: "block",
    position: "absolute",
    inset: "0",
    width: "100%",
    height: "100%",
  });
  return renderer;
}

export class Stage {
  /** Roads and the like, which take effect with `keepGround`. */
  readonly ground: SpriteBatch;
  /** Structures, wrecks and whatever lies beneath a unit. */
  readonly low: SpriteBatch;
  readonly surface: SpriteBatch;
  /** Aircraft, rounds and explosions. */
  readonly sky: SpriteBatch;
  /** Bars, badges and a player's marks. */
  readonly top: SpriteBatch;

  /** A place times the zoom, plus these, is a point on screen. */
  offsetX = 0;
  offsetY = 0;
  zoom = 1;
  width = 0;
  height = 0;

  private readonly backdrop: Backdrop;
  private readonly root = new Container();
  private readonly batches: readonly SpriteBatch[];

  constructor(
    private readonly renderer: WebGLRenderer,
    readonly atlas: Atlas,
    terrain: MapSheet,
    fog: Fog,
    light: Light,
  ) {
    const texture = new CanvasSource({
      resource: atlas.canvas,
      autoGenerateMipmaps: true,
      transparent: true,
    });
    const batch = () => new SpriteBatch(atlas, texture);
    this.ground = batch();
    this.batches = [this.low, this.surface, this.sky, this.top] = [batch(), batch(), batch(), batch()];
    this.backdrop = new Backdrop(renderer, fog, light);
    this.backdrop.content.addChild(terrain.mesh, this.ground.mesh);
    this.root.addChild(this.backdrop.sheet.mesh, ...this.batches.map((layer) => layer.mesh));
  }

  /** Whether the canvas no longer has a pixel for each of the screen's, as after a move to another monitor. */
  get blurred(): boolean {
    return this.renderer.resolution !== Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
  }

  begin(camera: Camera): void {
    if (this.width !== camera.width || this.height !== camera.height || this.blurred) {
      this.renderer.resize(camera.width, camera.height, Math.min(MAX_PIXEL_RATIO, devicePixelRatio));
    }
    ({ width: this.width, height: this.height, zoom: this.zoom } = camera);
    ({ x: this.offsetX, y: this.offsetY } = camera.toScreen({ x: 0, z: 0 }));
  }

  screenX(x: number): number {
    return x * this.zoom + this.offsetX;
  }

  screenY(z: number): number {
    return z * this.zoom + this.offsetY;
  }

  /** Whether anything within `margin` pixels of a point is on screen. */
  shows(x: number, y: number, margin: number): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** Draws the terrain and the ground's sprites into the picture that later frames start from. */
  keepGround(camera: Camera): void {
    this.ground.flush(this.width, this.height);
    this.backdrop.repaint(camera);
  }

  finish(camera: Camera, fogged: boolean): void {
    this.backdrop.place(camera, fogged);
    for (const batch of this.batches) batch.flush(this.width, this.height);
    this.renderer.render(this.root);
  }

  destroy(): void {
    this.backdrop.content.destroy({ children: true });
    this.root.destroy({ children: true });
    this.renderer.destroy({ removeView: true });
  }
}
