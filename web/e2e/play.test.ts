import assert from "node:assert/strict";
import { test } from "node:test";

import { MAP, Player, startDrillServer } from "./play_support";
import {
  openPage,
  playAgainstComputer,
  readFacts,
  startMuster,
  temporaryDirectory,
  waitForConnection,
} from "./support";

const BARRACKS = { x: 110, y: -90 };
const METAL_SPOT = { x: 0, y: -77 };
const ENEMY_START = [0.875, 0.5] as const;

test("a player builds a factory, makes units and wins, by mouse alone", async (t) => {
  const page = await openPage(t, (await startDrillServer(t)).root);
  await playAgainstComputer(page, { map: MAP });
  const player = new Player(page);
  await player.sees("Commander");

  await player.button("Build Extractor").click();
  await player.pointAt({ x: 200, y: 0 }, "Needs a metal spot");
  await player.click(METAL_SPOT);
  await page.getByRole("group", { name: "Metal" }).getByText("+9", { exact: true }).waitFor();

  await player.buildBarracks(BARRACKS);
  await player.button("Make 5 of Rifleman").click();
  await player.button("Make Rifleman").click();
  await player.hasArmyOf(6);

  // The box takes in the commander as well, who is to stay at home.
  await player.drag({ x: -60, y: -160 }, { x: 300, y: 120 });
  await player.selection.getByRole("button", { name: "× Rifleman" }).click();
  await player.button("Attack").click();
  await player.clickMinimap(...ENEMY_START, "left");

  await page.getByRole("heading", { name: "Victory" }).waitFor();
  assert.equal((await readFacts(page)).checksumsFailed, 0);
});

test("a player who reloads has the same seat and groups, and carries on", async (t) => {
  const page = await openPage(t, (await startDrillServer(t)).root);
  await playAgainstComputer(page, { map: MAP });
  const player = new Player(page);
  await player.buildBarracks(BARRACKS);
  await page.keyboard.press("Shift+Digit4");
  await player.button("Make Rifleman").click();
  await player.hasArmyOf(1);
  const before = await readFacts(page);

  await page.reload();
  await waitForConnection(page, "live");
  await player.sees("Commander");
  await page.keyboard.press("Digit4");
  await player.button("Make 5 of Rifleman").click();
  await player.hasArmyOf(6);
  const after = await readFacts(page);
  assert.deepEqual([after.matchId, after.seat, after.checksumsFailed], [before.matchId, 0, 0]);

  await page.keyboard.press("Enter");
  await page.locator("#chat-line").pressSequentially("qh");
  assert.equal(await page.locator("#chat-line").inputValue(), "qh");
  await player.sees("Barracks");

  await player.button("Resign").click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Resign" }).click();
  await page.getByRole("heading", { name: "Defeat" }).waitFor();
  const colourOf = (selector: string) =>
    page.locator(selector).evaluate((part) => getComputedStyle(part).color);
  assert.equal(await colourOf(".tallies"), await colourOf("body"));
});

test("a player gives a task and wins through `muster join --ui`", async (t) => {
  const server = await startDrillServer(t);
  const room = ["--create", "--map", MAP, "--data-dir", temporaryDirectory()];
  const peer = await startMuster(t, "join", `127.0.0.1:${server.port}`, ...room, "--ui", "--no-open");
  const page = await openPage(t, peer.address);
  const player = new Player(page);
  await player.buildBarracks(BARRACKS);
  await player.button("Make 5 of Rifleman").click();
  await player.hasArmyOf(5);

  await page.keyboard.press("q");
  await player.sees("5 units");
  await page.keyboard.press("t");
  await player.button("Fortification").click();
  await player.click({ x: 60, y: -40 });
  await player.click({ x: 120, y: -20 }, "right");
  await player.sees("Fortification, on station");
  await page.keyboard.press("w");
  await page.getByRole("region", { name: "War map" }).getByText("5 × Fortification").waitFor();

  await player.clickMinimap(...ENEMY_START, "right");
  await page.getByRole("heading", { name: "Victory" }).waitFor();
  assert.equal((await readFacts(page)).checksumsFailed, 0);
});
