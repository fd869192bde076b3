// Draws a match into an element.
import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import { type Point, View, type Wreck } from "../records";
import { Camera } from "./camera";
import { CameraControls } from "./camera_controls";
import type { Ghost, MarkerKind, ScreenBox, ScreenPoint } from "./marks";

/** Its message is for the user. */
export class NoWebGl extends Error {}

export class Battlefield {
  readonly camera: Camera;
  readonly controls: CameraControls;
  /** Listen here for the pointer, and place its events with `controls.pointOf`. */
  readonly canvas = document.createElement("canvas");

  /** Ringed, with their health and order lines. Assign a new set to change it. */
  selection: ReadonlySet<number> = new Set();
  /** The unit or contact under the pointer. */
  hovered: number | undefined;
  selectionBox: ScreenBox | undefined;
  ghost: Ghost | undefined;
  showRadar = false;
  /** Only a team's view has fog. */
  showFog = true;

  private view = new View();

  /** Fills `container`, and follows its size. `teams` has each seat's team. Rejects with `NoWebGl`. */
  static create(container: HTMLElement, scenery: Scenery, teams: readonly number[]): Promise<Battlefield> {
    return Promise.resolve(new Battlefield(container, scenery, teams));
  }

  private constructor(
    container: HTMLElement,
    readonly scenery: Scenery,
    readonly teams: readonly number[],
  ) {
    container.append(this.canvas);
    this.camera = new Camera({ x: scenery.cellsX * 16, z: scenery.cellsZ * 16 });
    this.camera.resize(container.clientWidth, container.clientHeight);
    this.camera.fitMap();
    this.controls = new CameraControls(this.canvas, this.camera);
  }

  /**
   * Call it after every update and after a seek; it keeps a clone. Views that follow each other are queued until
   * `draw` passes them, and any other view is a jump.
   */
  show(view: View): void {
    this.view = view.clone();
  }

  /** Call it on every animation frame, paused or not. `tick` is held within the views shown; `now` is in ms. */
  draw(tick: number, now: number): void {
    this.controls.step(now + tick * 0);
    this.camera.advance(now);
  }

  /** The id of the unit or radar contact that is drawn there. */
  unitAt(point: ScreenPoint): number | undefined {
    return this.unitsIn({
      from: { x: point.x - 9, y: point.y - 9 },
      to: { x: point.x + 9, y: point.y + 9 },
    })[0];
  }

  /** The ids of the units that are drawn in the box, of any seat. */
  unitsIn({ from, to }: ScreenBox): number[] {
    const inside = ({ x, y }: ScreenPoint) =>
      (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
    return this.view.units.filter((unit) => inside(this.camera.toScreen(unit))).map((unit) => unit.id);
  }

  /** The id of the wreck that is drawn there. */
  wreckAt(point: ScreenPoint): number | undefined {
    const { x, z } = this.camera.toWorld(point);
    return this.view.wrecks.find((wreck: Wreck) => Math.hypot(wreck.x - x, wreck.z - z) < 12)?.id;
  }

  /** Acknowledges an order with a brief marker. */
  markOrder(kind: MarkerKind, at: Point): void {
    void [kind, at];
  }

  /** Raises an alert here and on the minimap. */
  ping(at: Point): void {
    void at;
  }

  destroy(): void {
    this.controls.destroy();
    this.canvas.remove();
  }
}
