// Where radars see, by the rule of docs/frontline.md.
import type { Point } from "../../records";
import type { Terrain } from "./terrain";

export const PATCH = 512 / 3;

export interface Radar extends Point {
  readonly patches: number;
  readonly floor: number;
}

/** Its grids are of patches, row by row. */
export interface Coverage {
  /** What flies higher above the sea than this is detected. Infinity where no radar reaches. */
  readonly floors: Float32Array;
  /** 1 where the floor is raised by land nearer to the radar, rather than by the patch's own. */
  readonly shadowed: Uint8Array;
}

const patchAt = (length: number) => Math.floor((length * 3) / 512);
const inwards = (offset: number, ring: number) =>
  2 * Math.abs(offset) > ring ? offset - Math.sign(offset) : offset;

export class RadarMap {
  readonly columns: number;
  readonly rows: number;

  private readonly highestCorners: Float32Array;

  constructor(terrain: Pick<Terrain, "size" | "surfaceAt">) {
    this.columns = patchAt(terrain.size.x);
    this.rows = patchAt(terrain.size.z);
    this.highestCorners = new Float32Array(this.columns * this.rows).map((_, at) => {
      const [x, z] = [(at % this.columns) * PATCH, Math.floor(at / this.columns) * PATCH];
      return Math.max(
        ...[x, x + PATCH].flatMap((east) => [z, z + PATCH].map((south) => terrain.surfaceAt(east, south))),
      );
    });
  }

  cover(radars: readonly Radar[]): Coverage {
    const { columns, rows, highestCorners } = this;
    const floors = new Float32Array(highestCorners.length).fill(Infinity);
    const shadowed = new Uint8Array(floors.length);
    const ofOne = new Float32Array(floors.length);
    for (const radar of radars) {
      const [column, row] = [patchAt(radar.x), patchAt(radar.z)];
      if (column < 0 || row < 0 || column >= columns || row >= rows) continue;
      const visit = (east: number, south: number, ring: number) => {
        if (column + east < 0 || column + east >= columns || row + south < 0 || row + south >= rows) return;
        const at = (row + south) * columns + column + east;
        const nearer = (row + inwards(south, ring)) * columns + column + inwards(east, ring);
        const unshadowed = Math.max(radar.floor, highestCorners[at]!);
        const floor = (ofOne[at] = ring === 0 ? unshadowed : Math.max(ofOne[nearer]!, unshadowed));
        if (floor >= floors[at]!) return;
        floors[at] = floor;
        shadowed[at] = floor > unshadowed ? 1 : 0;
      };
      for (let ring = 0; ring <= Math.min(radar.patches, Math.max(columns, rows)); ring++) {
        for (let along = -ring; along <= ring; along++) {
          for (const side of [-ring, ring]) {
            visit(along, side, ring);
            visit(side, along, ring);
          }
        }
      }
    }
    return { floors, shadowed };
  }
}

/** Equal for two radars that cover the same. */
export function radarKey({ x, z, patches, floor }: Radar): string {
  return `${patchAt(x)} ${patchAt(z)} ${patches} ${floor}`;
}
