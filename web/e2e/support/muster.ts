// Runs the `muster` program for a test, on loopback, with files of its own.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const PROGRAM = path.resolve(process.env.MUSTER ?? "../build/bin/muster");
const PAGE_FLAGS = process.env.PAGE_DIR ? ["--page-dir", path.resolve(process.env.PAGE_DIR)] : [];
const ADDRESS = /http:\/\/(?:127\.0\.0\.1|localhost):\d+[^\s"]*(?=[\s"])/;

export interface Running {
  /** The first address that it printed, whole. */
  readonly address: string;
  /** As `http://127.0.0.1:PORT/`. */
  readonly root: string;
  readonly port: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface Server extends Running {
  /** Starts it again after `stop`, with the same port and data, and any further flags. */
  restart(...more: string[]): Promise<Server>;
}

const children = new Set<ChildProcess>();
const directories: string[] = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const directory of directories) fs.rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
});

/** It is removed when the tests of this file are over. */
export function temporaryDirectory(): string {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "muster-e2e-"));
  directories.push(directory);
  return directory;
}

/** For what the server's disk has yet to hold. Only a hang reaches its limit. */
export async function waitUntil(what: string, done: () => boolean | Promise<boolean>): Promise<void> {
  const limit = performance.now() + 90_000;
  while (!(await done())) {
    if (performance.now() > limit) throw new Error(`still waiting for ${what}`);
    await sleep(100);
  }
}

/** Runs a verb to its end, and gives its standard output. */
export async function runMuster(...flags: string[]): Promise<string> {
  return (await promisify(execFile)(PROGRAM, flags)).stdout;
}

/** Starts a verb that serves the page, waits for its address, and ends it with the test. */
export async function startMuster(test: TestContext, ...flags: string[]): Promise<Running> {
  const child = spawn(PROGRAM, [...flags, ...PAGE_FLAGS], { stdio: ["ignore", "pipe", "pipe"] });
  children.add(child);
  child.on("exit", () => children.delete(child));
  const stop = async (signal: NodeJS.Signals = "SIGKILL") => {
    if (children.has(child) && child.kill(signal)) await once(child, "exit");
  };
  test.after(() => stop());

  const address = await new Promise<string>((resolve, reject) => {
    let output = "";
    const read = (chunk: Buffer) => {
      output = (output + chunk.toString()).slice(-8192);
      const found = ADDRESS.exec(output);
      if (found) resolve(found[0]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject);
    child.on("close", () => reject(new Error(`muster ${flags[0]} ended without an address:\n${output}`)));
  });
  const url = new URL(address);
  return { address, root: `${url.origin}/`, port: Number(url.port), stop };
}

async function serveAt(test: TestContext, port: number, dataDir: string, flags: string[]): Promise<Server> {
  const place = ["--bind", "127.0.0.1", "--port", String(port), "--data-dir", dataDir];
  const running = await startMuster(test, "serve", ...place, ...flags);
  return { ...running, restart: (...more) => serveAt(test, running.port, dataDir, [...flags, ...more]) };
}

/** `muster serve` on a free port. Give it a data directory to put content of your own there first. */
export function startServer(
  test: TestContext,
  flags: string[] = [],
  dataDir = temporaryDirectory(),
): Promise<Server> {
  return serveAt(test, 0, dataDir, flags);
}
