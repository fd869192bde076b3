// The whole map in small.
import type { Point } from "../records";
import type { Battlefield } from "./battlefield";

/** It fits itself into `container`, which needs a size of its own, and is redrawn by the battlefield's `draw`. */
export class Minimap {
  readonly canvas = document.createElement("canvas");
  onRightClick: ((at: Point, event: MouseEvent) => void) | undefined;

  constructor(
    container: HTMLElement,
    readonly battlefield: Battlefield,
  ) {
    container.append(this.canvas);
  }

  destroy(): void {
    this.canvas.remove();
  }
}
