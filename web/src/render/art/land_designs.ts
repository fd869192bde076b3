// Infantry, vehicles, walkers and trains.
import { type Design, Paint, type Pen } from "./pen";

const { team, light, shade, steel, dark, white } = Paint;

const tracks = (pen: Pen, length: number, y: number, width = 0.36) =>
  pen.boxes(dark, 0, y, length, width, 0.14);
const soldier = (pen: Pen) => pen.disc(team, -0.1, 0, 0.6, 0.98).disc(light, 0.02, 0, 0.46);
const wagon = (pen: Pen) => pen.box(dark, 0, 0, 2.4, 0.2).box(team, 0, 0, 2.1, 1, 0.1);
const twinGuns = (pen: Pen) =>
  pen.barrel(0, 1.05, 0.13, 0.36).barrel(0, 1.05, 0.13, -0.36).box(light, -0.05, 0, 0.62, 1.05, 0.2);

function wheels(pen: Pen, y: number, ...axles: number[]): Pen {
  for (const x of axles) pen.boxes(dark, x, y, 0.46, 0.3, 0.1);
  return pen;
}

export interface Kit {
  readonly longGun: boolean;
  readonly launcher: boolean;
  readonly grenade: boolean;
}

/** A pack and a dark helmet tell one who thinks for himself from other infantry, and his kit shows. */
export function soldierWith({ longGun, launcher, grenade }: Kit): Design {
  return {
    body: (pen) => {
      pen.box(steel, -0.7, 0, 0.6, 0.9, 0.15).barrel(0, longGun ? 1.5 : 1.1, longGun ? 0.32 : 0.22, 0.42);
      if (longGun) pen.box(steel, 1.1, 0.42, 0.16, 0.8);
      soldier(pen).disc(dark, 0.02, 0, 0.24);
      if (launcher) pen.barrel(-1.15, 1.1, 0.4, -0.62).box(steel, 1.1, -0.62, 0.3, 0.56);
      if (grenade) pen.disc(white, launcher ? -0.85 : 0.65, launcher ? 0.75 : -0.7, 0.3);
    },
  };
}

