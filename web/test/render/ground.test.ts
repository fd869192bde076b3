import assert from "node:assert/strict";
import { test } from "node:test";

import { Fog, FOG_OPACITY } from "../../src/render/ground/fog";
import { PATCH, RadarMap } from "../../src/render/ground/radar_coverage";

/** A ridge of 200 u runs from north to south, between the patches 5 and 6. */
const RIDGE = new RadarMap({
  size: { x: 2048, z: 512 },
  surfaceAt: (x) => (Math.abs(x - 6 * PATCH) < 1 ? 200 : 0),
});
const radarIn = (patch: number, floor: number) => ({ x: (patch + 0.5) * PATCH, z: 256, patches: 5, floor });
const middleRow = (grid: ArrayLike<number>) => Array.from(grid).slice(12, 24);

test("a ridge shadows what lies behind it", () => {
  const { floors, shadowed } = RIDGE.cover([radarIn(3, 50)]);
  assert.deepEqual(middleRow(floors), [50, 50, 50, 50, 50, 200, 200, 200, 200, Infinity, Infinity, Infinity]);
  assert.deepEqual(middleRow(shadowed), [0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0]);
});

test("of overlapping radars the lower floor counts", () => {
  const { floors, shadowed } = RIDGE.cover([radarIn(3, 50), radarIn(10, 100), radarIn(2, 300)]);
  assert.deepEqual(middleRow(floors), [50, 50, 50, 50, 50, 200, 200, 100, 100, 100, 100, 100]);
  assert.ok(!middleRow(shadowed).includes(1));
});

test("fog follows the strips, and is the same however it came to them", () => {
  const size = { x: 2048, z: 512 };
  const strips = [4, 5, 6].map((row) => ({ row, firstCell: 32, seen: 0b111, explored: 0xffff_ffff }));
  const [direct, roundabout] = [new Fog(size), new Fog(size)];
  direct.follow({ fog: strips });
  roundabout.follow({
    fog: [0, 5, 99].map((row) => ({ row, firstCell: 0, seen: 0x8000_0001, explored: 0xffff_ffff })),
  });
  roundabout.follow({ fog: strips });

  assert.deepEqual(roundabout.veil, direct.veil);
  const opacities = [10, 33, 50].map((column) => direct.veil[5 * 64 + column]);
  assert.deepEqual(opacities, [FOG_OPACITY.unknown, FOG_OPACITY.seen, FOG_OPACITY.explored]);
  assert.deepEqual(
    [34, 35].map((column) => direct.sees({ x: column * 32, z: 160 })),
    [true, false],
  );
});
