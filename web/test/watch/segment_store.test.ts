import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { create } from "@bufbuild/protobuf";

import { SegmentSchema } from "../../src/generated/protocol/v1/page_pb";
import { ApiFailure } from "../../src/net/api";
import { firstTickOf, lastTickOf, SegmentStore } from "../../src/watch/segment_store";

/** A match in segments of 600 ticks and about 1 kB. */
function shelf(lastTick: number, mostBytes?: number) {
  const match = { lastTick, asked: [] as number[] };
  const store = new SegmentStore((tick) => {
    match.asked.push(tick);
    const first = Math.floor(Math.min(tick, match.lastTick) / 600) * 600;
    const updates = [{ tick: Math.min(first + 600, match.lastTick), records: new Uint8Array(800) }];
    return Promise.resolve(create(SegmentSchema, { start: { tick: first }, updates }));
  }, mostBytes);
  const fetched = async (tick: number) => {
    store.at(tick);
    await settled();
    return store.at(tick)!;
  };
  return { match, store, fetched };
}

test("segments are fetched once, and ahead of the one being played", async () => {
  const { match, store, fetched } = shelf(6000);
  const playing = await fetched(100);
  for (let frame = 0; frame < 10; frame++) {
    store.fetchAhead(playing, 2, 6000);
    await settled();
  }
  assert.equal(firstTickOf(store.at(1500)!), 1200);
  assert.deepEqual(match.asked, [100, 601, 1201]);
});

test("past its bound it drops the segment that was used longest ago", async () => {
  const { store, fetched } = shelf(6000, 4000);
  for (const tick of [1, 601, 1201, 1801, 1, 2401]) await fetched(tick);
  assert.ok(store.at(1));
  assert.equal(store.at(601), undefined);
});

test("a live match's last segment is fetched again once it has grown", async () => {
  const { match, store, fetched } = shelf(300);
  assert.equal(lastTickOf(await fetched(301)), 300);
  match.lastTick = 450;
  assert.equal(lastTickOf(await fetched(301)), 300);
  store.forgetMisses();
  assert.equal(lastTickOf(await fetched(301)), 450);
});

test("a refusal is kept for the user, and is not asked for again and again", async () => {
  let asked = 0;
  const store = new SegmentStore(() => Promise.reject(new ApiFailure(404, `refusal ${++asked}`)));
  for (let frame = 0; frame < 3; frame++) {
    store.at(0);
    await settled();
  }
  assert.equal(store.failure?.message, "refusal 1");
});
