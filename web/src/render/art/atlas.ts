// Paints every sprite into one canvas.
import type { Scenery, Scenery_UnitType } from "../../generated/games/frontline/v1/scenery_pb";
import { CELL } from "../ground/terrain";
import { designOf, outlineOf } from "./designs";
import { type Design, EXTENT, Pen } from "./pen";
import { BADGES, SYMBOLS } from "./symbols";

const SIDE = 2048;
/** Keeps neighbours out of a sprite when it is drawn small. */
const GUTTER = 16;
const SYMBOL_PIXELS = 96;

/** A sprite's edges, in 1/65,535 of the atlas. */
export interface Sprite {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** What drawing needs to know of a unit type. */
export interface Look {
  readonly body: Sprite;
  readonly top: Sprite | undefined;
  readonly spin: number;
  readonly radius: number;
  readonly health: number;
  readonly structure: boolean;
  readonly aircraft: boolean;
  readonly ship: boolean;
  readonly commander: boolean;
  readonly builder: boolean;
}

export function radiusOf(type: Scenery_UnitType): number {
  return Math.max(1, type.mobility === "structure" ? (type.footprint * CELL) / 2 : type.radius);
}

interface Request {
  readonly pixels: number;
  readonly paint: (context: CanvasRenderingContext2D) => void;
  readonly sprite: { -readonly [Edge in keyof Sprite]: number };
}

/** Lays the requests, largest first, on shelves. Gives their corners, or nothing if they do not fit. */
function shelve(requests: readonly Request[], scale: number): { x: number; y: number }[] | undefined {
  let [x, y, nextY] = [GUTTER, GUTTER, GUTTER];
  const corners = requests.map(({ pixels }) => {
    const side = Math.ceil(pixels * scale);
    if (x + side + GUTTER > SIDE) [x, y] = [GUTTER, nextY];
    const corner = { x, y };
    x += side + GUTTER;
    nextY = Math.max(nextY, y + side + GUTTER);
    return corner;
  });
  return nextY <= SIDE ? corners : undefined;
}

export class Atlas {
  readonly canvas = document.createElement("canvas");
  readonly symbols: Readonly<Record<keyof typeof SYMBOLS, Sprite>>;
  readonly badges: readonly Sprite[];
  /** For each unit type. */
  readonly looks: readonly Look[];

  private readonly requests: Request[] = [];
  /** Types of one design share its sprites, so any number of types fits. */
  private readonly parts = new Map<Design["body"], Sprite>();

  constructor(scenery: Scenery) {
    const symbols = Object.entries(SYMBOLS).map(([name, paint]) => [
      name,
      this.request(SYMBOL_PIXELS, paint),
    ]);
    this.symbols = Object.fromEntries(symbols) as typeof this.symbols;
    this.badges = BADGES.map((paint) => this.request(SYMBOL_PIXELS / 2, paint));
    this.looks = scenery.unitTypes.map((type) => this.lookOf(type, designOf(type, scenery)));
    this.paint();
  }

  private lookOf(type: Scenery_UnitType, design: Design): Look {
    const radius = radiusOf(type);
    const structure = type.mobility === "structure";
    return {
      body: this.part(design.body, radius),
      top: design.top && this.part(design.top, radius),
      spin: design.spin ?? 0,
      radius,
      health: Math.max(1, type.health),
      structure,
      aircraft: type.mobility === "plane" || type.mobility === "helicopter",
      ship: type.mobility === "ship",
      commander: type.commander,
      builder: type.builds.length > 0,
    };
  }

  private part(draw: Design["body"], radius: number): Sprite {
    const sprite =
      this.parts.get(draw) ??
      this.request(Math.min(400, Math.max(96, radius * EXTENT * 8)), (context) => {
        const pen = new Pen();
        draw(pen);
        pen.paint(context, 1 / EXTENT, outlineOf(radius));
      });
    this.parts.set(draw, sprite);
    return sprite;
  }

  private request(pixels: number, paint: Request["paint"]): Sprite {
    const sprite = { left: 0, top: 0, right: 0, bottom: 0 };
    this.requests.push({ pixels, paint, sprite });
    return sprite;
  }

  private paint(): void {
    this.requests.sort((a, b) => b.pixels - a.pixels);
    let scale = 1;
    let corners = shelve(this.requests, scale);
    while (!corners) corners = shelve(this.requests, (scale *= 0.95));

    this.canvas.width = this.canvas.height = SIDE;
    const context = contextOf(this.canvas);
    const fraction = (pixels: number) => Math.round((pixels / SIDE) * 0xffff);
    this.requests.forEach(({ pixels, paint, sprite }, index) => {
      const { x, y } = corners[index]!;
      const side = Math.ceil(pixels * scale);
      context.setTransform(side / 2, 0, 0, side / 2, x + side / 2, y + side / 2);
      paint(context);
      [sprite.left, sprite.right] = [fraction(x), fraction(x + side)];
      [sprite.top, sprite.bottom] = [fraction(y), fraction(y + side)];
    });
  }
}

/** For a canvas that is painted once and then read, which is quickest in main memory. */
export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas to draw on");
  return context;
}
