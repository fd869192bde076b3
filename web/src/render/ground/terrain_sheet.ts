// Draws land and sea. Shores, contours and cliffs are found for each pixel, so they stay sharp at any zoom.
import { SECTOR } from "../../records";
import { gridTexture, MapSheet } from "../gl/map_sheet";
import { scatter } from "../scatter";
import { type Climate, glslOf } from "./climate";
import { CELL, DEEP, type Terrain } from "./terrain";

const NOISE_SIDE = 256;
const CONTOUR_INTERVAL = 16;

/** Each changes `land` or `water`. They are faint, since nothing in them stops a unit. */
const PATTERNS = {
  dunes: `
  float ripple = fract((vPlace.x * 0.8 + vPlace.y * 0.6) / 52.0 + noise.r * 9.0);
  land *= 1.0 + 0.09 * (smoothstep(0.0, 0.8, ripple) - smoothstep(0.8, 1.0, ripple) - 0.5) * detail * (1.0 - cliff);`,
  streets: `
  vec2 fromStreet = abs(fract(vPlace / 128.0 + 0.5) - 0.5) * 128.0;
  float street = 1.0 - smoothstep(5.0 - 1.0 / uZoom, 5.0 + 1.0 / uZoom, min(fromStreet.x, fromStreet.y));
  float plot = texture(uNoise, (floor(vPlace / vec2(64.0, 128.0 / 3.0)) + 0.5) / ${NOISE_SIDE}.0).b - 0.5;
  float town = (1.0 - max(cliff, max(0.0, scrub))) * smoothstep(2.0, 8.0, height);
  land *= 1.0 + town * mix(0.15 * plot, -0.14, street);`,
  floes: `
  float pack = noise.r + noise.g * 0.12 + 0.3 * smoothstep(-16.0, 0.0, height) - 0.26;
  water = mix(water, vec3(0.5, 0.62, 0.7), 0.4 * smoothstep(-fwidth(pack), fwidth(pack) + 0.0001, pack));`,
};

const shaderFor = ({ scrub, shallowWater, deepWater, pattern }: Climate) => `
uniform sampler2D uColours;
uniform sampler2D uRelief;
uniform sampler2D uNoise;

// 1 within about a pixel of where a value, which changes by so much in a pixel, is 0.
float near(float value, float perPixel) {
  return 1.0 - min(1.0, abs(value) / (perPixel + 0.0001));
}

void main() {
  vec2 corner = (vPlace / ${CELL}.0 + 0.5) / uGrid;
  vec2 relief = texture(uRelief, corner).rg;
  vec4 noise = texture(uNoise, vPlace / ${NOISE_SIDE * 10}.0) - 0.5;
  float grain = texture(uNoise, vPlace / ${NOISE_SIDE * 2}.0).b - 0.5;
  float height = relief.r;
  float rise = fwidth(height);
  float detail = smoothstep(0.15, 0.9, uZoom);

  vec3 land = texture(uColours, corner).rgb;
  float growth = noise.r + noise.g * 0.09;
  float blur = fwidth(growth) + 0.002;
  float scrub = smoothstep(-blur, blur, growth - 0.11) - smoothstep(-blur, blur, -growth - 0.1);
  land *= 1.0 - noise.r * 0.1 - scrub * ${glslOf(scrub)} + (noise.g * 0.04 + grain * 0.06) * detail;
  // Contours lie between whole heights, so that level ground is never on one.
  float contour = near((fract((height - 0.4) / ${CONTOUR_INTERVAL}.0 + 0.5) - 0.5) * ${CONTOUR_INTERVAL}.0, rise);
  land *= 1.0 - 0.24 * contour * (1.0 - smoothstep(2.0, 6.0, rise));
  float steep = relief.g + noise.g * 0.35 * detail - 0.5;
  float edge = fwidth(steep);
  float cliff = smoothstep(-edge, edge + 0.0001, steep);
  land *= 1.0 - cliff * (0.1 + (noise.b * 0.25 + grain * 0.2) * detail) - 0.25 * near(steep, edge * 1.2);

  vec3 water = mix(${glslOf(shallowWater)}, ${glslOf(deepWater)}, sqrt(clamp(-height / ${DEEP}.0, 0.0, 1.0)));
  water *= 1.0 + noise.r * 0.12 + noise.a * 0.07 * detail;
  water += 0.05 * contour * (1.0 - smoothstep(2.0, 6.0, rise));
  water += 0.1 * smoothstep(-5.0, 0.0, height + noise.g * 3.0);
  ${pattern ? PATTERNS[pattern] : ""}

  float shore = height + 0.4;
  vec3 ground = mix(water, land, smoothstep(-rise, rise + 0.0001, shore));
  vec2 fromGrid = abs(fract(vPlace / ${SECTOR}.0 + 0.5) - 0.5) * ${SECTOR}.0;
  ground += 0.04 * near(min(fromGrid.x, fromGrid.y), 1.0 / uZoom);
  colour = vec4(mix(ground, vec3(0.72, 0.84, 0.82), 0.55 * near(shore, rise * 1.2)), 1.0);
}`;

