// Seats' colours. The first six are from Okabe and Ito's set for colour-blind readers, lightened for dark ground.
const COLOURS = [
  ["Blue", 0x4db5ff],
  ["Orange", 0xff8a2b],
  ["Yellow", 0xf5e85a],
  ["Pink", 0xe58fd0],
  ["Green", 0x22d3a6],
  ["White", 0xf2f5f7],
  ["Violet", 0x8a7dff],
  ["Red", 0xf0483e],
  ["Ice", 0xa6f0ff],
  ["Tan", 0xc9a06a],
  ["Lime", 0xb4e860],
  ["Cobalt", 0x2f74e8],
  ["Peach", 0xffc4b0],
  ["Purple", 0xc04ae0],
  ["Teal", 0x1d9a9a],
  ["Wine", 0xc23a72],
] as const;

export const DISTINCT_COLOURS = COLOURS.length;
/** Of what belongs to no seat, and is drawn grey. */
export const NO_COLOUR = -1;
export const NEUTRAL_TINT = 0x9aa3a8;

/** What a seat's units wear: its colour, by number, and its team's shape. */
export interface Livery {
  readonly colour: number;
  readonly team: number;
}

/** As 0xRRGGBB. */
export function seatTint(colour: number): number {
  return COLOURS[colour % DISTINCT_COLOURS]?.[1] ?? NEUTRAL_TINT;
}

export function colourName(colour: number): string {
  const name = COLOURS[colour % DISTINCT_COLOURS]?.[0] ?? "Grey";
  return colour < DISTINCT_COLOURS ? name : `${name} ${Math.floor(colour / DISTINCT_COLOURS) + 1}`;
}

export function cssColour(tint: number): string {
  return `#${tint.toString(16).padStart(6, "0")}`;
}

/** As CSS. */
export function seatColour(colour: number): string {
  return cssColour(seatTint(colour));
}

const TEAM_SYMBOLS = ["●", "▲", "■", "◆", "▼", "✚"];

/** The shape of the badge that a team's units wear, for those who cannot go by colour. */
export function teamSymbol(team: number): string {
  return TEAM_SYMBOLS[team % TEAM_SYMBOLS.length] ?? "";
}
