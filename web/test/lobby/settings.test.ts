import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { clockOf, namesOfSeats, parseMoment } from "../../src/app/wording";
import { MatchSettingsSchema } from "../../src/generated/protocol/v1/match_pb";
import {
  listSeats,
  optionsText,
  withSeatOptions,
  withMap,
  withMission,
  withNewSeat,
  withOption,
  withoutSeat,
  withPlayer,
} from "../../src/lobby/settings";

const TWO_ON_TWO = create(MatchSettingsSchema, {
  map: "crossroads",
  seats: [
    { player: "human", name: "Ada", team: 0, start: 3, colour: 7 },
    { player: "human", team: 0, start: 2, colour: 1 },
    { player: "builtin:hard", team: 1, start: 1, colour: 2 },
    {
      ...{ player: "brain:fox:sly", team: 1, start: 0, colour: 3, fullAwareness: true },
      package: { id: "fox", name: "Fox", level: "sly" },
      options: [{ name: "rush", value: "true" }],
    },
  ],
});

test("a smaller map drops the last seats and every start, and keeps the colours", () => {
  const { seats } = withMap(TWO_ON_TWO, "three", 3);
  assert.deepEqual(
    seats.map(({ team, start, colour }) => [team, start, colour]),
    [
      [0, undefined, 7],
      [0, undefined, 1],
      [1, undefined, 2],
    ],
  );
});

test("seats that would be left on one team are given back to the server to divide", () => {
  for (const settings of [withMap(TWO_ON_TWO, "duel", 2), withoutSeat(withoutSeat(TWO_ON_TWO, 3), 2)]) {
    assert.deepEqual(
      settings.seats.map(({ team }) => team),
      [undefined, undefined],
    );
  }
});

test("another player in a seat has its place, and nothing of the brain before", () => {
  const seat = withPlayer(TWO_ON_TWO, 3, "builtin:easy").seats[3]!;
  assert.deepEqual([seat.team, seat.start, seat.colour], [1, 0, 3]);
  assert.deepEqual([seat.options, seat.package, seat.fullAwareness], [[], undefined, false]);
});

test("seats are named for their people, levels and brains", () => {
  assert.deepEqual(namesOfSeats(listSeats(withNewSeat(TWO_ON_TWO, "builtin:hard"))), [
    "Ada",
    "Open seat",
    "Computer 3 (hard)",
    "Fox (sly)",
    "Computer 5 (hard)",
  ]);
});

test("a moment is a tick or a time on the clock, and nothing else", () => {
  for (const tick of [0, 30, 22_500, 111_990]) assert.equal(parseMoment(clockOf(tick)), tick);
  assert.equal(parseMoment(" 451 "), 451);
  for (const text of ["", "1:5", "1:60", "-3", "1.5", "1:00:00:00", "9999999999"])
    assert.equal(parseMoment(text), undefined, text);
});

test("a brain's options are read as the command line spells them, and only its seat changes", () => {
  const { seats } = withSeatOptions(TWO_ON_TWO, 3, " wave = 12,flank=left, ");
  assert.deepEqual(seats.map(optionsText), ["", "", "", "wave=12, flank=left"]);
  assert.deepEqual(withSeatOptions(TWO_ON_TWO, 3, "").seats[3]?.options, []);
});

const RAID = create(MatchSettingsSchema, {
  mission: "raid",
  map: "raid",
  rules: "missions",
  options: [{ name: "time", value: "dusk" }],
  seats: [
    { player: "human", team: 0, colour: 4 },
    { player: "side:hard", name: "The garrison", team: 1 },
  ],
});

test("a mission's sides are never among the seats that are sent back", () => {
  assert.deepEqual(
    withNewSeat(RAID, "human").seats.map(({ player }) => player),
    ["human", "human"],
  );
  assert.deepEqual(namesOfSeats(listSeats(RAID)), ["Open seat", "The garrison"]);
});

test("a skirmish in place of a mission has two seats, and nothing of the mission", () => {
  const { mission, map, rules, options, seats } = withMission(RAID, "", 2);
  assert.deepEqual([mission, map, rules, options], ["", "", "", []]);
  assert.deepEqual(
    seats.map(({ player, team, colour }) => [player, team, colour]),
    [
      ["human", undefined, 4],
      ["human", undefined, undefined],
    ],
  );
});

test("a mission's options stay in the order of their names, each once", () => {
  const { options } = withOption(withOption(RAID, "time", "night"), "difficulty", "hard");
  assert.deepEqual(
    options.map(({ name, value }) => `${name}=${value}`),
    ["difficulty=hard", "time=night"],
  );
});
