// The mouse on the battlefield and on the minimap.
import type { Point } from "../records";
import type { Battlefield, ScreenPoint } from "../render";
import type { Controller } from "./controller";
import { type Preview, previewAt, routeSoFar } from "./preview";
import { alike, boxed, extended, toggled } from "./selection";
import type { Aim } from "./verbs";

const LEFT = 0;
const RIGHT = 2;
/** A press that strays less than this is a click. */
const DRAG_PIXELS = 6;
const TIP_OFFSET = 18;

export class Pointer {
  private readonly battlefield: Battlefield;
  private readonly listeners = new AbortController();
  private readonly unsubscribe: () => void;
  private frame = 0;

  /** Undefined while it is off the battlefield. */
  private at: ScreenPoint | undefined;
  private shift = false;
  /** Kept as a place on the map, so that a box stretches when the camera moves. */
  private press: { readonly place: Point; readonly point: ScreenPoint; dragged: boolean } | undefined;
  /** The unit that the last click selected. */
  private clicked: number | undefined;
  /** What the preview was made from. */
  private shownFor: unknown[] = [];

  constructor(
    private readonly controller: Controller,
    private readonly tip: HTMLElement,
  ) {
    const { battlefield, minimap } = controller.context;
    this.battlefield = battlefield;
    const { canvas } = battlefield;
    const options = { signal: this.listeners.signal };
    canvas.addEventListener("pointerdown", (event) => this.down(event), options);
    canvas.addEventListener("pointermove", (event) => this.move(event), options);
    canvas.addEventListener("pointerup", (event) => this.up(event), options);
    canvas.addEventListener("pointercancel", () => (this.press = undefined), options);
    canvas.addEventListener("pointerleave", () => (this.at = undefined), options);
    canvas.addEventListener("dblclick", (event) => this.selectAlike(event.shiftKey), options);
    minimap.onRightClick = (at, event) => this.orderOnMinimap(at, event.shiftKey, true);
    const aheadOfMinimap = { ...options, capture: true };
    minimap.canvas.addEventListener("pointerdown", (event) => this.aimOnMinimap(event), aheadOfMinimap);
    this.unsubscribe = controller.changes.add(() => this.refresh());
    const everyFrame = () => {
      this.refresh();
      this.frame = requestAnimationFrame(everyFrame);
    };
    everyFrame();
  }

  destroy(): void {
    this.listeners.abort();
    this.unsubscribe();
    cancelAnimationFrame(this.frame);
    this.controller.context.minimap.onRightClick = undefined;
    this.at = this.press = undefined;
    this.refresh();
    this.battlefield.draft = undefined;
  }

  private aimAt(point: ScreenPoint): Aim {
    const { battlefield } = this;
    const at = this.onMap(battlefield.camera.toWorld(point));
    return { at, unit: battlefield.unitAt(point), wreck: battlefield.wreckAt(point) };
  }

  /** A click beyond the edge means the edge, where the game would refuse it. */
  private onMap({ x, z }: Point): Point {
    const size = this.battlefield.camera.mapSize;
    return { x: Math.min(Math.max(x, 0), size.x - 1), z: Math.min(Math.max(z, 0), size.z - 1) };
  }

  private track(event: PointerEvent): ScreenPoint {
    this.shift = event.shiftKey;
    return (this.at = this.battlefield.controls.pointOf(event));
  }

  private down(event: PointerEvent): void {
    const point = this.track(event);
    if (event.button === LEFT) {
      this.press = { place: this.battlefield.camera.toWorld(point), point, dragged: false };
      this.battlefield.canvas.setPointerCapture(event.pointerId);
    } else if (event.button === RIGHT) {
      const { kind } = this.controller.mode;
      if (kind === "select" || kind === "draft")
        this.controller.orderAt(this.aimAt(point), event.shiftKey, true);
      else this.controller.cancel();
    }
  }

