// Sprites of the atlas, listed afresh for each frame and drawn in one call. Places are in CSS pixels.
import { Buffer, BufferUsage, Geometry, Mesh, Shader, type TextureSource, UniformGroup } from "pixi.js";

import type { Atlas, Sprite } from "../art/atlas";

const VERTEX = `#version 300 es
in vec2 aPosition;
in vec2 aTexel;
in vec4 aTint;
in float aLight;
uniform vec2 uScreen;
out vec2 vTexel;
flat out vec4 vTint;
flat out float vGrey;
void main() {
  vTexel = aTexel;
  float opacity = aTint.a * 255.0 / 63.0;
  vGrey = aLight * opacity;
  vTint = vec4(aTint.bgr * vGrey, opacity);
  gl_Position = vec4((aPosition / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`;

// The colour code is that of art/pen.ts. The bias keeps small sprites crisp.
const FRAGMENT = `#version 300 es
precision highp float;
in vec2 vTexel;
flat in vec4 vTint;
flat in float vGrey;
uniform sampler2D uAtlas;
out vec4 colour;
void main() {
  vec4 code = texture(uAtlas, vTexel, -0.6);
  colour = vec4(vTint.rgb * code.r + vGrey * code.g, (code.a - code.b) * vTint.a);
}`;

const VERTEX_WORDS = 5;
const QUAD_WORDS = 4 * VERTEX_WORDS;
const FIRST_CAPACITY = 1024;
/** What is listed beyond this many in one frame is left out. */
const MAX_CAPACITY = 1 << 18;

/** A tint of 0xRRGGBB and an opacity from 0 to 1, in 30 bits: a wider number would be allocated at each call. */
export function ink(tint: number, opacity = 1): number {
  return tint | ((opacity <= 0 ? 0 : opacity >= 1 ? 63 : opacity * 63 + 0.5) << 24);
}

function quadIndices(quads: number): Uint32Array {
  const corners = [0, 1, 2, 0, 2, 3];
  return new Uint32Array(6 * quads).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]!);
}

/** The middle of a sprite, stretched: with no detail left along it, its size cannot blur it. */
function core({ left, top, right, bottom }: Sprite, keepHeight: boolean): Sprite {
  const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
  return keepHeight ? { left: x, right: x, top, bottom } : { left: x, right: x, top: y, bottom: y };
}

export class SpriteBatch {
  readonly mesh: Mesh<Geometry, Shader>;

