import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import {
  openPage,
  playAgainstComputer,
  readFacts,
  startServer,
  waitForAtLeast,
  waitForConnection,
} from "./support";

const NAME = "<img src=x onerror=a()>";
const LINE = "<b>bold</b> &amp; <script>a()</script>";
const TINY = { width: 760, height: 480 };

async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Message").fill(text);
  await page.getByLabel("Message").press("Enter");
}

test("a friend joins by the link, and names and chat with markup stay text", async (t) => {
  const server = await startServer(t);
  const host = await openPage(t, server.root, TINY);
  await host.getByLabel("Your name").fill(NAME);
  await host.getByRole("button", { name: "Play against a friend" }).click();
  await host.getByRole("button", { name: "Start" }).click();
  await waitForConnection(host, "waiting");
  await host.reload();
  const link = await host.getByLabel("Link to join").inputValue();

  const friend = await openPage(t, server.root, TINY);
  await friend.locator(".match-row").getByText(NAME).waitFor();
  await friend.getByLabel("Your name").fill(NAME);
  await friend.goto(link);
  await friend.getByRole("heading", { name: "That name is taken" }).waitFor();
  await friend.getByLabel("Your name").fill("Friend");
  await friend.getByRole("button", { name: "Try again" }).click();
  await waitForConnection(friend, "live");
  assert.equal((await readFacts(friend)).seat, 1);

  await host.getByRole("button", { name: "Chat" }).click();
  await host.getByLabel("Team", { exact: true }).check();
  await say(host, "for the team");
  await host.getByLabel("Team", { exact: true }).uncheck();
  await say(host, LINE);
  await friend.getByRole("button", { name: "Chat" }).click();
  await friend.locator(".said").waitFor();
  assert.deepEqual(await friend.locator(".chat bdi").allTextContents(), [NAME, LINE]);

  await friend.getByRole("button", { name: "Players" }).click();
  await friend.getByRole("row", { name: NAME }).getByText("in sync").waitFor();
  assert.equal(await friend.locator('img[src="x"], b:text("bold"), body script').count(), 0);
});

test("a seat passes between tabs, and an order given during a crash of the server is obeyed", async (t) => {
  const server = await startServer(t, ["--speed", "2"]);
  const first = await openPage(t, server.root, TINY);
  await playAgainstComputer(first);
  const { matchId } = await readFacts(first);

  const page = await first.context().newPage();
  await page.goto(first.url());
  await first.getByRole("heading", { name: "Opened in another tab" }).waitFor();
  await first.close();
  await waitForAtLeast(page, "tick", 60);
  await page.getByRole("region", { name: "Orders" }).waitFor();

  await server.stop("SIGKILL");
  await page.getByText("Reconnecting").waitFor();
  // The commander is selected from the start, and the match is lost with it.
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await server.restart();
  await page.getByRole("heading", { name: "Defeat" }).waitFor();
  const after = await readFacts(page);
  assert.deepEqual([after.matchId, after.seat, after.checksumsFailed], [matchId, 0, 0]);

  await page.getByRole("button", { name: "Play again" }).click();
  await page.locator(`.match[data-connection="live"]:not([data-match-id="${matchId}"])`).waitFor();
});

test("a refusal says why, and a delayed watcher is told what the wait is", async (t) => {
  const server = await startServer(t, ["--demo", "--watcher-delay", "900"]);
  const page = await openPage(t, `${server.root}#/watch/nowhere`, TINY);
  await waitForConnection(page, "refused");
  assert.match(await page.getByRole("alert").innerText(), /No such match[^]*nowhere/);

  await page.goto(`${server.root}#/replay/0123`);
  await page.getByRole("heading", { name: "This replay cannot be shown" }).waitFor();

  await page.goto(`${server.root}#/play/demo`);
  await page.getByRole("link", { name: "Watch instead" }).click();
  await waitForConnection(page, "delayed");
  assert.match(await page.locator(".notice").innerText(), /900 seconds behind/);
});
