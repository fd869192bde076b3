// The system's Chromium, held to one origin and to a page without errors.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import type { TestContext } from "node:test";

import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  // A machine without a graphics card draws WebGL in software.
  "--enable-unsafe-swiftshader",
];
const SMALL_VIEWPORT = { width: 960, height: 600 };
const PATIENCE_MS = 90_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const places = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find((place) => fs.existsSync(place));
  if (!found) throw new Error("Chromium was not found: install it, or set CHROMIUM");
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}

function collectFaults(context: BrowserContext, host: string): string[] {
  const faults: string[] = [];
  const checkHost = (address: string) => {
    const url = new URL(address);
    if (url.host !== "" && url.host !== host) faults.push(`a request to ${address}`);
  };
  context.on("request", (request) => checkHost(request.url()));
  context.on("page", (page) => page.on("websocket", (socket) => checkHost(socket.url())));
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  return faults;
}

/**
 * Opens the address in a browser of its own, and so as a new player; `page.context().newPage()` is a second tab.
 * The test fails on any uncaught error, breach of the page's policy or request to another origin.
 */
export async function openPage(test: TestContext, address: string, viewport = SMALL_VIEWPORT): Promise<Page> {
  const browser = await launchChromium();
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = collectFaults(context, new URL(address).host);
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}
