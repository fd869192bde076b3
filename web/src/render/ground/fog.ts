// What a team sees and has seen, cell by cell.
import type { FogStrip, Point, View } from "../../records";

/** The side of a cell of sight. */
export const FOG_CELL = 32;
export const FOG_OPACITY = { seen: 0, explored: 92, unknown: 170 };

const STRIP_CELLS = 32;

export class Fog {
  readonly columns: number;
  readonly rows: number;
  /** Each cell's opacity, blurred with its neighbours' so that the edge of sight is soft. */
  readonly veil: Uint8Array;
  /** Rises with each change. */
  version = 0;

  private readonly sharp: Uint8Array;
  private readonly stripsInRow: number;
  /** Seen and explored, for each strip. */
  private bits: Int32Array;
  private strips: readonly FogStrip[] | undefined;

  constructor(mapSize: Point) {
    this.columns = Math.ceil(mapSize.x / FOG_CELL);
    this.rows = Math.ceil(mapSize.z / FOG_CELL);
    this.stripsInRow = Math.ceil(this.columns / STRIP_CELLS);
    this.bits = new Int32Array(2 * this.stripsInRow * this.rows);
    this.sharp = new Uint8Array(this.columns * this.rows).fill(FOG_OPACITY.unknown);
    this.veil = this.sharp.slice();
  }

  follow({ fog }: Pick<View, "fog">): void {
    if (fog === this.strips) return;
    this.strips = fog;
    const before = this.bits;
    this.bits = new Int32Array(before.length);
    for (const { row, firstCell, seen, explored } of fog) {
      if (row >= this.rows || firstCell >= this.columns) continue;
      const at = 2 * (row * this.stripsInRow + firstCell / STRIP_CELLS);
      this.bits[at] = seen;
      this.bits[at + 1] = explored;
    }
    for (let at = 0; at < before.length; at += 2) {
      const changed = (this.bits[at]! ^ before[at]!) | (this.bits[at + 1]! ^ before[at + 1]!);
      if (changed !== 0) this.paintStrip(at / 2, changed);
    }
  }

  sees({ x, z }: Point): boolean {
    return (
      this.sharp[Math.floor(z / FOG_CELL) * this.columns + Math.floor(x / FOG_CELL)] === FOG_OPACITY.seen
    );
  }

  private paintStrip(strip: number, changed: number): void {
    const [seen, explored] = [this.bits[2 * strip]!, this.bits[2 * strip + 1]!];
    const row = Math.floor(strip / this.stripsInRow);
    const first = STRIP_CELLS * (strip % this.stripsInRow);
    const west = first + 31 - Math.clz32(changed & -changed);
    const east = Math.min(this.columns - 1, first + 31 - Math.clz32(changed));
    for (let column = west; column <= east; column++) {
      const bit = 1 << (column - first);
      const unseen = explored & bit ? FOG_OPACITY.explored : FOG_OPACITY.unknown;
      this.sharp[row * this.columns + column] = seen & bit ? FOG_OPACITY.seen : unseen;
    }
    for (let near = Math.max(0, row - 1); near <= Math.min(this.rows - 1, row + 1); near++) {
      this.blur(near, Math.max(0, west - 1), Math.min(this.columns - 1, east + 1));
    }
    this.version++;
  }

  private blur(row: number, west: number, east: number): void {
    const { sharp, columns } = this;
    const middle = row * columns;
    const above = Math.max(0, row - 1) * columns;
    const below = Math.min(this.rows - 1, row + 1) * columns;
    const down = (column: number) =>
      sharp[above + column]! + 2 * sharp[middle + column]! + sharp[below + column]!;
    for (let column = west; column <= east; column++) {
      const beside = down(Math.max(0, column - 1)) + down(Math.min(columns - 1, column + 1));
      this.veil[middle + column] = (beside + 2 * down(column)) / 16;
    }
  }
}
