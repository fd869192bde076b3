import assert from "node:assert/strict";
import { test } from "node:test";

import { clashesWithPlans, siteFor } from "../../src/play/placement";
import { Verb } from "../../src/records";
import { CELLS, duty, Seat, situationOf, step, Type, unit } from "./sample";

test("an odd footprint centres on a cell, and an even one on a corner", () => {
  const situation = situationOf([]);
  assert.deepEqual(siteFor(situation, Type.solar, { x: 111.9, z: 112 }), { at: { x: 104, z: 120 } });
  assert.deepEqual(siteFor(situation, Type.factory, { x: 103.9, z: 104 }), { at: { x: 96, z: 112 } });
});

test("an extractor snaps to the nearest metal spot within 64 u", () => {
  const at = (x: number) => siteFor(situationOf([]), Type.extractor, { x, z: 160 });
  assert.deepEqual(at(96), { at: { x: 160, z: 160 } });
  assert.deepEqual(at(201), { at: { x: 240, z: 160 } });
  assert.equal(at(95).fault, "Needs a metal spot");
});

test("an extractor does not pass over a taken spot for a free one", () => {
  const situation = situationOf([unit(Type.extractor, { x: 160, z: 160 })]);
  assert.equal(siteFor(situation, Type.extractor, { x: 199, z: 160 }).fault, "A structure is in the way");
});

test("one unfit cell in the footprint spoils the site, and one beside it does not", () => {
  const faults = {
    0: "Needs dry, even ground",
    2: "Needs dry, even ground",
    5: "A road is in the way",
    9: "A railway is in the way",
  };
  for (const [ground, fault] of Object.entries(faults)) {
    const situation = situationOf([]);
    situation.scenery.ground[7 * CELLS + 4] = Number(ground);
    assert.equal(siteFor(situation, Type.solar, { x: 56, z: 104 }).fault, fault);
    assert.equal(siteFor(situation, Type.solar, { x: 40, z: 104 }).fault, undefined);
    assert.equal(siteFor(situation, Type.solar, { x: 56, z: 88 }).fault, undefined);
  }
});

test("a floating structure needs deep water", () => {
  const situation = situationOf([]);
  assert.equal(siteFor(situation, Type.shipyard, { x: 64, z: 64 }).fault, "Needs deep water");
  situation.scenery.ground.fill(2);
  assert.equal(siteFor(situation, Type.shipyard, { x: 64, z: 64 }).fault, undefined);
});

test("the whole footprint must be on the map", () => {
  const fault = (x: number) => siteFor(situationOf([]), Type.solar, { x, z: 100 }).fault;
  assert.deepEqual([15, 16, 495, 496].map(fault), ["Off the map", undefined, undefined, "Off the map"]);
});

test("structures and frames block a site up to their edge, and mobile units do not", () => {
  const frame = unit(Type.factory, { x: 96, z: 96, seat: Seat.enemy, built: 0.1 });
  const situation = situationOf([frame, unit(Type.tank, { x: 152, z: 96 })]);
  assert.equal(siteFor(situation, Type.solar, { x: 136, z: 96 }).fault, "A structure is in the way");
  assert.equal(siteFor(situation, Type.solar, { x: 152, z: 96 }).fault, undefined);
});

test("a site clashes with what the same builders have planned", () => {
  const builder = unit(Type.commander);
  const situation = situationOf([builder], {
    duties: [duty(builder, step(Verb.BUILD, Type.solar, { x: 56, z: 56 }))],
    plans: [{ unit: builder.id, rank: 0, count: 1, step: step(Verb.BUILD, Type.solar, { x: 152, z: 56 }) }],
  });
  const clashes = (x: number, id = builder.id) =>
    clashesWithPlans(situation, Type.solar, { x, z: 56 }, new Set([id]));
  assert.deepEqual([clashes(88), clashes(104), clashes(120), clashes(88, 0)], [true, false, true, false]);
});
