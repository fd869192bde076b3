// A rectangle that covers the map, coloured by a shader.
import {
  BufferImageSource,
  Geometry,
  Mesh,
  Shader,
  type TEXTURE_FORMATS,
  type TextureSource,
  UniformGroup,
} from "pixi.js";

import type { Camera } from "../camera";

// Only the part on screen is drawn, which keeps places precise at any zoom.
const VERTEX = `#version 300 es
in vec2 aPosition;
uniform vec4 uPlaces;
uniform vec4 uClip;
out vec2 vPlace;
void main() {
  vPlace = mix(uPlaces.xy, uPlaces.zw, aPosition);
  gl_Position = vec4(mix(uClip.xy, uClip.zw, aPosition), 0.0, 1.0);
}`;

export function gridTexture(
  resource: Uint8Array | Uint16Array,
  width: number,
  height: number,
  format: TEXTURE_FORMATS,
  addressMode: "clamp-to-edge" | "repeat" = "clamp-to-edge",
): BufferImageSource {
  return new BufferImageSource({
    resource,
    width,
    height,
    format,
    addressMode,
    alphaMode: "no-premultiply-alpha",
  });
}

export class MapSheet {
  readonly mesh: Mesh<Geometry, Shader>;

  private readonly uniforms = new UniformGroup({
    uPlaces: { value: new Float32Array(4), type: "vec4<f32>" },
    uClip: { value: new Float32Array(4), type: "vec4<f32>" },
    uGrid: { value: new Float32Array(2), type: "vec2<f32>" },
    uZoom: { value: 1, type: "f32" },
  });

  /** `body` sets `colour` for `vPlace`, in world units. `uGrid` is what `place` was given. */
  constructor(body: string, textures: Record<string, TextureSource>) {
    const fragment = `#version 300 es
      precision highp float;
      in vec2 vPlace;
      uniform vec2 uGrid;
      uniform float uZoom;
      out vec4 colour;
      ${body}`;
    this.mesh = new Mesh({
      geometry: new Geometry({
        attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] },
        indexBuffer: [0, 1, 2, 0, 2, 3],
      }),
      shader: Shader.from({
        gl: { vertex: VERTEX, fragment },
        resources: { ...textures, sheet: this.uniforms },
      }),
    });
  }

  place(camera: Camera, columns: number, rows: number): void {
    const northWest = camera.toWorld({ x: 0, y: 0 });
    const southEast = camera.toWorld({ x: camera.width, y: camera.height });
    const from = { x: Math.max(0, northWest.x), z: Math.max(0, northWest.z) };
    const to = { x: Math.min(camera.mapSize.x, southEast.x), z: Math.min(camera.mapSize.z, southEast.z) };
    const clip = [from, to].flatMap((corner) => {
      const { x, y } = camera.toScreen(corner);
      return [(2 * x) / camera.width - 1, 1 - (2 * y) / camera.height];
    });
    const { uniforms } = this.uniforms;
    uniforms.uPlaces.set([from.x, from.z, to.x, to.z]);
    uniforms.uClip.set(clip);
    uniforms.uGrid.set([columns, rows]);
    uniforms.uZoom = camera.zoom;
  }
}
