// The colours of each kind of terrain, and the light of each time of day and weather.
export type Colour = readonly [red: number, green: number, blue: number];

export interface Climate {
  /** By height, rising. Muted, so that the seats' colours stand out. */
  readonly land: readonly (readonly [height: number, colour: Colour])[];
  readonly rock: Colour;
  readonly shallowWater: Colour;
  readonly deepWater: Colour;
  /** How much of each channel the patches of scrub take away, in parts of 255. */
  readonly scrub: Colour;
  readonly pattern?: "dunes" | "streets" | "floes";
}

const TEMPERATE: Climate = {
  land: [
    [0, [142, 134, 102]],
    [5, [104, 113, 82]],
    [12, [76, 98, 72]],
    [40, [88, 104, 72]],
    [80, [112, 113, 82]],
    [140, [130, 120, 98]],
    [400, [176, 174, 168]],
  ],
  rock: [132, 122, 110],
  shallowWater: [52, 112, 128],
  deepWater: [20, 48, 78],
  scrub: [16.6, 10.2, 6.4],
};

const ICE: Climate = {
  land: [
    [0, [118, 138, 152]],
    [12, [132, 148, 162]],
    [80, [152, 166, 178]],
    [400, [204, 212, 220]],
  ],
  rock: [96, 104, 116],
  shallowWater: [66, 108, 132],
  deepWater: [18, 38, 62],
  scrub: [15, 12, 8],
  pattern: "floes",
};

const DESERT: Climate = {
  land: [
    [0, [120, 122, 86]],
    [6, [150, 130, 92]],
    [40, [152, 124, 86]],
    [140, [140, 102, 76]],
    [400, [160, 134, 112]],
  ],
  rock: [122, 88, 70],
  shallowWater: [54, 126, 128],
  deepWater: [22, 62, 88],
  scrub: [7, 10, 12],
  pattern: "dunes",
};

const URBAN: Climate = {
  land: [
    [0, [112, 110, 102]],
    [12, [96, 98, 98]],
    [60, [100, 102, 96]],
    [140, [106, 110, 92]],
    [400, [160, 160, 156]],
  ],
  rock: [122, 116, 110],
  shallowWater: [56, 94, 104],
  deepWater: [24, 44, 62],
  scrub: [16, 6, 18],
  pattern: "streets",
};

const CLIMATES = new Map(Object.entries({ ice: ICE, desert: DESERT, urban: URBAN }));

export const climateOf = (terrain: string) => CLIMATES.get(terrain) ?? TEMPERATE;

export function mix(from: Colour, to: Colour, part: number): Colour {
  const held = Math.min(1, Math.max(0, part));
  const blend = (channel: 0 | 1 | 2) => from[channel] + (to[channel] - from[channel]) * held;
  return [blend(0), blend(1), blend(2)];
}

export function landColour({ land }: Climate, height: number): Colour {
  let [lower, colour] = land[0]!;
  for (const [upper, next] of land.slice(1)) {
    if (height < upper) return mix(colour, next, (height - lower) / (upper - lower));
    [lower, colour] = [upper, next];
  }
  return colour;
}

/** It falls on the ground only, so that units are as easy to tell at night as by day. */
export interface Light {
  /** 255 leaves a channel as it is. */
  readonly tint: Colour;
  /** The share of its colour that the ground loses. */
  readonly pallor: number;
}

const NOON: Colour = [255, 255, 255];
const TINTS = new Map<string, Colour>([
  ["dawn", [250, 222, 216]],
  ["dusk", [236, 182, 158]],
  ["night", [112, 130, 178]],
]);
const OVERCAST: Colour = [120, 132, 150];
const GLOOM = new Map(Object.entries({ cloudy: 0.1, rain: 0.25, storm: 0.42 }));

export function lightOf({ timeOfDay, weather }: { timeOfDay: string; weather: string }): Light {
  const gloom = GLOOM.get(weather) ?? 0;
  return { tint: mix(TINTS.get(timeOfDay) ?? NOON, OVERCAST, gloom), pallor: gloom };
}

/** As GLSL, with channels from 0 to 1. */
export const glslOf = (colour: Colour) => `(vec3(${colour.join(", ")}) / 255.0)`;
