import assert from "node:assert/strict";
import { test } from "node:test";

import { Playout } from "../../src/watch/playout";

const FRAME_MS = 10;
const SETTLED = 400;

/** Ten seconds of frames, with update n, of tick 3n, arriving at `arrivalOf(n)`. */
function play(arrivalOf: (update: number) => number, spareMs = 20) {
  const playout = new Playout(30, spareMs);
  playout.restart(0, 0);
  let arrived = 0;
  const frames = Array.from({ length: 1000 }, (_, frame) => {
    const now = frame * FRAME_MS;
    while (arrivalOf(arrived + 1) <= now) playout.arrive(3 * ++arrived, now);
    return { tick: playout.tickAt(now), newest: 3 * arrived };
  });
  const steps = frames.slice(1).map(({ tick }, before) => tick - frames[before]!.tick);
  return { frames, steps, lags: frames.map(({ tick, newest }) => newest - tick) };
}

function assertWithin(values: number[], least: number, most: number): void {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  assert.ok(low >= least && high <= most, `${low} to ${high} is not within ${least} to ${most}`);
}

test("even updates play evenly, little more than one behind", () => {
  const { steps, lags } = play((update) => update * 100);
  assertWithin(steps.slice(SETTLED), 0.29, 0.31);
  assertWithin(lags.slice(SETTLED), 0, 4);
});

test("uneven updates play without a stop", () => {
  const lateness = [0, 70, 10, 90, 0, 40, 80];
  const { steps } = play((update) => update * 100 + lateness[update % lateness.length]!);
  assertWithin(steps.slice(SETTLED), 0.25, 0.35);
});

test("it keeps up with a fast server", () => {
  const { steps, lags } = play((update) => update * 10);
  assertWithin(steps.slice(SETTLED), 2.9, 3.1);
  assertWithin(lags.slice(SETTLED), 0, 15);
});

test("it waits at the newest update through a stall, never goes back, and catches up after it", () => {
  const { frames, steps, lags } = play((update) => (update > 20 && update < 50 ? 5000 : update * 100));
  assert.equal(frames[450]?.tick, 60);
  assertWithin(steps, 0, Infinity);
  assertWithin(lags, 0, Infinity);
  assertWithin(lags.slice(-20), 0, 6);
});
