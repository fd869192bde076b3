// The sprites that are not units. Each is painted in the square from -1 to 1, in the colour code of pen.ts.
import { Paint, Pen } from "./pen";

type Painter = (context: CanvasRenderingContext2D) => void;

const TINT = "rgb(255 0 0)";

function radial(...stops: [offset: number, colour: string][]): Painter {
  return (context) => {
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
    context.fillStyle = gradient;
    context.fillRect(-1, -1, 2, 2);
  };
}

function stroked(path: string, width: number): Painter {
  return (context) => {
    context.strokeStyle = TINT;
    context.lineWidth = width;
    context.lineJoin = "round";
    context.stroke(new Path2D(path));
  };
}

function filled(path: string): Painter {
  return (context) => {
    context.fillStyle = TINT;
    context.fill(new Path2D(path));
  };
}

function outlined(draw: (pen: Pen) => Pen, outline = 0.26): Painter {
  return (context) => draw(new Pen()).paint(context, 1, outline);
}

const circle = (radius: number) => `M${radius} 0A${radius} ${radius} 0 1 1 ${radius} -0.001Z`;

export const SYMBOLS = {
  square: filled("M-1 -1H1V1H-1Z"),
  /** Half as wide as its sprite, so that the clear margins smooth its edges. */
  stripe: filled("M-1 -.5H1V.5H-1Z"),
  disc: filled(circle(1)),
  ring: stroked(circle(0.92), 0.11),
  thinRing: stroked(circle(0.96), 0.04),
  brackets: stroked("M-.95 -.5V-.95H-.5M.5 -.95H.95V-.5M.95 .5V.95H.5M-.5 .95H-.95V.5", 0.09),
  cross: stroked("M-.75 -.75L.75 .75M.75 -.75L-.75 .75", 0.3),
  plus: stroked("M-.8 0H.8M0 -.8V.8", 0.34),
  reticle: stroked(`${circle(0.66)}M-1 0H-.3M1 0H.3M0 -1V-.3M0 1V.3`, 0.13),
  hatching: stroked("M-1 -.5L-.5 -1M-1 0L0 -1M-1 .5L.5 -1M-1 1L1 -1M-.5 1L1 -.5M0 1L1 0M.5 1L1 .5", 0.035),
  wake: (context) => {
    const gradient = context.createLinearGradient(-1, 0, 1, 0);
    gradient.addColorStop(0, "rgb(255 0 0 / 0)");
    gradient.addColorStop(1, TINT);
    context.fillStyle = gradient;
    context.fill(new Path2D("M1 0L-1 1L-.3 .3L-1 0L-.3 -.3L-1 -1Z"));
  },
  smoke: radial([0, TINT], [0.5, "rgb(255 0 0 / 0.7)"], [1, "rgb(255 0 0 / 0)"]),
  glow: radial([0, "rgb(255 220 200)"], [0.25, "rgb(255 40 170 / 0.85)"], [1, "rgb(255 0 255 / 0)"]),
  fireball: radial(
    [0, "rgb(255 230 0)"],
    [0.35, "rgb(255 70 0)"],
    [0.7, "rgb(220 0 60 / 0.8)"],
    [1, "rgb(160 0 120 / 0)"],
  ),
  missile: outlined((pen) => pen.hull(Paint.white, "0.85,0 0.45,0.16 -0.45,0.16 -0.8,0.4 -0.8,0"), 0.1),
  blip: outlined((pen) => pen.regular(Paint.team, 4, 0.8, 0).regular(Paint.dark, 4, 0.3, 0), 0.14),
  flag: outlined((pen) => pen.shape(Paint.team, "0,0 0,-0.9 0.8,-0.62 0.12,-0.36 0.12,0"), 0.08),
  chevrons: outlined(
    (pen) =>
      pen
        .hull(Paint.team, "0.8,0 0.1,0.7 -0.1,0.5 0.35,0")
        .hull(Paint.team, "0.05,0 -0.6,0.7 -0.8,0.5 -0.4,0"),
    0.14,
  ),
  warning: outlined(
    (pen) =>
      pen
        .shape(Paint.team, "0,-.8 .82,.7 -.82,.7")
        .box(Paint.dark, 0, 0, 0.14, 0.55)
        .disc(Paint.dark, 0, 0.48, 0.08),
    0.12,
  ),
  metalSpot: outlined(
    (pen) =>
      pen
        .regular(Paint.light, 6, 0.9, 0)
        .regular(Paint.slab, 6, 0.72, 0)
        .shape(Paint.white, "-.55,.1 -.3,-.3 .02,-.1 -.05,.35 -.35,.4")
        .shape(Paint.steel, ".1,.15 .45,.02 .55,.32 .22,.52")
        .shape(Paint.white, "-.12,-.4 .22,-.55 .45,-.2 .1,.02"),
    0.07,
  ),
} satisfies Record<string, Painter>;

/** In the order of the palette's team symbols. */
export const BADGES: readonly Painter[] = [
  outlined((pen) => pen.disc(Paint.light, 0, 0, 0.56)),
  outlined((pen) => pen.shape(Paint.light, "0,-.7 .72,.56 -.72,.56")),
  outlined((pen) => pen.box(Paint.light, 0, 0, 1.1, 1.1, 0)),
  outlined((pen) => pen.regular(Paint.light, 4, 0.74, 0)),
  outlined((pen) => pen.shape(Paint.light, "0,.7 .72,-.56 -.72,-.56")),
  outlined((pen) => pen.hull(Paint.light, "0.7,0.22 0.22,0.22 0.22,0.7 -0.22,0.7 -0.22,0.22 -0.7,0.22")),
];
