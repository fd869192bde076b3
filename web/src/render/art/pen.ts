// Draws the parts of a unit, seen from above. Its radius is 1, and it faces along x.

/** A sprite's red is how much of its tint shows, its green is added as grey, and its blue makes it glow. */
export const Paint = {
  team: "rgb(240 0 0)",
  light: "rgb(200 85 0)",
  shade: "rgb(150 4 0)",
  steel: "rgb(16 150 0)",
  slab: "rgb(26 66 0)",
  dark: "rgb(12 36 0)",
  white: "rgb(0 245 0)",
} as const;
export type Paint = (typeof Paint)[keyof typeof Paint];

/** A drawing stays within this many radii of its centre, outline included. */
export const EXTENT = 1.7;

const INK = "rgb(0 12 0)";

type Corner = readonly [x: number, y: number];

export class Pen {
  private readonly parts: { path: Path2D; paint: Paint }[] = [];

  box(paint: Paint, x: number, y: number, length: number, width: number, rounding = 0.06): this {
    const path = new Path2D();
    path.roundRect(x - length / 2, y - width / 2, length, width, rounding);
    return this.add(path, paint);
  }

  /** A box on each side. */
  boxes(paint: Paint, x: number, y: number, length: number, width: number, rounding = 0.06): this {
    return this.box(paint, x, y, length, width, rounding).box(paint, x, -y, length, width, rounding);
  }

  disc(paint: Paint, x: number, y: number, radius: number, across = radius): this {
    const path = new Path2D();
    path.ellipse(x, y, radius, across, 0, 0, 2 * Math.PI);
    return this.add(path, paint);
  }

  discs(paint: Paint, x: number, y: number, radius: number): this {
    return this.disc(paint, x, y, radius).disc(paint, x, -y, radius);
  }

  /** `outline` has each corner as x,y, with spaces between corners. */
  shape(paint: Paint, outline: string): this {
    return this.polygon(paint, cornersOf(outline));
  }

  /** The same shape on each side. */
  shapes(paint: Paint, outline: string): this {
    const corners = cornersOf(outline);
    return this.polygon(paint, corners).polygon(paint, mirrored(corners));
  }

  /** One symmetrical shape, from its right half. */
  hull(paint: Paint, half: string): this {
    const corners = cornersOf(half);
    return this.polygon(paint, [...corners, ...mirrored(corners).reverse()]);
  }

  regular(paint: Paint, sides: number, radius: number, turn = 0.5): this {
    const corners = Array.from({ length: sides }, (_, corner): Corner => {
      const angle = ((corner + turn) * 2 * Math.PI) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    return this.polygon(paint, corners);
  }

  barrel(from: number, to: number, width: number, y = 0): this {
    return this.box(Paint.white, (from + to) / 2, y, to - from, width, 0.02);
  }

  missile(from: number, to: number, width: number, y: number): this {
    const [left, right, neck] = [y - width / 2, y + width / 2, to - width * 1.3];
    return this.shape(
      Paint.white,
      `${from},${left} ${neck},${left} ${to},${y} ${neck},${right} ${from},${right}`,
    );
  }

  /** Paints about the context's origin. One dark outline round the whole keeps it clear of any ground. */
  paint(context: CanvasRenderingContext2D, pixelsPerRadius: number, outline: number): void {
    context.save();
    context.scale(pixelsPerRadius, pixelsPerRadius);
    context.lineJoin = "round";
    context.strokeStyle = INK;
    context.lineWidth = 2 * outline;
    for (const { path } of this.parts) context.stroke(path);
    context.lineWidth = 0.6 * outline;
    for (const { path, paint } of this.parts) {
      context.fillStyle = paint;
      context.stroke(path);
      context.fill(path);
    }
    context.restore();
  }

  private polygon(paint: Paint, corners: readonly Corner[]): this {
    const path = new Path2D();
    for (const [x, y] of corners) path.lineTo(x, y);
    path.closePath();
    return this.add(path, paint);
  }

  private add(path: Path2D, paint: Paint): this {
    this.parts.push({ path, paint });
    return this;
  }
}

function cornersOf(outline: string): Corner[] {
  return outline.split(" ").map((corner) => {
    const [x = 0, y = 0] = corner.split(",").map(Number);
    return [x, y];
  });
}

const mirrored = (corners: readonly Corner[]) => corners.map(([x, y]): Corner => [x, -y]);

/** How a kind of unit looks. */
export interface Design {
  readonly body: (pen: Pen) => unknown;
  /** A part that turns about the centre, to where the unit fires unless it spins. */
  readonly top?: (pen: Pen) => unknown;
  /** The top's radians a tick. */
  readonly spin?: number;
}
