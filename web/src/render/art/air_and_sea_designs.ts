// Aircraft and ships.
import { type Design, Paint, type Pen } from "./pen";

const { team, light, shade, steel, slab, dark, white } = Paint;

const ROTOR_SPIN = 0.55;

const canopy = (pen: Pen, x: number) => pen.disc(dark, x, 0, 0.24, 0.1);
const deckGun = (pen: Pen, x: number, size: number) =>
  pen.barrel(x, x + 2.4 * size, size * 0.4).disc(light, x, 0, size);

export const AIR_DESIGNS = {
  gunship: {
    body: (pen) =>
      pen
        .box(team, -1.25, 0, 0.2, 0.62)
        .box(shade, 0.05, 0, 0.32, 1.4)
        .boxes(light, 0.12, 0.66, 0.6, 0.2, 0.1)
        .hull(team, "1.1,0.1 0.75,0.36 -0.25,0.38 -0.55,0.13 -1.4,0.07")
        .disc(dark, 0.68, 0, 0.22, 0.17),
    top: (pen) => pen.box(white, 0, 0, 2.4, 0.08),
    spin: ROTOR_SPIN,
  },
  liftHelicopter: {
    body: (pen) =>
      pen
        .box(team, -1.2, 0, 0.22, 0.9)
        .boxes(shade, -0.05, 0.5, 0.9, 0.3, 0.14)
        .hull(team, "1.1,0.2 0.85,0.44 -0.7,0.44 -1.35,0.1")
        .box(dark, 0.82, 0, 0.14, 0.5),
    top: (pen) => pen.box(white, 0, 0, 2.3, 0.06).box(white, 0, 0, 0.06, 2.3),
    spin: ROTOR_SPIN,
  },
  fighter: {
    body: (pen) =>
      canopy(
        pen
          .hull(team, "0.6,0.15 -0.5,0.98 -0.72,0.98 -0.55,0.25 -1.05,0.5 -1.15,0.45 -0.95,0")
          .hull(light, "1.45,0 0.7,0.18 -0.95,0.16"),
        0.55,
      ),
  },
  bomber: {
    body: (pen) =>
      canopy(
        pen
          .hull(team, "0.95,0 -0.3,1.42 -0.58,1.25 -0.28,0.8 -0.68,0.42 -0.5,0.24 -0.8,0")
          .boxes(shade, -0.05, 0.4, 0.5, 0.16)
          .hull(light, "0.95,0 0.4,0.2 -0.7,0.06"),
        0.42,
      ),
  },
  strikeJet: {
    body: (pen) =>
      canopy(
        pen
          .missile(-0.3, 0.6, 0.14, 0.55)
          .missile(-0.3, 0.6, 0.14, -0.55)
          .hull(team, "0.3,0.1 0.12,1.15 -0.18,1.15 -0.4,0.2 -0.8,0.16 -0.9,0.58 -1.15,0.58 -1.1,0")
          .hull(light, "1.3,0 0.9,0.19 -1.05,0.14"),
        0.65,
      ),
  },
} satisfies Record<string, Design>;

export const SEA_DESIGNS = {
  patrolBoat: {
    body: (pen) => pen.hull(team, "1.35,0 0.8,0.36 0.1,0.5 -1.1,0.42").box(shade, -0.65, 0, 0.55, 0.5),
    top: (pen) => deckGun(pen, 0, 0.3),
  },
  destroyer: {
    body: (pen) =>
      deckGun(pen.hull(team, "1.45,0 0.85,0.25 0.1,0.34 -0.9,0.31 -1.3,0.2"), 0.62, 0.17)
        .box(steel, -0.1, 0, 0.8, 0.34)
        .disc(white, 0.08, 0, 0.11)
        .disc(dark, -0.3, 0, 0.09)
        .missile(-1.1, -0.62, 0.09, 0.1)
        .missile(-1.1, -0.62, 0.09, -0.1),
  },
  cruiser: {
    body: (pen) => {
      deckGun(pen.hull(team, "1.45,0 0.75,0.36 -0.9,0.42 -1.35,0.3"), 0.8, 0.14);
      pen.hull(steel, "0.52,0.12 0.35,0.25 0,0.25").box(dark, -0.62, 0, 1.02, 0.54);
      for (const x of [-0.98, -0.74, -0.5, -0.26]) pen.boxes(white, x, 0.13, 0.15, 0.16, 0.02);
    },
  },
  carrier: {
    body: (pen) => {
      pen
        .shape(
          team,
          "1.3,-0.22 1.3,0.22 0.7,0.46 -1,0.46 -1.28,0.3 -1.28,-0.3 -0.6,-0.46 0.45,-0.6 0.62,-0.34",
        )
        .box(slab, 0, -0.04, 2.35, 0.34, 0)
        .box(light, -0.1, 0.33, 0.55, 0.18);
      for (const x of [-0.9, -0.45, 0, 0.45, 0.9]) pen.box(white, x, -0.04, 0.24, 0.035, 0);
    },
  },
  freighter: {
    body: (pen) => {
      pen.hull(team, "1.35,0 0.9,0.36 -1.15,0.36 -1.28,0.2").box(white, -0.92, 0, 0.3, 0.56);
      for (const x of [-0.45, 0.05, 0.55]) pen.box(slab, x, 0, 0.38, 0.44, 0.03);
    },
  },
  landingShip: {
    body: (pen) =>
      pen
        .hull(team, "1.1,0.36 0.85,0.5 -1.1,0.5 -1.2,0.36")
        .box(slab, 0.2, 0, 1.35, 0.6)
        .box(steel, 1.05, 0, 0.36, 0.56)
        .box(light, -0.84, 0, 0.42, 0.7),
  },
} satisfies Record<string, Design>;
