// Draws roads, bridges, rails and metal spots.
import type { Scenery, Scenery_Line } from "../../generated/games/frontline/v1/scenery_pb";
import type { Point } from "../../records";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import type { Terrain } from "./terrain";

const ROAD_WIDTH = 40;
/** Lines are cut into pieces about this long, so that a piece off screen can be left out. */
const PIECE = 64;
const SLEEPERS_IN_PIECE = 8;
const HALF_GAUGE = 4.5;
const METAL_SPOT_RADIUS = 17;
/** From this zoom on, road markings and sleepers are drawn. */
const DETAIL_ZOOM = 0.45;

const VERGE = ink(0x6e6f5e);
const PARAPET = ink(0xb4b4a8);
const TARMAC = ink(0x54574f);
const MARKING = ink(0xc8c4a4, 0.45);
const BALLAST = ink(0x5f5c52);
const SLEEPER = ink(0x38322b);
const METAL = ink(0x98a4ac);
const RAIL = ink(0xaeb2b0);

interface Piece {
  readonly from: Point;
  readonly to: Point;
  readonly startsLeg: boolean;
  readonly endsLeg: boolean;
  readonly overWater: boolean;
}

type OnScreen = Piece & { x: number; y: number; runX: number; runY: number };

function piecesOf({ points }: Scenery_Line, terrain: Terrain): Piece[] {
  return points.slice(1).flatMap((end, leg) => {
    const start = points[leg]!;
    const count = Math.max(1, Math.round(Math.hypot(end.x - start.x, end.z - start.z) / PIECE));
    const along = (piece: number) => ({
      x: start.x + ((end.x - start.x) * piece) / count,
      z: start.z + ((end.z - start.z) * piece) / count,
    });
    return Array.from({ length: count }, (_, piece) => {
      const { x, z } = along(piece + 0.5);
      const ends = { startsLeg: piece === 0, endsLeg: piece === count - 1 };
      return { from: along(piece), to: along(piece + 1), ...ends, overWater: terrain.heightAt(x, z) < 0 };
    });
  });
}

function onScreen(stage: Stage, pieces: readonly Piece[]): OnScreen[] {
  const shown: OnScreen[] = [];
  for (const piece of pieces) {
    const { from, to, startsLeg, endsLeg, overWater } = piece;
    const [x, y] = [stage.screenX(from.x), stage.screenY(from.z)];
    if (!stage.shows(x, y, 2 * PIECE * stage.zoom)) continue;
    const [runX, runY] = [(to.x - from.x) * stage.zoom, (to.z - from.z) * stage.zoom];
    shown.push({ from, to, startsLeg, endsLeg, overWater, x, y, runX, runY });
  }
  return shown;
}

function band({ ground, atlas }: Stage, piece: OnScreen, width: number, colour: number): void {
  const { x, y, runX, runY } = piece;
  ground.line(x, y, x + runX, y + runY, width, colour);
  if (piece.startsLeg) ground.put(atlas.symbols.disc, x, y, width / 2, colour);
  if (piece.endsLeg) ground.put(atlas.symbols.disc, x + runX, y + runY, width / 2, colour);
}

export class Landmarks {
  private readonly roads: readonly Piece[];
  private readonly rails: readonly Piece[];

  constructor(
    private readonly scenery: Scenery,
    terrain: Terrain,
  ) {
    this.roads = scenery.roads.flatMap((line) => piecesOf(line, terrain));
    this.rails = scenery.rails.flatMap((line) => piecesOf(line, terrain));
  }

  draw(stage: Stage): void {
    this.drawRoads(stage);
    this.drawRails(stage);
    const half = Math.max(5.5, METAL_SPOT_RADIUS * stage.zoom);
    for (const spot of this.scenery.metalSpots) {
      const [x, y] = [stage.screenX(spot.x), stage.screenY(spot.z)];
      if (stage.shows(x, y, half)) stage.ground.put(stage.atlas.symbols.metalSpot, x, y, half, METAL);
    }
  }

  private drawRoads(stage: Stage): void {
    const { ground, zoom } = stage;
    const pieces = onScreen(stage, this.roads);
    const width = ROAD_WIDTH * zoom;
    for (const piece of pieces) band(stage, piece, width, piece.overWater ? PARAPET : VERGE);
    for (const piece of pieces) band(stage, piece, width * 0.84, TARMAC);
    if (zoom < DETAIL_ZOOM) return;
    for (const { x, y, runX, runY } of pieces) {
      ground.line(
        x + 0.3 * runX,
        y + 0.3 * runY,
        x + 0.7 * runX,
        y + 0.7 * runY,
        Math.max(1, 1.4 * zoom),
        MARKING,
      );
    }
  }

  private drawRails(stage: Stage): void {
    const { ground, zoom } = stage;
    const pieces = onScreen(stage, this.rails);
    for (const piece of pieces)
      band(stage, piece, Math.max(3, 20 * zoom), zoom < DETAIL_ZOOM ? SLEEPER : BALLAST);
    for (const { x, y, runX, runY } of pieces) {
      if (zoom < DETAIL_ZOOM) {
        ground.line(x, y, x + 0.6 * runX, y + 0.6 * runY, 1.2, RAIL);
        continue;
      }
      const across = (HALF_GAUGE * zoom) / Math.hypot(runX, runY);
      const [asideX, asideY] = [-runY * across, runX * across];
      for (let sleeper = 0.5; sleeper < SLEEPERS_IN_PIECE; sleeper++) {
        const [atX, atY] = [
          x + (runX * sleeper) / SLEEPERS_IN_PIECE,
          y + (runY * sleeper) / SLEEPERS_IN_PIECE,
        ];
        ground.line(
          atX - 1.7 * asideX,
          atY - 1.7 * asideY,
          atX + 1.7 * asideX,
          atY + 1.7 * asideY,
          2.6 * zoom,
          SLEEPER,
        );
      }
      for (const side of [-1, 1]) {
        const [fromX, fromY] = [x + side * asideX, y + side * asideY];
        ground.line(fromX, fromY, fromX + runX, fromY + runY, Math.max(0.8, 1.2 * zoom), RAIL);
      }
    }
  }
}
