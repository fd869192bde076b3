import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { commandsToMount, mayChange, movedTo } from "../../src/career/stores";
import { HangarSchema } from "../../src/generated/games/frontline/v1/campaign_pb";
import { EquipmentSchema, MissionResultSchema } from "../../src/generated/games/frontline/v1/mission_pb";
import { readBriefing } from "../../src/mission/briefing";
import { firepowerOf, priceOf, salvageOf, stockMachine } from "../../src/mission/loadout";

const EQUIPMENT = create(EquipmentSchema, {
  chassis: [
    { name: "scout", price: 100, mounts: [{ slot: "gun", size: 1, stock: "rifle" }] },
    {
      name: "tank",
      price: 500,
      mounts: [
        { slot: "gun", size: 2, stock: "cannon" },
        { slot: "gun", size: 1, stock: "rifle" },
        { slot: "anti_air", size: 1, stock: "dart" },
      ],
    },
  ],
  weapons: [
    { name: "rifle", title: "Rifle", slot: "gun", size: 1, price: 400, damageASecond: 5, hitsGround: true },
    { name: "cannon", slot: "gun", size: 2, price: 300, damageASecond: 40, hitsGround: true },
    { name: "dart", slot: "anti_air", size: 1, price: 50, damageASecond: 9, hitsAir: true },
  ],
});
const TANK = EQUIPMENT.chassis[1]!;
const HANGAR = create(HangarSchema, {
  crews: [{ claimed: true, loadout: { chassis: "scout", weapons: ["rifle"] } }, { claimed: true }, {}],
  armoury: [{ weapon: "cannon", count: 3 }],
});

test("a new machine has the stock weapons that its budget allows", () => {
  const whole = stockMachine(EQUIPMENT, TANK, 0);
  assert.deepEqual(whole.weapons, ["cannon", "rifle", "dart"]);
  assert.equal(priceOf(EQUIPMENT, whole), 1250);
  assert.deepEqual(stockMachine(EQUIPMENT, TANK, 850).weapons, ["cannon", "", "dart"]);
  assert.deepEqual(stockMachine(EQUIPMENT, TANK, 849).weapons, ["cannon", "", ""]);
});

test("a machine's firepower is that of its best weapon against the target", () => {
  const tank = stockMachine(EQUIPMENT, TANK, 0);
  assert.deepEqual(
    [firepowerOf(EQUIPMENT, tank, "hitsGround"), firepowerOf(EQUIPMENT, tank, "hitsAir")],
    [40, 9],
  );
});

test("a weapon is bought only if the armoury lacks it", () => {
  const verbs = (weapon: string) => commandsToMount(HANGAR, 0, 0, weapon).map(({ body }) => body?.case);
  assert.deepEqual(verbs("dart"), ["buy", "refit"]);
  assert.deepEqual(verbs("cannon"), ["refit"]);
  assert.deepEqual(commandsToMount(HANGAR, 0, 0, ""), [
    { place: 0, body: { case: "refit", value: { chassis: "scout", weapons: [""] } } },
  ]);
});

test("another chassis takes over what the crew owns, and leaves no small mount empty for a large one's sake", () => {
  assert.deepEqual(movedTo(TANK, HANGAR.crews[0]!.loadout!, HANGAR, EQUIPMENT), {
    chassis: "tank",
    weapons: ["cannon", "rifle", ""],
  });
});

test("a player changes their own machine and the wingmates', and a watcher none", () => {
  assert.deepEqual(
    [0, 1, 2].map((place) => mayChange(HANGAR, 0, place)),
    [true, false, true],
  );
  assert.equal(mayChange(HANGAR, undefined, 2), false);
});

test("salvage is counted by kind, without the weapons that no machine can mount", () => {
  const result = create(MissionResultSchema, {
    salvageCredits: 1200,
    salvageWeapons: ["rifle", "old_gun", "rifle"],
  });
  assert.deepEqual(salvageOf(result, EQUIPMENT), ["1,200 credits", "2 × Rifle"]);
});

test("bytes that are no briefing give none", () => {
  assert.equal(readBriefing(Uint8Array.of(0x0a, 0xff)), undefined);
  assert.equal(readBriefing(new Uint8Array()), undefined);
  assert.equal(readBriefing(Uint8Array.of(0x0a, 1, 0x61))?.mission, "a");
});
