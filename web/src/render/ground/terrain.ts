// The ground's heights, and its colours as lit from the north-west.
import type { Scenery } from "../../generated/games/frontline/v1/scenery_pb";
import type { Point } from "../../records";
import { type Climate, climateOf, landColour, mix } from "./climate";

export const CELL = 16;

const DRIVABLE = 1;

/** Water is at its darkest from this depth. */
export const DEEP = 48;

/** Its grids are of the cells' corners, row by row. */
export class Terrain {
  readonly columns: number;
  readonly rows: number;
  readonly size: Point;
  readonly heights: Float32Array;
  readonly climate: Climate;

  constructor(private readonly scenery: Scenery) {
    const { cellsX, cellsZ, heights } = scenery;
    this.climate = climateOf(scenery.terrain);
    this.columns = cellsX + 1;
    this.rows = cellsZ + 1;
    this.size = { x: cellsX * CELL, z: cellsZ * CELL };
    if (heights.length !== 2 * this.columns * this.rows)
      throw new Error("the map's heights do not fit its size");
    const words = new DataView(heights.buffer, heights.byteOffset, heights.length);
    this.heights = new Float32Array(this.columns * this.rows).map((_, at) => words.getInt16(2 * at, true));
  }

  /** Less than 0 under water. */
  heightAt(x: number, z: number): number {
    const column = Math.floor(x / CELL);
    const row = Math.floor(z / CELL);
    const east = x / CELL - column;
    const south = z / CELL - row;
    const along = (line: number) =>
      this.at(this.heights, column, line) * (1 - east) + this.at(this.heights, column + 1, line) * east;
    return along(row) * (1 - south) + along(row + 1) * south;
  }

  /** Of the land or the sea, whichever is on top. */
  surfaceAt(x: number, z: number): number {
    return Math.max(0, this.heightAt(x, z));
  }

  /** At the corner to the north-west, which is quicker to find. */
  surfaceNear(x: number, z: number): number {
    return Math.max(0, this.at(this.heights, (x / CELL) | 0, (z / CELL) | 0));
  }

  /** Heights are whole numbers, which would show as terraces on a gentle slope. */
  smoothHeights(): Float32Array {
    const blur = (grid: Float32Array, east: number, south: number) =>
      this.grid(
        (column, row) =>
          this.at(grid, column, row) / 2 +
          (this.at(grid, column - east, row - south) + this.at(grid, column + east, row + south)) / 4,
      );
    return blur(blur(this.heights, 1, 0), 0, 1);
  }

  /** The share of the four cells about each corner that are dry and too steep to drive on. */
  cliffs(): Float32Array {
    const { cellsX, cellsZ, ground } = this.scenery;
    const blocked = (x: number, z: number) => {
      const cell = Math.min(cellsZ - 1, Math.max(0, z)) * cellsX + Math.min(cellsX - 1, Math.max(0, x));
      return (ground[cell] ?? DRIVABLE) & DRIVABLE ? 0 : 0.25;
    };
    return this.grid((x, z) =>
      this.at(this.heights, x, z) < CELL / 2
        ? 0
        : blocked(x - 1, z - 1) + blocked(x, z - 1) + blocked(x - 1, z) + blocked(x, z),
    );
  }

  /** Red, green, blue and 255 for each corner. Under water it is the colour of the bed. */
  landColours(smooth: Float32Array, cliffs: Float32Array): Uint8ClampedArray<ArrayBuffer> {
    const { land, rock } = this.climate;
    const highest = land.at(-1)![0];
    const byHeight = Array.from({ length: highest + 1 }, (_, height) => landColour(this.climate, height));
    const colours = new Uint8ClampedArray(4 * smooth.length).fill(255);
    for (let row = 0, at = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++, at++) {
        const riseEast = this.at(smooth, column + 1, row) - this.at(smooth, column - 1, row);
        const riseSouth = this.at(smooth, column, row + 1) - this.at(smooth, column, row - 1);
        const facingSun = (riseEast + riseSouth) / CELL;
        const light = 1 + (0.5 * facingSun) / (1 + Math.abs(facingSun));
        const colour = byHeight[Math.min(highest, Math.max(0, Math.round(smooth[at]!)))]!;
        for (let channel = 0; channel < 3; channel++) {
          const soil = colour[channel]!;
          colours[4 * at + channel] = (soil + (rock[channel]! - soil) * cliffs[at]!) * light;
        }
      }
    }
    return colours;
  }

  /** Land colours with the sea laid over them. */
  flooded(landColours: Uint8ClampedArray): Uint8ClampedArray<ArrayBuffer> {
    const byDepth = Array.from({ length: DEEP + 1 }, (_, depth) =>
      mix(this.climate.shallowWater, this.climate.deepWater, depth / DEEP),
    );
    const colours = landColours.slice();
    this.heights.forEach((height, at) => {
      if (height < 0) colours.set(byDepth[Math.min(DEEP, -height)]!, 4 * at);
    });
    return colours;
  }

  private at(grid: Float32Array, column: number, row: number): number {
    const inside = Math.min(this.rows - 1, Math.max(0, row)) * this.columns;
    return grid[inside + Math.min(this.columns - 1, Math.max(0, column))]!;
  }

  private grid(valueAt: (column: number, row: number) => number): Float32Array {
    const grid = new Float32Array(this.columns * this.rows);
    for (let row = 0, at = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) grid[at++] = valueAt(column, row);
    }
    return grid;
  }
}
