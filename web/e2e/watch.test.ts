import assert from "node:assert/strict";
import { test } from "node:test";

import { fromBinary, toBinary } from "@bufbuild/protobuf";

import { FromPageSchema, ToPageSchema } from "../src/generated/protocol/v1/page_pb";
import { openPage, readFacts, startServer, waitForAtLeast, waitForConnection } from "./support";

// Small also because it is quick to draw in software.
const PHONE = { width: 390, height: 640 };
// At its own speed it lasts two minutes, and so outlasts a test on a slow machine.
const UNHURRIED_DEMO = ["--demo"];

test("the demo is watched with matching checksums, as everything and as a team", async (t) => {
  const server = await startServer(t, UNHURRIED_DEMO);
  assert.equal(new URL(server.address).hash, "#/watch/demo");
  const page = await openPage(t, server.address, PHONE);
  await page.locator('.match[data-view="all"]').waitFor();
  await waitForAtLeast(page, "checksumsMatched", 50);

  await page.getByLabel("View", { exact: true }).selectOption("1");
  await page.locator('.match[data-view="1"]').waitFor();
  await waitForAtLeast(page, "checksumsMatched", (await readFacts(page)).checksumsMatched + 30);
  const facts = await readFacts(page);
  assert.equal(facts.connection, "live");
  assert.equal(facts.checksumsFailed, 0);

  await page.getByRole("button", { name: "Graphs" }).click();
  await page.getByRole("img", { name: "Army value" }).waitFor();
  assert.equal(await page.getByRole("img", { name: "Army value" }).locator("polyline").count(), 1);
});

test("a live match is rewound, shared at that tick, and caught up with again", async (t) => {
  const server = await startServer(t, UNHURRIED_DEMO);
  const page = await openPage(t, server.address, PHONE);
  await waitForAtLeast(page, "tick", 700);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("slider").press("Home");
  await page.getByRole("slider").press("ArrowRight");
  await page.locator('.match[data-tick="300"]').waitFor();
  const { matchId } = await readFacts(page);

  await page.getByRole("button", { name: "Share" }).click();
  // The button says so for a moment only, so the page itself looks out for it.
  await Promise.all([
    page.waitForFunction(() => document.body.textContent?.includes("Copied"), null, { polling: 50 }),
    page.getByRole("button", { name: "Copy link" }).click(),
  ]);
  const link = await page.getByLabel("Link to watch").inputValue();
  assert.equal(link, `${server.root}#/replay/${matchId}?tick=300`);
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Back to live" }).click();
  await waitForAtLeast(page, "tick", 700);
  assert.equal((await readFacts(page)).checksumsFailed, 0);

  await page.goto(link);
  await page.getByText("Rewound").waitFor();
  await waitForAtLeast(page, "tick", 300);
  assert.equal((await readFacts(page)).matchId, matchId);
});

test("a wrong checksum is reported, and a snapshot mends it", async (t) => {
  const server = await startServer(t, UNHURRIED_DEMO);
  const page = await openPage(t, server.root, PHONE);
  let updates = 0;
  let reports = 0;
  await page.routeWebSocket(/api\/socket$/, (toPage) => {
    const toServer = toPage.connectToServer();
    toServer.onMessage((bytes) => {
      const message = fromBinary(ToPageSchema, bytes as Buffer);
      if (message.body.case === "update" && ++updates === 5) message.body.value.checksum ^= 1n;
      toPage.send(Buffer.from(toBinary(ToPageSchema, message)));
    });
    toPage.onMessage((bytes) => {
      if (fromBinary(FromPageSchema, bytes as Buffer).body.case === "desync") reports++;
      toServer.send(bytes);
    });
  });
  await page.reload();
  await page.getByRole("region", { name: "Live matches" }).getByRole("link", { name: "Watch" }).click();
  await waitForAtLeast(page, "checksumsMatched", 20);
  assert.equal((await readFacts(page)).checksumsFailed, 1);
  assert.equal(reports, 1);
});

test("the demo's end is shown, its next match follows, and it is kept as a replay", async (t) => {
  const server = await startServer(t, ["--demo", "--speed", "100"]);
  const page = await openPage(t, server.address, PHONE);
  await page.getByText("The next match follows").waitFor();
  const { matchId } = await readFacts(page);
  await page.locator(`.match[data-tick]:not([data-match-id="${matchId}"])`).waitFor();

  await page.getByRole("link", { name: "Muster home" }).click();
  const newest = page.getByRole("region", { name: "Replays" }).getByRole("link", { name: "Watch" }).first();
  await newest.click();
  await waitForConnection(page, "replay");
  await waitForAtLeast(page, "tick", 1);
  assert.equal(new URL(page.url()).hash, `#/replay/${(await readFacts(page)).matchId}`);
});
