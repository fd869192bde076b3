import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { MAP, startDrillServer } from "./play_support";
import {
  openPage,
  readFacts,
  startServer,
  waitForAtLeast,
  waitForConnection,
  waitForPhase,
  waitUntil,
} from "./support";

const NAME = "<img src=x onerror=a()>";
const LINE = "<b>bold</b> &amp; <script>a()</script>";
const TINY = { width: 760, height: 480 };
const RED = "rgb(240, 72, 62)";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const seat = (page: Page, number: number) => page.getByRole("listitem", { name: `Seat ${number}` });
const heading = (page: Page, name: string) => page.getByRole("heading", { name }).waitFor();

async function enter(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

async function say(page: Page, to: string, text: string): Promise<void> {
  await field(page, "Say it to").selectOption(to);
  await enter(page, "Message", text);
}

async function createRoom(page: Page, name: string, password = ""): Promise<void> {
  await field(page, "Your name").fill(name);
  await press(page, "Play with friends");
  await field(page, "Room password").fill(password);
  await press(page, "Create the room");
  await seat(page, 0).getByText("owner").waitFor();
}

async function resign(page: Page): Promise<void> {
  await press(page, "Resign");
  await page.getByRole("alertdialog").getByRole("button", { name: "Resign" }).click();
}

async function launch(...players: Page[]): Promise<void> {
  for (const page of players) await press(page, "Ready");
  for (const page of players) await waitForAtLeast(page, "tick", 1);
}

test("two players set a game up, play it with a pause and a vote, and have a rematch", async (t) => {
  const server = await startDrillServer(t);
  const host = await openPage(t, server.root, TINY);
  await createRoom(host, NAME, "sesame");
  await field(host, "Map").selectOption(MAP);
  await host
    .locator('select[aria-label="Map"] option:checked', { hasText: "Yard" })
    .waitFor({ state: "attached" });
  await host.reload();
  const link = await field(host, "Link to join").inputValue();

  const friend = await openPage(t, server.root, TINY);
  await friend.locator(".match-row", { hasText: NAME }).getByText("Password").waitFor();
  await field(friend, "Your name").fill(NAME);
  await friend.goto(link);
  await enter(friend, "Password", "sesame");
  await heading(friend, "That name is taken");
  await field(friend, "Your name").fill("Friend");
  await press(friend, "Try again");
  await seat(friend, 1).getByLabel("Colour").selectOption("Red");
  assert.equal(await field(friend, "Map").inputValue(), MAP);
  assert.equal(await field(friend, "Map").isDisabled(), true);
  await press(friend, `Start 0: ${NAME}`);
  await host.getByRole("button", { name: "Start 0: Friend" }).waitFor();

  await say(host, "team", "for the team");
  await say(host, "all", LINE);
  await friend.locator(".said").waitFor();
  assert.deepEqual(await friend.locator(".chat bdi").allTextContents(), [NAME, LINE]);

  await launch(host, friend);
  const { matchId } = await readFacts(host);
  await press(friend, "Players");
  await friend.getByRole("row", { name: NAME }).getByText("in sync").waitFor();
  const badge = friend.getByRole("row", { name: "Friend" }).locator(".seat-badge");
  assert.equal(await badge.evaluate((element) => getComputedStyle(element).color), RED);
  assert.equal(await friend.locator('img[src="x"], b:text("bold"), body script').count(), 0);

  await press(host, "Pause the match");
  await friend.getByRole("status", { name: "Pause" }).getByText(`Paused by ${NAME}`).waitFor();
  await field(host, "Pause the match").getByText("2", { exact: true }).waitFor();
  await press(friend, "Players");
  await press(friend, "Vote to resume");
  await press(host, "Yes");
  await waitForPhase(friend, "running");

  await resign(friend);
  await heading(host, "Victory");
  await heading(friend, "Defeat");
  await press(friend, "Rematch");
  await press(host, "Join the rematch");
  await launch(host, friend);
  const [first, second] = [await readFacts(host), await readFacts(friend)];
  assert.notEqual(first.matchId, matchId);
  assert.deepEqual([first.seat, second.seat, second.matchId], [0, 1, first.matchId]);
  assert.equal(first.checksumsFailed + second.checksumsFailed, 0);
});

test("an owner seats a computer and hands the room over, and is kicked by the new owner", async (t) => {
  const server = await startDrillServer(t);
  const host = await openPage(t, server.root, TINY);
  await createRoom(host, "Host");
  await field(host, "Map").selectOption("crossroads");
  await press(host, "Add a computer");
  await seat(host, 2).getByLabel("Player").selectOption("builtin:hard");

  const guest = await openPage(t, server.root, TINY);
  await field(guest, "Your name").fill("Guest");
  await guest.getByRole("region", { name: "Open rooms" }).getByRole("link", { name: "Watch" }).click();
  await seat(guest, 2).getByText("(hard)").waitFor();
  await press(guest, "Sit here");
  await seat(host, 1).getByText("Guest").waitFor();
  await guest.reload();
  await seat(guest, 1).getByText("you").waitFor();
  await press(guest, "Change your name");
  await enter(guest, "Your name", "Heir");

  await press(host, "About Heir");
  await press(host, "Make owner");
  await press(guest, "About Host");
  await press(guest, "Kick");
  await heading(host, "You were removed");
  await waitForConnection(host, "refused");
  await seat(guest, 0).getByRole("button", { name: "Sit here" }).waitFor();
});

test("a referee gives the server's password, reserves a seat, and restarts a match from its replay", async (t) => {
  const server = await startServer(t, ["--password", "sesame", "--speed", "3"]);
  const page = await openPage(t, server.root, TINY);
  await enter(page, "Password", "sesame");
  await press(page, "Your key");
  const key = await page.locator(".fingerprint").innerText();
  await server.stop("SIGTERM");
  await server.restart("--referee", key);
  await page.reload();

  await createRoom(page, "Referee");
  await press(page, "Reserve");
  await enter(page, "Key", "ab".repeat(32));
  await seat(page, 1).getByText("Reserved for abababababab").waitFor();
  await press(page, "Free");
  await seat(page, 1).getByLabel("Player").selectOption("builtin:easy");
  await press(page, "Start now");
  await waitForAtLeast(page, "tick", 90);
  await resign(page);
  await press(page, "Rematch");

  // The dialog asks for the list once.
  await waitUntil("the replay's ending", async () => {
    const answer = await fetch(`${server.root}api/replays`);
    const { replays } = (await answer.json()) as { replays: { ending: string | null }[] };
    return replays.some(({ ending }) => ending !== null);
  });
  await press(page, "Restart a replay");
  await page.getByRole("combobox", { name: "Replay" }).waitFor();
  await enter(page, "Time or tick", "0:02");
  await page.getByText("This match goes on from 0:02").waitFor();
  await launch(page);
  assert.equal((await readFacts(page)).checksumsFailed, 0);
});
