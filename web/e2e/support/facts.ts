// Reads what the match screen says of itself in its data attributes.
import type { Page } from "playwright-core";

export interface Facts {
  /** connecting, waiting, delayed, loading, live, reconnecting, refused, ended or replay. */
  readonly connection: string;
  readonly matchId: string;
  /** Of the view on screen, as is the checksum; -1 before there is one. */
  readonly tick: number;
  readonly checksum: string;
  readonly checksumsMatched: number;
  readonly checksumsFailed: number;
  readonly seat: number | undefined;
}

export async function readFacts(page: Page): Promise<Facts> {
  const data = await page.locator(".match").evaluate((screen: HTMLElement) => ({ ...screen.dataset }));
  return {
    connection: data.connection ?? "",
    matchId: data.matchId ?? "",
    tick: Number(data.tick ?? -1),
    checksum: data.checksum ?? "",
    checksumsMatched: Number(data.checksumsMatched),
    checksumsFailed: Number(data.checksumsFailed),
    seat: data.seat === undefined ? undefined : Number(data.seat),
  };
}

export async function waitForConnection(page: Page, state: string): Promise<void> {
  await page.locator(`.match[data-connection="${state}"]`).waitFor();
}

export async function waitForPhase(page: Page, phase: string): Promise<void> {
  await page.locator(`.match[data-phase="${phase}"]`).waitFor();
}

export async function waitForAtLeast(
  page: Page,
  fact: "tick" | "checksumsMatched",
  least: number,
): Promise<void> {
  await page.waitForFunction(
    ({ fact, least }) => Number(document.querySelector<HTMLElement>(".match")?.dataset[fact]) >= least,
    { fact, least },
    { polling: 50 },
  );
}

/** From the home screen, with its defaults or on the map named, up to the first view of the match. */
export async function playAgainstComputer(page: Page, options: { map?: string } = {}) {
  await page.getByRole("button", { name: "Play against the computer" }).click();
  if (options.map) await page.getByLabel("Map", { exact: true }).selectOption(options.map);
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await waitForConnection(page, "live");
  await waitForAtLeast(page, "tick", 0);
}
