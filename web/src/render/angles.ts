// Directions, in radians. Tables stand in for sine and cosine, which would be much of a large army's frame.
const STEPS = 2048;
const STEPS_PER_RADIAN = STEPS / (2 * Math.PI);
const SINES = new Float32Array(STEPS).map((_, step) => Math.sin(step / STEPS_PER_RADIAN));

export const sine = (angle: number) => SINES[(angle * STEPS_PER_RADIAN) & (STEPS - 1)]!;
export const cosine = (angle: number) => SINES[(angle * STEPS_PER_RADIAN + STEPS / 4) & (STEPS - 1)]!;

/** The shortest way from one direction to another. */
export function turnBetween(from: number, to: number): number {
  const turn = to - from;
  return turn - 2 * Math.PI * Math.floor(turn / (2 * Math.PI) + 0.5);
}