  private move(event: PointerEvent): void {
    const { x, y } = this.track(event);
    const { press } = this;
    if (!press || Math.hypot(x - press.point.x, y - press.point.y) < DRAG_PIXELS) return;
    // A finger that drags moves the camera.
    if (event.pointerType === "touch") this.press = undefined;
    else press.dragged = true;
  }

  private up(event: PointerEvent): void {
    const { press, controller, battlefield } = this;
    const point = this.track(event);
    this.press = this.clicked = undefined;
    if (!press) return;
    const { context, selection } = controller;
    if (controller.mode.kind !== "select") {
      controller.orderAt(this.aimAt(point), event.shiftKey);
    } else if (press.dragged) {
      const ids = boxed(
        context,
        battlefield.unitsIn({ from: battlefield.camera.toScreen(press.place), to: point }),
      );
      controller.select(event.shiftKey ? extended(context, selection, ids) : ids);
    } else {
      const id = (this.clicked = context.view.unit(battlefield.unitAt(point) ?? 0)?.id);
      if (!event.shiftKey) controller.select(id === undefined ? [] : [id]);
      else if (id !== undefined) controller.select(toggled(context, selection, id));
    }
  }

  private selectAlike(adding: boolean): void {
    const { context, selection } = this.controller;
    const model = context.view.unit(this.clicked ?? 0);
    if (model?.seat !== context.seat) return;
    const { width, height } = this.battlefield.camera;
    const onScreen = this.battlefield.unitsIn({ from: { x: 0, y: 0 }, to: { x: width, y: height } });
    const ids = alike(context, model, onScreen);
    this.controller.select(adding ? extended(context, selection, ids) : ids);
  }

  private orderOnMinimap(at: Point, queued: boolean, last = false): void {
    // The minimap is too coarse to site a structure.
    if (this.controller.mode.kind === "place") this.controller.cancel();
    else this.controller.orderAt({ at: this.onMap(at) }, queued, last);
  }

  /** With a verb chosen, the left button gives the order there instead of moving the camera. */
  private aimOnMinimap(event: PointerEvent): void {
    const { kind } = this.controller.mode;
    if (event.button !== LEFT || (kind !== "aim" && kind !== "draft")) return;
    event.stopImmediatePropagation();
    const { clientWidth, clientHeight } = this.controller.context.minimap.canvas;
    const size = this.battlefield.camera.mapSize;
    const at = { x: (event.offsetX / clientWidth) * size.x, z: (event.offsetY / clientHeight) * size.z };
    this.orderOnMinimap(at, event.shiftKey);
  }

  private refresh(): void {
    const { at, press, shift, controller, battlefield } = this;
    const { mode, selection, context } = controller;
    const inputs = [at, press, shift, mode, selection, at && context.view, at && battlefield.camera.version];
    if (inputs.every((input, index) => input === this.shownFor[index])) return;
    this.shownFor = inputs;

    const boxing = at && press?.dragged && mode.kind === "select";
    battlefield.selectionBox = boxing
      ? { from: battlefield.camera.toScreen(press.place), to: at }
      : undefined;
    const aim = at && !boxing ? this.aimAt(at) : undefined;
    const preview = aim && previewAt(controller, aim, shift);
    battlefield.hovered = mode.kind === "place" ? undefined : aim?.unit;
    battlefield.ghost = preview?.ghost;
    battlefield.draft = routeSoFar(controller, aim);
    battlefield.canvas.style.cursor = preview?.cursor ?? "";
    this.showTip(preview);
  }

  private showTip(preview: Preview | undefined): void {
    const { tip, at } = this;
    tip.hidden = !preview?.text;
    if (!at || !preview?.text) return;
    const text = preview.unfit ? `✕ ${preview.text}` : preview.text;
    if (tip.textContent !== text) tip.textContent = text;
    tip.classList.toggle("unfit", preview.unfit === true);
    const flips = at.x > this.battlefield.camera.width * 0.75;
    const x = flips ? `calc(${at.x - TIP_OFFSET}px - 100%)` : `${at.x + TIP_OFFSET}px`;
    tip.style.transform = `translate(${x}, ${at.y + TIP_OFFSET}px)`;
  }
}
