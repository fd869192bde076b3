// A small match for the tests of playing, and a player's hands. They know only what is on screen.
import fs from "node:fs";
import path from "node:path";
import type { TestContext } from "node:test";

import type { Locator, Page } from "playwright-core";

import { type Server, startServer, temporaryDirectory } from "./support";

export const MAP = "yard";
const SPEED = ["--speed", "3"];

/** Pixels from the middle of the battlefield, where the commander stands at first. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

/** The home screen always plays the standard rules, so here the drill takes their name. */
export function startDrillServer(test: TestContext): Promise<Server> {
  const dataDir = temporaryDirectory();
  const rules = path.join(dataDir, "content/rules");
  fs.cpSync("e2e/content", path.join(dataDir, "content"), { recursive: true });
  fs.copyFileSync("../content/rules/standard.yaml", path.join(rules, "original.yaml"));
  const drill = fs.readFileSync(path.join(rules, "drill.yaml"), "utf8");
  fs.writeFileSync(
    path.join(rules, "standard.yaml"),
    drill.replace("extends: standard", "extends: original"),
  );
  return startServer(test, SPEED, dataDir);
}

export class Player {
  readonly selection: Locator;
  readonly minimap: Locator;

  constructor(readonly page: Page) {
    this.selection = page.getByRole("region", { name: "Selection" });
    this.minimap = page.locator(".minimap-holder canvas");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits until the selection panel says so. */
  async sees(text: string | RegExp): Promise<void> {
    await this.selection.getByText(text).first().waitFor();
  }

  async hasArmyOf(count: number): Promise<void> {
    await this.button(`Army ${count}`).waitFor();
  }

  async click(offset: Offset, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.pixelAt(offset)), { button });
  }

  async drag(from: Offset, to: Offset): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...(await this.pixelAt(from)));
    await mouse.down();
    await mouse.move(...(await this.pixelAt(to)));
    await mouse.up();
  }

  /** The battlefield is drawn a little behind the panels, so what they tell of is pointed at until it shows. */
  async pointAt(offset: Offset, title: string): Promise<void> {
    await this.page.mouse.move(...(await this.pixelAt(offset)));
    await this.page.locator(".play-tip", { hasText: title }).waitFor();
  }

  /** `east` and `south` are shares of the map. */
  async clickMinimap(east: number, south: number, button: "left" | "right"): Promise<void> {
    const { width, height } = await boxOf(this.minimap);
    await this.minimap.click({ button, position: { x: width * east, y: height * south } });
  }

  /** Has the selected builder put up barracks, and selects them. */
  async buildBarracks(offset: Offset): Promise<void> {
    await this.button("Build Barracks").click();
    await this.click(offset);
    await this.pointAt(offset, "right-click");
    await this.click(offset);
    await this.sees("Barracks");
    await this.sees("Idle");
  }

  private async pixelAt({ x, y }: Offset): Promise<[number, number]> {
    const field = await boxOf(this.page.getByRole("img", { name: "The battlefield" }));
    return [field.x + field.width / 2 + x, field.y + field.height / 2 + y];
  }
}

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("the element is not on screen");
  return box;
}
