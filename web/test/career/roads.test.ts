import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { reachOf, roadsOf } from "../../src/career/roads";
import { CareerDetailsSchema } from "../../src/generated/games/frontline/v1/campaign_pb";

// The career did badly at the ford, in its second mission there.
const DETAILS = create(CareerDetailsSchema, {
  nodes: [
    { name: "ford", next: ["hill", "marsh"] },
    { name: "hill", next: ["won", "marsh"] },
    { name: "marsh", next: ["won", "won"] },
    { name: "won" },
  ],
  path: [{ node: "ford" }, { node: "ford" }],
  node: "marsh",
});

test("a place is behind, here, ahead, or out of reach", () => {
  assert.deepEqual(
    DETAILS.nodes.map(({ name }) => reachOf(DETAILS, name)),
    ["behind", "closed", "here", "ahead"],
  );
});

test("the road that was taken is told from the others, and two branches to one place are one road", () => {
  assert.deepEqual(
    roadsOf(DETAILS).map(({ from, to, harder, reach }) => [from.name, to.name, harder, reach]),
    [
      ["ford", "hill", false, "closed"],
      ["ford", "marsh", true, "behind"],
      ["hill", "won", false, "closed"],
      ["hill", "marsh", true, "closed"],
      ["marsh", "won", false, "ahead"],
    ],
  );
});

test("a map that goes round in a circle is read to its end", () => {
  const nodes = [
    { name: "a", next: ["b", "a"] },
    { name: "b", next: ["a", "gone"] },
  ];
  assert.equal(roadsOf(create(CareerDetailsSchema, { nodes, node: "a" })).length, 2);
});
