// The ground is the costliest thing to draw, so its picture is kept until the camera moves. Light and fog go over it.
import { type BufferImageSource, Container, RenderTexture, type WebGLRenderer } from "pixi.js";

import type { Camera } from "../camera";
import { glslOf, type Light } from "../ground/climate";
import { type Fog, FOG_CELL } from "../ground/fog";
import { gridTexture, MapSheet } from "./map_sheet";

const shaderFor = ({ tint, pallor }: Light) => `
uniform sampler2D uPicture;
uniform sampler2D uVeil;
void main() {
  vec3 ground = texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0).rgb;
  ground = mix(ground, vec3(dot(ground, vec3(0.3, 0.55, 0.15))), ${pallor.toFixed(3)}) * ${glslOf(tint)};
  // The grid is empty when there is no fog.
  if (uGrid.x > 0.0) ground = mix(ground, vec3(0.03, 0.045, 0.07), texture(uVeil, vPlace / ${FOG_CELL}.0 / uGrid).r);
  colour = vec4(ground, 1.0);
}`;

export class Backdrop {
  /** What the picture is of. */
  readonly content = new Container();
  readonly sheet: MapSheet;

  private readonly picture = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  private readonly veil: BufferImageSource;
  private veilVersion = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly fog: Fog,
    light: Light,
  ) {
    this.veil = gridTexture(fog.veil, fog.columns, fog.rows, "r8unorm");
    this.sheet = new MapSheet(shaderFor(light), { uPicture: this.picture.source, uVeil: this.veil });
    this.sheet.mesh.state.blend = false;
  }

  repaint(camera: Camera): void {
    this.picture.resize(camera.width, camera.height, this.renderer.resolution);
    this.renderer.render({ container: this.content, target: this.picture });
  }

  place(camera: Camera, fogged: boolean): void {
    if (fogged && this.veilVersion !== this.fog.version) {
      this.veil.update();
      this.veilVersion = this.fog.version;
    }
    this.sheet.place(camera, fogged ? this.fog.columns : 0, this.fog.rows);
  }
}
