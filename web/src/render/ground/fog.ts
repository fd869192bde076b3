// What a team sees and has seen, cell by cell.
import type { FogStrip, Point, View } from "../../records";

/** The side of a cell of sight. */
export const FOG_CELL = 32;

const OPACITY = { seen: 0, explored: 92, unknown: 170 };
const COLOUR = [7, 11, 18];

export class Fog {
  readonly columns: number;
  readonly rows: number;
  /** Red, green, blue and opacity for each cell. */
  readonly veil: Uint8ClampedArray<ArrayBuffer>;
  /** Rises with each change. */
  version = 0;

  private readonly stripsInRow: number;
  /** Seen and explored, for each strip. */
  private bits: Int32Array;
  private strips: readonly FogStrip[] | undefined;

  constructor(mapSize: Point) {
    this.columns = Math.ceil(mapSize.x / FOG_CELL);
    this.rows = Math.ceil(mapSize.z / FOG_CELL);
    this.stripsInRow = Math.ceil(this.columns / 32);
    this.bits = new Int32Array(2 * this.stripsInRow * this.rows);
    const unknown = [...COLOUR, OPACITY.unknown];
    this.veil = new Uint8ClampedArray(4 * this.columns * this.rows).map((_, at) => unknown[at & 3]!);
  }

  follow({ fog }: Pick<View, "fog">): void {
    if (fog === this.strips) return;
    this.strips = fog;
    const before = this.bits;
    this.bits = new Int32Array(before.length);
    for (const { row, firstCell, seen, explored } of fog) {
      if (row >= this.rows || firstCell >= this.columns) continue;
      const at = 2 * (row * this.stripsInRow + firstCell / 32);
      this.bits[at] = seen;
      this.bits[at + 1] = explored;
    }
    for (let at = 0; at < before.length; at += 2) {
      if (this.bits[at] !== before[at] || this.bits[at + 1] !== before[at + 1]) this.paintStrip(at / 2);
    }
  }

  sees({ x, z }: Point): boolean {
    const cell = Math.floor(z / FOG_CELL) * this.columns + Math.floor(x / FOG_CELL);
    return this.veil[4 * cell + 3] === OPACITY.seen;
  }

  private paintStrip(strip: number): void {
    const [seen, explored] = [this.bits[2 * strip]!, this.bits[2 * strip + 1]!];
    const column = 32 * (strip % this.stripsInRow);
    const first = Math.floor(strip / this.stripsInRow) * this.columns + column;
    for (let bit = 0; bit < Math.min(32, this.columns - column); bit++) {
      const unseen = (explored >>> bit) & 1 ? OPACITY.explored : OPACITY.unknown;
      this.veil[4 * (first + bit) + 3] = (seen >>> bit) & 1 ? OPACITY.seen : unseen;
    }
    this.version++;
  }
}