  private floats = new Float32Array(FIRST_CAPACITY * QUAD_WORDS);
  private words = new Int32Array(this.floats.buffer);
  private used = 0;
  private readonly vertices = new Buffer({
    data: this.floats,
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  private readonly indices = new Buffer({
    data: quadIndices(FIRST_CAPACITY),
    usage: BufferUsage.INDEX | BufferUsage.COPY_DST,
  });
  private readonly uniforms = new UniformGroup({
    uScreen: { value: new Float32Array(2), type: "vec2<f32>" },
  });
  private readonly solid: Sprite;
  private readonly stripe: Sprite;

  constructor(atlas: Atlas, texture: TextureSource) {
    this.solid = core(atlas.symbols.square, false);
    this.stripe = core(atlas.symbols.stripe, true);
    const shared = { buffer: this.vertices, stride: 4 * VERTEX_WORDS };
    this.mesh = new Mesh({
      geometry: new Geometry({
        attributes: {
          aPosition: { ...shared, format: "float32x2", offset: 0 },
          aTexel: { ...shared, format: "unorm16x2", offset: 8 },
          aTint: { ...shared, format: "unorm8x4", offset: 12 },
          aLight: { ...shared, format: "float32", offset: 16 },
        },
        indexBuffer: this.indices,
      }),
      shader: Shader.from({
        gl: { vertex: VERTEX, fragment: FRAGMENT },
        resources: { uAtlas: texture, batch: this.uniforms },
      }),
    });
  }

  /** Upright, reaching `half` pixels each way. `light` scales its brightness: 0 makes a shadow. */
  put(sprite: Sprite, x: number, y: number, half: number, colour: number, light = 1): void {
    this.quad(sprite, x, y, half, 0, 0, half, colour, light);
  }

  /** Turned so that the middle of its right edge is at (`aheadX`, `aheadY`) from its centre. */
  turned(
    sprite: Sprite,
    x: number,
    y: number,
    aheadX: number,
    aheadY: number,
    colour: number,
    light = 1,
  ): void {
    this.quad(sprite, x, y, aheadX, aheadY, -aheadY, aheadX, colour, light);
  }

  rectangle(left: number, top: number, width: number, height: number, colour: number): void {
    this.quad(this.solid, left + width / 2, top + height / 2, width / 2, 0, 0, height / 2, colour, 1);
  }

  frame(left: number, top: number, width: number, height: number, thickness: number, colour: number): void {
    this.rectangle(left, top, width, thickness, colour);
    this.rectangle(left, top + height - thickness, width, thickness, colour);
    this.rectangle(left, top + thickness, thickness, height - 2 * thickness, colour);
    this.rectangle(left + width - thickness, top + thickness, thickness, height - 2 * thickness, colour);
  }

  line(fromX: number, fromY: number, toX: number, toY: number, width: number, colour: number): void {
    const x = (toX - fromX) / 2;
    const y = (toY - fromY) / 2;
    const across = width / (Math.sqrt(x * x + y * y) || 1);
    this.quad(this.stripe, fromX + x, fromY + y, x, y, -y * across, x * across, colour, 1);
  }

  /** Dashed, and of one width at any size. */
  circle(x: number, y: number, radius: number, width: number, colour: number): void {
    const dashes = Math.min(160, Math.max(16, Math.round(radius / 2.5)));
    for (let dash = 0; dash < dashes; dash++) {
      const from = (2 * Math.PI * dash) / dashes;
      const to = (2 * Math.PI * (dash + 0.65)) / dashes;
      const [fromX, fromY] = [x + radius * Math.cos(from), y + radius * Math.sin(from)];
      this.line(fromX, fromY, x + radius * Math.cos(to), y + radius * Math.sin(to), width, colour);
    }
  }

  /** Hands what was listed to the mesh, and starts a new list. */
  flush(screenWidth: number, screenHeight: number): void {
    this.mesh.visible = this.used > 0;
    if (this.used === 0) return;
    this.uniforms.uniforms.uScreen.set([screenWidth, screenHeight]);
    this.vertices.setDataWithSize(this.floats, this.used, true);
    this.mesh.geometry.indexCount = (6 * this.used) / QUAD_WORDS;
    this.used = 0;
  }

  private quad(
    sprite: Sprite,
    x: number,
    y: number,
    aheadX: number,
    aheadY: number,
    asideX: number,
    asideY: number,
    colour: number,
    light: number,
  ): void {
    const at = this.reserve(sprite, colour, light);
    if (at < 0) return;
    const { floats } = this;
    floats[at] = x - aheadX - asideX;
    floats[at + 1] = y - aheadY - asideY;
    floats[at + 5] = x + aheadX - asideX;
    floats[at + 6] = y + aheadY - asideY;
    floats[at + 10] = x + aheadX + asideX;
    floats[at + 11] = y + aheadY + asideY;
    floats[at + 15] = x - aheadX + asideX;
    floats[at + 16] = y - aheadY + asideY;
  }

  /** Writes all of a quad but its corners, which leaves `quad` small enough to inline. Gives -1 when full. */
  private reserve(sprite: Sprite, colour: number, light: number): number {
    if (this.used === this.floats.length && !this.grow()) return -1;
    const { floats, words, used: at } = this;
    words[at + 2] = sprite.left | (sprite.top << 16);
    words[at + 7] = sprite.right | (sprite.top << 16);
    words[at + 12] = sprite.right | (sprite.bottom << 16);
    words[at + 17] = sprite.left | (sprite.bottom << 16);
    words[at + 3] = words[at + 8] = words[at + 13] = words[at + 18] = colour;
    floats[at + 4] = floats[at + 9] = floats[at + 14] = floats[at + 19] = light;
    this.used += QUAD_WORDS;
    return at;
  }

  private grow(): boolean {
    const capacity = (2 * this.floats.length) / QUAD_WORDS;
    if (capacity > MAX_CAPACITY) return false;
    const words = new Int32Array(capacity * QUAD_WORDS);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    this.indices.data = quadIndices(capacity);
    return true;
  }
}