/** Smooth noise that tiles, with so many bumps along each side. */
function bumps(x: number, y: number, across: number, down = across): number {
  const [u, v] = [(x * across) / NOISE_SIDE, (y * down) / NOISE_SIDE];
  const [column, row] = [Math.floor(u), Math.floor(v)];
  const ease = (part: number) => part * part * (3 - 2 * part);
  const [east, south] = [ease(u - column), ease(v - row)];
  const at = (i: number, j: number) => scatter((i % across) + NOISE_SIDE * (j % down), across);
  const along = (j: number) => at(column, j) * (1 - east) + at(column + 1, j) * east;
  return along(row) * (1 - south) + along(row + 1) * south;
}

/** Its channels are broad patches, grain, rubble and swell. */
function noise(): Uint8Array {
  const texels = new Uint8Array(4 * NOISE_SIDE * NOISE_SIDE);
  for (let y = 0, at = 0; y < NOISE_SIDE; y++) {
    for (let x = 0; x < NOISE_SIDE; x++) {
      texels[at++] = 120 * bumps(x, y, 7) + 80 * bumps(x, y, 19) + 55 * bumps(x, y, 47);
      texels[at++] = 127 * bumps(x, y, 101) + 127 * scatter(at, 1);
      texels[at++] = 255 * scatter(at, 2);
      texels[at++] = 255 * bumps(x, y, 40, 170);
    }
  }
  return texels;
}

/** The bits of 16-bit floats, which unlike 32-bit ones every device can interpolate. */
function halfFloats(values: Float32Array): Uint16Array {
  const halves = new Uint16Array(values.length);
  new Uint32Array(values.buffer).forEach((bits, at) => {
    const magnitude = ((bits & 0x7fff_ffff) >>> 13) - ((127 - 15) << 10);
    halves[at] = magnitude <= 0 ? 0 : ((bits >>> 16) & 0x8000) | magnitude;
  });
  return halves;
}

/** The sheet, and the map's picture for the minimap. */
export function paintTerrain(terrain: Terrain): { sheet: MapSheet; picture: ImageData } {
  const { columns, rows } = terrain;
  const heights = terrain.smoothHeights();
  const cliffs = terrain.cliffs();
  const colours = terrain.landColours(heights, cliffs);
  const relief = new Float32Array(2 * heights.length).map((_, at) => (at & 1 ? cliffs : heights)[at >> 1]!);
  const sheet = new MapSheet(shaderFor(terrain.climate), {
    uColours: gridTexture(new Uint8Array(colours.buffer), columns, rows, "rgba8unorm"),
    uRelief: gridTexture(halfFloats(relief), columns, rows, "rg16float"),
    uNoise: gridTexture(noise(), NOISE_SIDE, NOISE_SIDE, "rgba8unorm", "repeat"),
  });
  sheet.mesh.state.blend = false;
  return { sheet, picture: new ImageData(terrain.flooded(colours), columns, rows) };
}
