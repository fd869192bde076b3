import assert from "node:assert/strict";
import { test } from "node:test";

import { newsOf, noteOn, radioLog, statusOf } from "../../src/mission/progress";
import { sketchGround } from "../../src/mission/sketch_ground";
import { givenObjectives, markersOf, MissionState, ObjectiveState, View } from "../../src/records";
import { climateOf, lightOf } from "../../src/render/ground/climate";
import { spreadPins } from "../../src/render/pins";
import { signpostFor } from "../../src/render/signposts";
import { changes, legend, records, type Row } from "../records/encode";

const { OPEN, MET } = ObjectiveState;
const LEGEND = legend({
  mission: {
    objectives: [
      { text: "Burn the depot", kind: "destroy", required: true },
      { text: "Hidden", kind: "destroy" },
      { text: "Guard the convoy", kind: "keep_safe" },
    ],
    transmissions: [{ speaker: "Base", text: "Go" }],
  },
});
const OBJECTIVES: Row[] = [
  [1, MET, 2, 2, 900, 0, 1, 16, 16, 0],
  [3, OPEN, 3, 2, 0, 2700, 1, 160, 320, 800],
  // The legend has no such objective.
  [9, OPEN, 0, 0, 900, 0, 1, 0, 0, 0],
];
const RADIO: Row[] = [
  [1, 800, 0],
  [2, 810, 7],
];

function viewAt(tick: number, mission: Row[] = []): View {
  const view = new View();
  const tables = {
    objectives: changes([], OBJECTIVES),
    radio: changes([], RADIO),
    mission: changes([], mission),
  };
  view.load(records({ tick, legend: LEGEND, ...tables }));
  return view;
}

test("a mission's tables are no part of the checksum", () => {
  const bare = new View();
  bare.load(records({ tick: 900, legend: LEGEND }));
  assert.equal(viewAt(900).checksum(), bare.checksum());
});

test("the objectives that were given are listed, and the open ones marked and counted", () => {
  const view = viewAt(900);
  assert.deepEqual(
    givenObjectives(view).map((objective) => [objective.text, noteOn(objective, view.tick)]),
    [
      ["Burn the depot", ""],
      ["Guard the convoy", "3 left, 2 needed · 1:00 left"],
    ],
  );
  assert.deepEqual(markersOf(view), [{ x: 10, z: 20, radius: 50, number: 3 }]);
});

test("a keyframe alone gives the news, which pass, and the radio's log, which stays", () => {
  const news = (tick: number) => newsOf(viewAt(tick)).map(({ from, text }) => `${from}: ${text}`);
  assert.deepEqual(news(900), ["Base: Go", "Objective met: Burn the depot"]);
  assert.deepEqual(news(1100), ["Base: Go"]);
  assert.deepEqual(news(1300), []);
  assert.equal(radioLog(viewAt(1300)).length, 1);
});

test("being complete is told apart from having won", () => {
  const status = (state: MissionState) => statusOf(viewAt(900, [[1, state, 0, 0]]));
  assert.equal(status(MissionState.UNDER_WAY), undefined);
  assert.match(status(MissionState.COMPLETE)![0], /Get clear/);
  assert.deepEqual(status(MissionState.SUCCESS), ["Mission accomplished", "good"]);
});

test("a signpost stands on a place in view, and points to one that is not", () => {
  const screen = { width: 1000, height: 500 };
  assert.deepEqual(signpostFor({ x: 900, y: 30 }, screen), { x: 900, y: 30 });
  assert.deepEqual(signpostFor({ x: 500, y: 1250 }, screen), { x: 500, y: 320, towards: Math.PI / 2 });
  assert.deepEqual(signpostFor({ x: 2900, y: 250 }, screen), { x: 650, y: 250, towards: 0 });
});

test("a sketch has water where its grid has, and the terrain's land elsewhere", () => {
  const grid = { columns: 4, rows: 1, heights: Uint8Array.of(0, 0, 90, 90) };
  const pixel = (terrain: string, x: number) => [
    ...sketchGround(grid, terrain, 40, 1).slice(4 * x, 4 * x + 3),
  ];
  assert.deepEqual(pixel("desert", 2), climateOf("desert").deepWater);
  const [[sandRed, , sandBlue], [snowRed, , snowBlue]] = [pixel("desert", 38), pixel("ice", 38)];
  assert.ok(sandRed! > sandBlue! && snowRed! < snowBlue!);
});

test("a skirmish, and words that this page does not know, are lit as a clear day", () => {
  for (const word of ["", "constructor"]) {
    assert.deepEqual(lightOf({ timeOfDay: word, weather: word }), { tint: [255, 255, 255], pallor: 0 });
    assert.equal(climateOf(word), climateOf("temperate"));
  }
  assert.ok(lightOf({ timeOfDay: "night", weather: "clear" }).tint.every((channel) => channel < 200));
});

test("pins stand on their places, or beside those that are taken or off the sheet", () => {
  const pins = spreadPins(
    [
      [50, 50],
      [52, 50],
      [50, 50],
      [100, 90],
    ],
    100,
    200,
  );
  assert.deepEqual(pins, [
    [50, 50],
    [75, 50],
    [27, 50],
    [77, 90],
  ]);
});
