import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { nameSides } from "../../src/career/map_layout";
import { roadsOf } from "../../src/career/roads";
import { CareerDetailsSchema } from "../../src/generated/games/frontline/v1/campaign_pb";

function sidesOf(...nodes: { name: string; x: number; y: number; next?: string[] }[]) {
  const details = create(CareerDetailsSchema, {
    nodes: nodes.map((node) => ({ ...node, title: node.name })),
  });
  return nameSides(details.nodes, roadsOf(details));
}

test("a name stands below its place, unless a road runs there", () => {
  const marsh = { name: "marsh", x: 50, y: 70 };
  assert.deepEqual(sidesOf({ name: "ford", x: 50, y: 30 }, marsh), ["below", "below"]);
  assert.deepEqual(sidesOf({ name: "ford", x: 50, y: 30, next: ["marsh"] }, marsh), ["above", "below"]);
});

test("a name keeps off an earlier name, and on the sheet", () => {
  const neighbours = [
    { name: "Saltings Road", x: 50, y: 50 },
    { name: "Saltings Dyke", x: 56, y: 50 },
  ];
  assert.deepEqual(sidesOf(...neighbours), ["below", "above"]);
  assert.deepEqual(sidesOf({ name: "The Sea Comes In Again", x: 50, y: 100 }), ["above"]);
});
