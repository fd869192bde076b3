// The minimap's ground, fog and units. Writing pixels is far quicker than a canvas call for each unit.
import type { Point } from "../records";
import { contextOf } from "./art/atlas";
import type { Battlefield } from "./battlefield";
import { paintGround } from "./map_picture";
import { BLIP_TINT } from "./scene/sightings";

const SELECTED = 0xffffff;
const OUTLINE = 0x0a0e12;

export class MinimapPicture {
  readonly image: ImageData;
  /** Its pixels to a world unit. */
  readonly scale: number;

  private readonly ground: ImageData;
  private readonly fogged: Uint8ClampedArray;
  private foggedVersion = -1;

  /** `ratio` is its pixels to a CSS pixel. */
  constructor(
    private readonly battlefield: Battlefield,
    width: number,
    height: number,
    readonly ratio: number,
  ) {
    this.scale = width / battlefield.camera.mapSize.x;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    paintGround(canvas, battlefield.mapPicture, battlefield.scenery);
    this.ground = contextOf(canvas).getImageData(0, 0, width, height);
    this.fogged = this.ground.data.slice();
    this.image = new ImageData(width, height);
  }

  paint(): void {
    const { scene, selection } = this.battlefield;
    this.image.data.set(scene.fogged ? this.underFog() : this.ground.data);
    for (const structure of scene.sightings.remembered)
      this.dot(structure, 3, scene.sides.tint(structure.seat));
    for (const blip of scene.sightings.blips) this.dot(blip, 2, BLIP_TINT);
    for (const figure of scene.figures.all) {
      if (figure.hidden) continue;
      const { unit, look } = figure;
      const tint = selection.size > 0 && selection.has(unit.id) ? SELECTED : scene.sides.tint(unit.seat);
      if (look.commander) this.dot(figure, 6, OUTLINE);
      this.dot(figure, look.commander ? 4 : look.structure ? 3 : 2, tint);
    }
  }

  private underFog(): Uint8ClampedArray {
    const { veil, columns, rows, version } = this.battlefield.scene.fog;
    const { fogged } = this;
    if (version === this.foggedVersion) return fogged;
    this.foggedVersion = version;
    const { width, height, data } = this.ground;
    for (let y = 0, at = 0; y < height; y++) {
      const row = Math.floor((y * rows) / height) * columns;
      for (let x = 0; x < width; x++, at += 4) {
        const clear = 256 - veil[row + Math.floor((x * columns) / width)]!;
        fogged[at] = (data[at]! * clear) >> 8;
        fogged[at + 1] = (data[at + 1]! * clear) >> 8;
        fogged[at + 2] = (data[at + 2]! * clear) >> 8;
      }
    }
    return fogged;
  }

  private dot(place: Point, size: number, tint: number): void {
    const { width, height, data } = this.image;
    const side = Math.round(size * this.ratio);
    const left = Math.round(place.x * this.scale - side / 2);
    const top = Math.round(place.z * this.scale - side / 2);
    for (let y = Math.max(0, top); y < Math.min(height, top + side); y++) {
      for (let x = Math.max(0, left); x < Math.min(width, left + side); x++) {
        const at = 4 * (y * width + x);
        data[at] = tint >> 16;
        data[at + 1] = (tint >> 8) & 255;
        data[at + 2] = tint & 255;
      }
    }
  }
}
