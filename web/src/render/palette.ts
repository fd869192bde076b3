// Seats' colours. The first six are from Okabe and Ito's set for colour-blind readers, lightened for dark ground.
const SEAT_COLOURS = [
  0x4db5ff, 0xff8a2b, 0xf5e85a, 0xe58fd0, 0x22d3a6, 0xf2f5f7, 0x8a7dff, 0xf0483e, 0xa6f0ff, 0xc9a06a,
  0xb4e860, 0x2f74e8, 0xffc4b0, 0xc04ae0, 0x1d9a9a, 0xc23a72,
];

export const NEUTRAL_TINT = 0x9aa3a8;

/** As 0xRRGGBB. */
export function seatTint(seat: number): number {
  return SEAT_COLOURS[seat % SEAT_COLOURS.length] ?? NEUTRAL_TINT;
}

export function cssColour(tint: number): string {
  return `#${tint.toString(16).padStart(6, "0")}`;
}

/** As CSS. */
export function seatColour(seat: number): string {
  return cssColour(seatTint(seat));
}

const TEAM_SYMBOLS = ["●", "▲", "■", "◆", "▼", "✚"];

/** The shape of the badge that a team's units wear, for those who cannot go by colour. */
export function teamSymbol(team: number): string {
  return TEAM_SYMBOLS[team % TEAM_SYMBOLS.length] ?? "";
}
