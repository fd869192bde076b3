// Paints a briefing's coarse grid of heights as a staff map, with shading and contours.
import type { Briefing_Sketch } from "../generated/games/frontline/v1/mission_pb";
import { climateOf, type Colour, landColour, mix } from "../render/ground/climate";

const CONTOUR_INTERVAL = 28;
/** The height, in world units, whose colour the sketch's lowest and highest land take. */
const [LOWLAND, HIGHLAND] = [12, 160];
const PAPER: Colour = [16, 26, 34];
const SHORE: Colour = [150, 190, 195];

type Grid = Pick<Briefing_Sketch, "columns" | "rows" | "heights">;

/** A B-spline through the squares' values, for a place given in shares of the map. */
function smoothed({ columns, rows, heights }: Grid, valueOf: (byte: number) => number) {
  const weights = (part: number) => [(1 - part) ** 2 / 2, 0.5 + part * (1 - part), part ** 2 / 2] as const;
  const held = (at: number, count: number) => Math.min(count - 1, Math.max(0, at));
  return (east: number, south: number) => {
    const [column, row] = [Math.floor(east * columns), Math.floor(south * rows)];
    const [across, down] = [weights(east * columns - column), weights(south * rows - row)];
    let sum = 0;
    for (let j = 0; j < 3; j++) {
      const line = held(row + j - 1, rows) * columns;
      for (let i = 0; i < 3; i++)
        sum += across[i]! * down[j]! * valueOf(heights[line + held(column + i - 1, columns)] ?? 0);
    }
    return sum;
  };
}

/** Red, green, blue and 255 for each pixel. */
export function sketchGround(grid: Grid, terrain: string, width: number, height: number) {
  const climate = climateOf(terrain);
  const sampled = (valueAt: (east: number, south: number) => number) =>
    Float32Array.from({ length: width * height }, (_, at) =>
      valueAt((at % width) / width, Math.floor(at / width) / height),
    );
  const levels = sampled(smoothed(grid, (byte) => byte));
  const dryness = sampled(smoothed(grid, (byte) => Math.min(1, byte) - 0.5));
  const pixels = new Uint8ClampedArray(4 * width * height).fill(255);
  levels.forEach((level, at) => {
    const [west, north] = [at % width ? at - 1 : at, at < width ? at : at - width];
    const [riseEast, riseSouth] = [level - levels[west]!, level - levels[north]!];
    const fromContour = Math.abs((level % CONTOUR_INTERVAL) - CONTOUR_INTERVAL / 2);
    const contour = Math.max(0, 1 - fromContour / (Math.hypot(riseEast, riseSouth) + 0.01));
    const facingSun = (riseEast + riseSouth) / 3;
    const land = landColour(climate, LOWLAND + (level / 255) * (HIGHLAND - LOWLAND));
    const shade = 0.3 - (0.28 * facingSun) / (1 + Math.abs(facingSun)) + 0.22 * contour;

    const dry = dryness[at]!;
    const shore = 1 - Math.abs(dry) / (Math.hypot(dry - dryness[west]!, dry - dryness[north]!) + 0.001);
    pixels.set(mix(dry > 0 ? mix(land, PAPER, shade) : climate.deepWater, SHORE, 0.7 * shore), 4 * at);
  });
  return pixels;
}
