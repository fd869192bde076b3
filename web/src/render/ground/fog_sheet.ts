// Draws the fog over the ground.
import type { BufferImageSource } from "pixi.js";

import type { Camera } from "../camera";
import { gridTexture, MapSheet } from "../gl/map_sheet";
import { type Fog, FOG_CELL } from "./fog";

// Four samples round the place blur the cells' corners away.
const SHADER = `
uniform sampler2D uVeil;
void main() {
  vec2 cell = vPlace / ${FOG_CELL}.0;
  vec4 veil = 0.25 * (
    texture(uVeil, (cell + vec2(0.75, 0.3)) / uGrid) + texture(uVeil, (cell + vec2(-0.3, 0.75)) / uGrid) +
    texture(uVeil, (cell - vec2(0.75, 0.3)) / uGrid) + texture(uVeil, (cell - vec2(-0.3, 0.75)) / uGrid));
  colour = vec4(veil.rgb * veil.a, veil.a);
}`;

export class FogSheet {
  readonly sheet: MapSheet;

  private readonly texture: BufferImageSource;
  private uploaded = 0;

  constructor(private readonly fog: Fog) {
    this.texture = gridTexture(new Uint8Array(fog.veil.buffer), fog.columns, fog.rows, "rgba8unorm");
    this.sheet = new MapSheet(SHADER, { uVeil: this.texture });
  }

  place(camera: Camera, visible: boolean): void {
    this.sheet.mesh.visible = visible;
    if (!visible) return;
    if (this.uploaded !== this.fog.version) this.texture.update();
    this.uploaded = this.fog.version;
    this.sheet.place(camera, this.fog.columns, this.fog.rows);
  }
}
