import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";

import type { Page } from "playwright-core";

import { openPage, readFacts, runMuster, startMuster, temporaryDirectory, waitForAtLeast } from "./support";

const FILE = path.join(temporaryDirectory(), "clash.mreplay");
const LAST_TICK = 2400;
const TINY = { width: 760, height: 420 };

before(() => runMuster("match", "--map", "clash", "--ticks", String(LAST_TICK), "--record", FILE));

async function press(page: Page, key: string, tick: number): Promise<string> {
  await page.getByRole("slider", { name: "Time" }).press(key);
  await page.locator(`.match[data-tick="${tick}"]`).waitFor();
  return (await readFacts(page)).checksum;
}

test("a replay seeks backwards to the same checksum, plays to its end and downloads", async (t) => {
  const player = await startMuster(t, "replay", "watch", FILE, "--no-open");
  const page = await openPage(t, player.address, TINY);
  await waitForAtLeast(page, "tick", 1);
  await page.getByRole("button", { name: "Pause" }).click();

  const checksums = [await press(page, "Home", 0)];
  for (const tick of [300, 600, 900]) checksums.push(await press(page, "ArrowRight", tick));
  assert.equal(new Set(checksums).size, 4);
  await press(page, "End", LAST_TICK);
  assert.equal(await press(page, "PageDown", 600), checksums[2]);
  assert.equal(await press(page, "ArrowLeft", 300), checksums[1]);

  await page
    .getByRole("button", { name: /^Fight at/ })
    .first()
    .waitFor();
  await page.getByLabel("Speed").selectOption("32");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("heading", { name: "Time is up" }).waitFor();
  const facts = await readFacts(page);
  assert.equal(facts.checksumsFailed, 0);
  assert.ok(facts.checksumsMatched > (LAST_TICK - 300) / 3);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  assert.deepEqual(fs.readFileSync(await download.path()), fs.readFileSync(FILE));
});

test("a link sets the tick and the team, and can hide the controls, the length and the result", async (t) => {
  const player = await startMuster(t, "replay", "watch", FILE, "--no-open");
  const page = await openPage(t, `${player.address}#/?tick=700&team=1&clean=1&hide-result=1`, TINY);
  await page.locator('.match[data-view="1"]').waitFor();
  assert.ok((await readFacts(page)).tick >= 699);
  assert.equal(await page.getByRole("slider").isVisible(), false);

  await page.keyboard.press("c");
  assert.notEqual(await page.getByRole("slider").getAttribute("aria-valuemax"), String(LAST_TICK));
  assert.doesNotMatch(await page.locator(".times").innerText(), /\//);
  await press(page, "End", LAST_TICK);
  await page.getByRole("heading", { name: "The match is over" }).waitFor();
  assert.equal(await page.locator(".tallies").count(), 0);
  await page.getByRole("button", { name: "Show the result" }).click();
  await page.locator(".tallies").waitFor();
});

test("a brain's log follows the playhead, a click on a line goes there, and the seat says why it stopped", async (t) => {
  const file = path.join(temporaryDirectory(), "diary.mreplay");
  const seats = ["--seat", "brain:e2e/brains/diarist", "--seat", "builtin"];
  await runMuster("match", ...seats, "--ticks", "1500", "--record", file);
  const page = await openPage(t, (await startMuster(t, "replay", "watch", file, "--no-open")).address, TINY);
  const log = page.getByRole("region", { name: "Log" });
  const current = log.locator("[aria-current]");

  const third = log.getByRole("button", { name: "<b>entry</b> 3" });
  const tick = Number((await third.getAttribute("title"))?.replace("Tick ", ""));
  await third.click();
  await current.getByText("entry</b> 3").waitFor();
  await waitForAtLeast(page, "tick", tick - 2);
  assert.equal(await page.getByRole("slider").getAttribute("aria-valuenow"), String(tick));
  await page.getByRole("slider").press("ArrowLeft");
  await current.getByText("entry</b> 2").waitFor();

  await page.getByLabel("Find in the log").fill("INK");
  await log.getByRole("button", { name: "entry" }).first().waitFor({ state: "detached" });
  assert.match(await log.getByRole("button").innerText(), /brain\.lua:9: out of ink/);
  await page.getByRole("button", { name: "Players" }).click();
  assert.match(
    await page.getByRole("row", { name: "Diarist" }).innerText(),
    /diarist 1\.2 · [0-9a-f]{12}[^]*Stopped: .*out of ink/,
  );
});
