// Keeps the pins on a sketch or a battlefield from hiding each other.

export type Spot = readonly [x: number, y: number];

/** From the middle of one pin to that of the next. */
const SPACING = 23;
/** Beside the place first, and then further out. */
const SHIFTS = [1, 2].flatMap((ring) =>
  [0, 4, 2, 6, 1, 3, 5, 7].map((eighth): Spot => {
    const angle = (eighth * Math.PI) / 4;
    return [Math.round(ring * SPACING * Math.cos(angle)), Math.round(ring * SPACING * Math.sin(angle))];
  }),
);

/** Each pin stands on its place if that is free, and else beside it, within the sheet. */
export function spreadPins(places: readonly Spot[], width: number, height: number): Spot[] {
  const pins: Spot[] = [];
  const isFree = ([x, y]: Spot) => pins.every((pin) => Math.hypot(pin[0] - x, pin[1] - y) > SPACING - 1);
  const isOnSheet = ([x, y]: Spot) => Math.min(x, y, width - x, height - y) >= SPACING / 2;
  for (const place of places) {
    const near = SHIFTS.map(([across, down]): Spot => [place[0] + across, place[1] + down]);
    pins.push([place, ...near].filter(isOnSheet).find(isFree) ?? place);
  }
  return pins;
}
