import assert from "node:assert/strict";
import { test } from "node:test";

import type { LogLine } from "../../src/net/api";
import { countUpTo, linesMatching } from "../../src/watch/log_lines";

// As the server gives them: in order for each seat.
const LINES: LogLine[] = [
  { seat: 0, tick: 10, kind: "print", text: "Wave 1" },
  { seat: 0, tick: 10, kind: "print", text: "scouting" },
  { seat: 0, tick: 90, kind: "print", text: "wave 2" },
  { seat: 1, tick: 40, kind: "say", text: "a wave!" },
];
const texts = (seat: number | undefined, sought: string) =>
  linesMatching(LINES, seat, sought).map(({ text }) => text);

test("the seats' lines are merged by time, and those of one tick keep their order", () => {
  assert.deepEqual(texts(undefined, ""), ["Wave 1", "scouting", "a wave!", "wave 2"]);
});

test("lines are found by seat, and by text in any case", () => {
  assert.deepEqual(texts(0, " WAVE"), ["Wave 1", "wave 2"]);
});

test("a line counts as written from its own tick", () => {
  const lines = linesMatching(LINES, undefined, "");
  assert.deepEqual(
    [9.9, 10, 89, 90].map((tick) => countUpTo(lines, tick)),
    [0, 2, 3, 4],
  );
});
