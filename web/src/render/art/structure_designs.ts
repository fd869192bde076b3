// Structures, which fill the square from -1 to 1 and never turn. Here y is south.
import { type Design, Paint, type Pen } from "./pen";

const { team, light, shade, steel, slab, dark, white } = Paint;

const DISH_SPIN = 0.06;

const yard = (pen: Pen) => pen.box(slab, 0, 0, 1.92, 1.92, 0.12);
const plinth = (pen: Pen) => pen.box(team, 0, 0, 1.84, 1.84, 0.14);
const mast = (pen: Pen) => pen.regular(team, 3, 1.15, 0.25).disc(slab, 0, 0, 0.4);

export const STRUCTURE_DESIGNS = {
  extractor: {
    body: (pen) =>
      pen.box(steel, 0, 0, 1.9, 0.4).box(steel, 0, 0, 0.4, 1.9).disc(team, 0, 0, 0.82).disc(dark, 0, 0, 0.5),
    top: (pen) => pen.regular(white, 3, 0.46),
    spin: 0.08,
  },
  solarPlant: {
    body: (pen) => {
      plinth(pen);
      for (const x of [-0.52, 0, 0.52])
        pen.boxes(dark, x, 0.39, 0.4, 0.64, 0.02).boxes(slab, x, 0.39, 0.06, 0.6, 0);
    },
  },
  powerStation: {
    body: (pen) =>
      yard(pen)
        .discs(steel, -0.48, 0.45, 0.38)
        .discs(dark, -0.48, 0.45, 0.22)
        .box(team, 0.44, 0, 0.9, 1.7)
        .shape(white, "0.6,-0.62 0.16,0.1 0.42,0.1 0.3,0.62 0.74,-0.12 0.48,-0.12"),
  },
  metalMaker: {
    body: (pen) =>
      pen
        .regular(team, 6, 1.04, 0)
        .regular(dark, 6, 0.66, 0)
        .shape(white, "-0.26,-0.22 0.26,-0.22 0.42,0.22 -0.42,0.22"),
  },
  storehouse: {
    body: (pen) => {
      yard(pen);
      for (const x of [-0.45, 0.45]) pen.discs(team, x, 0.45, 0.4).discs(light, x, 0.45, 0.16);
    },
  },
  barracks: {
    body: (pen) => {
      yard(pen);
      for (const x of [-0.6, 0, 0.6])
        pen.box(team, x, -0.2, 0.5, 1.3).box(light, x - 0.12, -0.2, 0.24, 1.28, 0.03);
      for (const x of [-0.6, -0.3, 0, 0.3, 0.6]) pen.disc(white, x, 0.7, 0.08);
    },
  },
  vehicleFactory: {
    body: (pen) => {
      yard(pen).shape(
        team,
        "-0.86,-0.86 0.86,-0.86 0.86,0.86 0.46,0.86 0.46,0.2 -0.46,0.2 -0.46,0.86 -0.86,0.86",
      );
      for (const x of [-0.54, -0.18, 0.18, 0.54]) pen.box(light, x, -0.36, 0.2, 0.7, 0.02);
      for (const y of [0.32, 0.58]) {
        pen.shape(
          white,
          `-0.28,${y} 0,${y + 0.14} 0.28,${y} 0.28,${y + 0.11} 0,${y + 0.25} -0.28,${y + 0.11}`,
        );
      }
    },
  },
  walkerWorks: {
    body: (pen) => {
      yard(pen)
        .regular(team, 8, 0.92)
        .regular(dark, 8, 0.52)
        .box(steel, 0, 0, 1.7, 0.14)
        .box(white, 0, 0, 0.26, 0.34);
      for (const x of [-0.7, 0.7]) pen.boxes(light, x, 0.7, 0.42, 0.42);
    },
  },
  airfield: {
    body: (pen) => {
      yard(pen).box(dark, 0, 0.45, 1.8, 0.66, 0.02);
      for (const x of [-0.66, -0.22, 0.22, 0.66]) pen.box(white, x, 0.45, 0.26, 0.05, 0);
      pen.box(team, -0.3, -0.45, 1.16, 0.84, 0.2).disc(team, 0.6, -0.45, 0.27).disc(light, 0.6, -0.45, 0.13);
      pen.shape(white, "-0.3,-0.78 0.04,-0.24 -0.3,-0.36 -0.64,-0.24");
    },
  },
  shipyard: {
    body: (pen) =>
      pen
        .shape(
          team,
          "-0.94,-0.94 0.94,-0.94 0.94,0.94 0.52,0.94 0.52,-0.36 -0.52,-0.36 -0.52,0.94 -0.94,0.94",
        )
        .box(light, 0, -0.65, 1.3, 0.32)
        .box(steel, 0, 0.05, 1.7, 0.12)
        .box(steel, 0, 0.55, 1.7, 0.12)
        .box(white, 0.16, 0.05, 0.2, 0.22),
  },
  factory: { body: (pen) => yard(pen).box(team, 0, -0.2, 1.6, 1.2).box(dark, 0, 0.4, 0.8, 0.5) },
  landingPad: {
    body: (pen) =>
      pen
        .regular(team, 8, 1.02)
        .disc(slab, 0, 0, 0.74)
        .shape(
          white,
          "-.34,-.4 -.2,-.4 -.2,-.07 .2,-.07 .2,-.4 .34,-.4 .34,.4 .2,.4 .2,.07 -.2,.07 -.2,.4 -.34,.4",
        ),
  },
  gunTower: {
    body: (pen) => pen.regular(team, 8, 1).regular(shade, 8, 0.72),
    top: (pen) => pen.barrel(0, 1.35, 0.2).disc(light, 0, 0, 0.48),
  },
  flakTower: {
    body: (pen) => pen.regular(team, 4, 1.2, 0).disc(shade, 0, 0, 0.62),
    top: (pen) =>
      pen.barrel(0, 1.1, 0.12, 0.24).barrel(0, 1.1, 0.12, -0.24).box(light, 0, 0, 0.6, 0.85, 0.16),
  },
  missileSite: {
    body: (pen) => pen.regular(team, 6, 1.02).disc(dark, 0, 0, 0.7),
    top: (pen) => {
      pen.box(shade, -0.1, 0, 0.4, 1.05);
      for (const y of [-0.36, 0, 0.36]) pen.missile(-0.55, 0.75, 0.19, y);
    },
  },
  gunBattery: {
    body: (pen) => yard(pen).disc(team, 0, 0, 0.88),
    top: (pen) =>
      pen.barrel(0, 1.5, 0.2).box(steel, 1.42, 0, 0.2, 0.32).hull(light, "0.55,0.28 0.2,0.48 -0.65,0.42"),
  },
  lowRadar: { body: mast, top: (pen) => pen.box(white, 0, 0, 0.24, 1.5, 0.1), spin: 2 * DISH_SPIN },
  searchRadar: {
    body: (pen) => pen.disc(team, 0, 0, 0.85).disc(slab, 0, 0, 0.45),
    top: (pen) =>
      pen.box(steel, 0.25, 0, 0.7, 0.1).hull(white, "-0.05,0 0.05,0.45 0.35,0.85 -0.15,0.55 -0.35,0"),
    spin: DISH_SPIN,
  },
  longRadar: {
    body: (pen) => plinth(pen).disc(slab, 0, 0, 0.74),
    top: (pen) =>
      pen.disc(white, 0, 0, 0.42, 0.92).disc(steel, 0.06, 0, 0.2, 0.5).box(dark, 0.35, 0, 0.6, 0.08),
    spin: DISH_SPIN / 2,
  },
  house: {
    body: (pen) =>
      pen
        .box(light, 0, -0.36, 1.8, 0.72, 0.02)
        .box(shade, 0, 0.36, 1.8, 0.72, 0.02)
        .box(slab, 0.48, -0.3, 0.26, 0.26, 0),
  },
  hall: {
    body: (pen) => {
      yard(pen)
        .box(team, 0.5, 0.55, 0.66, 0.6, 0.02)
        .disc(steel, -0.55, 0.58, 0.22)
        .disc(dark, -0.55, 0.58, 0.1);
      pen.box(light, 0, -0.55, 1.7, 0.5, 0.02).box(shade, 0, -0.05, 1.7, 0.5, 0.02);
      for (const x of [-0.5, 0, 0.5]) pen.box(white, x, -0.55, 0.24, 0.16, 0);
    },
  },
  lookout: {
    body: (pen) => mast(pen).box(steel, 0, 0, 1.5, 0.14).box(steel, 0, 0, 0.14, 1.5).disc(white, 0, 0, 0.2),
  },
} satisfies Record<string, Design>;
