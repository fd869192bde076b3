import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { Player } from "./play_support";
import { openPage, readFacts, startServer, temporaryDirectory, waitForConnection } from "./support";

const RIDGE = [760 / 1024, 300 / 1024] as const;

async function beginOuting(t: TestContext): Promise<Page> {
  const dataDir = temporaryDirectory();
  fs.cpSync("e2e/content", path.join(dataDir, "content"), { recursive: true });
  const page = await openPage(t, (await startServer(t, ["--speed", "4"], dataDir)).root);
  const player = new Player(page);
  await player.button("Begin a campaign").click();
  await page.getByRole("radio", { name: "Outing" }).check();
  await player.button("Begin").click();
  return page;
}

test("a career goes from briefing and hangar through its mission to the debriefing and the map", async (t) => {
  const page = await beginOuting(t);
  const player = new Player(page);
  const tab = (name: string) => page.getByRole("tab", { name });
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();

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
  await player.sees("Alpha's Lancer");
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

test("a friend joins by the invitation, shares the hangar, and makes a career of its exported file", async (t) => {
  const host = await beginOuting(t);
  const friend = await openPage(t, await host.getByLabel("Invitation").inputValue());
  const press = (page: Page, name: string) => new Player(page).button(name).click();
  await friend.getByLabel("Your name").fill("Friend");
  await press(friend, "Join the campaign");
  await friend.getByRole("tab", { name: "Hangar" }).click();
  await press(friend, "Buy Cannon for 150");

  await host.getByRole("tab", { name: "Hangar" }).click();
  await host.getByRole("button", { name: "Sell Cannon for 75" }).waitFor();
  await host.getByRole("group", { name: "Crews" }).getByText("Friend").waitFor();

  const [download] = await Promise.all([friend.waitForEvent("download"), press(friend, "Export")]);
  const original = friend.url();
  await friend.getByRole("link", { name: "Home", exact: true }).click();
  const [chooser] = await Promise.all([friend.waitForEvent("filechooser"), press(friend, "Import a career")]);
  await chooser.setFiles(await download.path());
  await friend.getByRole("tab", { name: "Hangar" }).click();
  await friend.getByText("250", { exact: true }).waitFor();
  assert.notEqual(friend.url(), original);
});
