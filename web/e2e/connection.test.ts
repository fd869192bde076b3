import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  openPage,
  playAgainstComputer,
  readFacts,
  startServer,
  temporaryDirectory,
  waitForAtLeast,
  waitForConnection,
  waitUntil,
} from "./support";

const TINY = { width: 760, height: 480 };

test("a seat passes between tabs, and an order given during a crash of the server is obeyed", async (t) => {
  const dataDir = temporaryDirectory();
  const server = await startServer(t, ["--speed", "2"], dataDir);
  const first = await openPage(t, server.root, TINY);
  await playAgainstComputer(first);
  const { matchId } = await readFacts(first);

  const page = await first.context().newPage();
  await page.goto(first.url());
  await first.getByRole("heading", { name: "Opened in another tab" }).waitFor();
  await first.close();
  await waitForAtLeast(page, "tick", 60);
  await page.getByRole("region", { name: "Orders" }).waitFor();

  await waitUntil("a sidecar", () => fs.existsSync(path.join(dataDir, "running", `${matchId}.msidecar`)));
  await server.stop("SIGKILL");
  await page.getByText("Reconnecting").waitFor();
  // The commander is selected from the start, and the match is lost with it.
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await server.restart();
  await page.getByRole("heading", { name: "Defeat" }).waitFor();
  const after = await readFacts(page);
  assert.deepEqual([after.matchId, after.seat, after.checksumsFailed], [matchId, 0, 0]);

  await page.getByRole("button", { name: "Rematch" }).click();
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