export const LAND_DESIGNS = {
  commander: {
    body: (pen) =>
      pen
        .boxes(steel, 0.55, 0.85, 1.3, 0.26)
        .hull(shade, "-0.3,0.5 -1,0.62 -1.1,0.2")
        .shapes(team, "0.45,0.55 0.35,1.15 -0.35,1.25 -0.65,0.55")
        .hull(team, "0.9,0.22 0.45,0.66 -0.6,0.66 -0.8,0.3")
        .hull(white, "0.66,0 0.2,0.15 0.2,0.55 -0.1,0.24 -0.5,0.36 -0.3,0"),
  },
  builder: {
    body: (pen) =>
      tracks(pen, 1.5, 0.62)
        .box(team, -0.1, 0, 1.5, 1.1, 0.2)
        .shapes(white, "0.55,0.2 0.7,0.75 1.15,0.7 1.35,0.25 1.02,0.44 0.9,0.2")
        .box(white, -0.12, 0, 0.8, 0.24, 0)
        .box(white, -0.12, 0, 0.24, 0.8, 0),
  },
  rifleman: { body: (pen) => soldier(pen.barrel(0, 1.45, 0.24, 0.42)) },
  rocketeer: { body: (pen) => soldier(pen).missile(-1.1, 1.35, 0.46, 0.62) },
  mortar: {
    body: (pen) =>
      pen
        .discs(team, -0.42, 0.58, 0.52)
        .discs(light, -0.4, 0.58, 0.24)
        .disc(team, 0.4, 0, 0.6)
        .barrel(0.2, 1.25, 0.4),
  },
  scout: {
    body: (pen) => wheels(pen, 0.66, -0.6, 0.5).hull(team, "1.3,0.12 0.5,0.52 -0.95,0.6 -0.75,0"),
    top: (pen) => pen.barrel(0, 0.8, 0.14).disc(light, 0, 0, 0.32),
  },
  tank: {
    body: (pen) => tracks(pen, 1.95, 0.64).hull(team, "1,0.4 0.8,0.6 -0.92,0.6"),
    top: (pen) => pen.barrel(0, 1.45, 0.19).disc(light, -0.05, 0, 0.52, 0.45),
  },
  heavyTank: {
    body: (pen) =>
      pen
        .boxes(dark, 0.55, 0.72, 0.92, 0.44, 0.12)
        .boxes(dark, -0.55, 0.72, 0.92, 0.44, 0.12)
        .hull(team, "1.02,0.45 0.7,0.74 -0.9,0.74 -1,0.5")
        .box(shade, -0.8, 0, 0.24, 0.9),
    top: (pen) =>
      pen
        .barrel(0, 1.45, 0.16, 0.17)
        .barrel(0, 1.45, 0.16, -0.17)
        .hull(light, "0.6,0.32 0.25,0.55 -0.55,0.48"),
  },
  howitzer: {
    body: (pen) =>
      tracks(pen.shapes(steel, "-0.6,0.2 -1.3,0.62 -1.15,0.82 -0.5,0.5"), 1.4, 0.52, 0.3).box(
        team,
        0,
        0,
        1.4,
        0.95,
      ),
    top: (pen) => pen.barrel(0, 1.5, 0.2).box(steel, 1.42, 0, 0.2, 0.34).box(light, -0.3, 0, 0.85, 0.78),
  },
  flakTrack: {
    body: (pen) => tracks(pen, 1.6, 0.62).regular(team, 6, 0.98, 0),
    top: twinGuns,
  },
  missileCarrier: {
    body: (pen) => tracks(pen, 1.7, 0.6).hull(team, "1.15,0 0.6,0.62 -0.9,0.62"),
    top: (pen) =>
      pen.box(shade, -0.2, 0, 0.5, 1.1).missile(-0.8, 0.85, 0.24, 0.34).missile(-0.8, 0.85, 0.24, -0.34),
  },
  rocketTruck: {
    body: (pen) =>
      wheels(pen, 0.55, -0.85, -0.3, 0.8).box(team, 0, 0, 2.35, 1, 0.16).box(dark, 0.88, 0, 0.16, 0.74),
    top: (pen) => {
      pen.box(light, -0.3, 0, 1.3, 0.92);
      for (const y of [-0.28, 0, 0.28]) pen.missile(-0.35, 0.6, 0.17, y);
    },
  },
  troopCarrier: {
    body: (pen) =>
      wheels(pen, 0.62, -0.7, -0.05, 0.6)
        .hull(team, "1.2,0.3 0.85,0.6 -1.05,0.6")
        .boxes(light, -0.4, 0.25, 0.95, 0.36)
        .hull(white, "0.92,0 0.5,0.38 0.3,0.38 0.62,0"),
  },
  lorry: {
    body: (pen) =>
      wheels(pen, 0.52, -0.8, -0.3, 0.75)
        .box(steel, -0.35, 0, 1.55, 1.05)
        .box(team, -0.35, 0, 1.25, 0.75)
        .box(team, 0.82, 0, 0.62, 0.95, 0.16)
        .box(dark, 0.92, 0, 0.14, 0.66),
  },
  lightWalker: {
    body: (pen) => pen.shapes(steel, "0,0.15 -0.35,0.6 0.55,0.85 -0.45,0.9 -0.95,0.6 -0.4,0.1"),
    top: (pen) =>
      pen.barrel(0.6, 1.45, 0.1).hull(team, "1.1,0.06 0.1,0.42 -0.65,0.22").disc(white, 0, 0, 0.2),
  },
  gunWalker: {
    body: (pen) =>
      pen
        .shapes(steel, "0.1,0.3 0.55,0.95 0.9,0.85 0.4,0.1")
        .shapes(steel, "-0.1,0.4 -0.95,1.05 -1.15,0.75 -0.45,0.1"),
    top: (pen) =>
      pen.box(team, -0.2, 0, 1.15, 1.05, 0.2).barrel(-0.2, 1.55, 0.22).box(light, -0.25, 0, 0.75, 0.46),
  },
  strider: {
    body: (pen) =>
      pen
        .shapes(steel, "0.2,0.2 0.1,0.75 0.85,1.05 -0.25,1.05 -0.85,0.7 -0.3,0.7 -0.3,0.2")
        .disc(shade, 0, 0, 0.5),
    top: (pen) =>
      pen.barrel(0.3, 1.3, 0.13).boxes(light, -0.1, 0.55, 0.7, 0.34).hull(team, "0.9,0.12 0.2,0.5 -0.7,0.36"),
  },
  juggernaut: {
    body: (pen) =>
      pen
        .shapes(shade, "0.1,0.4 0.6,1.05 1.05,1.05 1.05,0.7 0.45,0.1")
        .shapes(shade, "-0.1,0.4 -0.6,1.05 -1.05,1.05 -1.05,0.7 -0.45,0.1"),
    top: (pen) =>
      pen
        .barrel(0, 1.4, 0.24, 0.62)
        .box(light, 0.05, -0.68, 0.95, 0.46)
        .box(light, -0.1, 0.68, 0.65, 0.42)
        .regular(team, 8, 0.76)
        .box(dark, 0.42, 0, 0.16, 0.5)
        .discs(white, -0.3, 0.2, 0.11),
  },
  locomotive: {
    body: (pen) =>
      pen
        .hull(team, "1.35,0 1,0.5 -1.1,0.5")
        .box(shade, 0.25, 0, 1.3, 0.56, 0.25)
        .box(light, -0.7, 0, 0.66, 1.05)
        .disc(white, 0.6, 0, 0.17),
  },
  wagon: { body: (pen) => wagon(pen).box(shade, 0, 0, 1.7, 0.6) },
  gunWagon: { body: wagon, top: (pen) => pen.barrel(0, 1.15, 0.15).disc(light, 0, 0, 0.42) },
  flakWagon: { body: (pen) => wagon(pen).boxes(shade, -0.8, 0.22, 0.3, 0.3), top: twinGuns },
} satisfies Record<string, Design>;
