import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Player } from "./play_support";
import { openPage, readFacts, startServer, temporaryDirectory, waitForConnection } from "./support";

const RIDGE = [760 / 1024, 300 / 1024] as const;

test("a career goes from briefing and hangar through its mission to the debriefing and the map", async (t) => {
  const dataDir = temporaryDirectory();
  fs.cpSync("e2e/content", path.join(dataDir, "content"), { recursive: true });
  const page = await openPage(t, (await startServer(t, ["--speed", "4"], dataDir)).root);
  const player = new Player(page);
  const tab = (name: string) => page.getByRole("tab", { name });
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();

  await player.button("Begin a campaign").click();
  await page.getByRole("radio", { name: "Outing" }).check();
  await player.button("Begin").click();
  await player.button("There, you are here").waitFor();
  await player.button("Go to the briefing").click();

  await page.getByRole("heading", { name: "An <b>errand</b>" }).waitFor();
  await sees("The depot is <i>east</i> of you.");
  await page.getByRole("region", { name: "Objectives" }).getByText("Destroy the depot").waitFor();

  await tab("Briefing").press("ArrowRight");
  await page.getByLabel("Mount 1: Gun").selectOption("machine_gun");
  await player.button("Sell Cannon for 75").waitFor();
  await sees(/^340$/);
  await player.button("Ready").click();

  await waitForConnection(page, "live");
  await sees("Radio log (1)");
  await player.sees("Lancer");
  await player.clickMinimap(...RIDGE, "right");

  const result = page.getByRole("region", { name: "Result" });
  await result.getByRole("heading", { name: "Mission accomplished" }).waitFor();
  await result.getByRole("region", { name: "Back at base" }).waitFor();
  await result.getByRole("img", { name: "Met" }).waitFor();
  assert.equal((await readFacts(page)).checksumsFailed, 0);

  await tab("Campaign").click();
  await player.button("There, behind you").waitFor();
  await player.button("Back, you are here").waitFor();
  await player.button("Next mission").click();
  await tab("Last mission").waitFor();
});
