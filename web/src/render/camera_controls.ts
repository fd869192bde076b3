// Moves the camera by mouse, touch and keys.
import type { Camera } from "./camera";
import type { ScreenPoint } from "./marks";

const PAN_PIXELS_PER_MS = 0.9;
const ZOOM_PER_MS = 0.002;
const ZOOM_PER_WHEEL_PIXEL = 0.0016;
const PIXELS_PER_WHEEL_LINE = 30;
const EDGE_PIXELS = 6;
/** A press that strays less than this is a click. */
const DRAG_PIXELS = 4;
const LONGEST_STEP_MS = 100;

const KEY_MOTIONS: Readonly<Record<string, { right?: number; down?: number; closer?: number }>> = {
  ArrowLeft: { right: -1 },
  ArrowRight: { right: 1 },
  ArrowUp: { down: -1 },
  ArrowDown: { down: 1 },
  PageUp: { closer: 1 },
  PageDown: { closer: -1 },
};

const distance = (a: ScreenPoint, b: ScreenPoint) => Math.hypot(a.x - b.x, a.y - b.y);

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("input, textarea, select, [role=slider]");
}

/** The middle button, fingers, the wheel, the arrows, Page Up and Page Down always move the camera. */
export class CameraControls {
  /** True for a watcher; a player needs the left button for selecting. */
  leftButtonPans = true;
  /** Whether the mouse at the edge of the window pans. */
  edgesPan = false;

  private readonly pointers = new Map<number, ScreenPoint>();
  private readonly keys = new Set<string>();
  private readonly listeners = new AbortController();
  private dragging = false;
  private edge = { right: 0, down: 0 };
  private lastStep: number | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly camera: Camera,
  ) {
    const options = { signal: this.listeners.signal };
    element.style.touchAction = "none";
    element.addEventListener("pointerdown", (event) => this.press(event), options);
    element.addEventListener("wheel", (event) => this.wheel(event), { ...options, passive: false });
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    window.addEventListener("pointermove", (event) => this.move(event), options);
    window.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId), options);
    window.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId), options);
    window.addEventListener("keydown", (event) => this.pressKey(event), options);
    window.addEventListener("keyup", (event) => this.keys.delete(event.key), options);
    window.addEventListener("blur", () => this.letGo(), options);
    document.documentElement.addEventListener("pointerleave", () => this.leaveEdge(), options);
  }

  /** Where a mouse event is on the battlefield. */
  pointOf(event: { clientX: number; clientY: number }): ScreenPoint {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** Applies the keys that are held and the edge that is touched. */
  step(now: number): void {
    const elapsed = Math.min(LONGEST_STEP_MS, now - (this.lastStep ?? now));
    this.lastStep = now;
    let { right, down } = this.edgesPan ? this.edge : { right: 0, down: 0 };
    let closer = 0;
    for (const key of this.keys) {
      right += KEY_MOTIONS[key]?.right ?? 0;
      down += KEY_MOTIONS[key]?.down ?? 0;
      closer += KEY_MOTIONS[key]?.closer ?? 0;
    }
    if (right === 0 && down === 0 && closer === 0) return;
    this.camera.panBy(right * elapsed * PAN_PIXELS_PER_MS, down * elapsed * PAN_PIXELS_PER_MS);
    this.camera.zoomBy(Math.exp(closer * elapsed * ZOOM_PER_MS));
    this.camera.onUserMove?.();
  }

  destroy(): void {
    this.listeners.abort();
  }

  private press(event: PointerEvent): void {
    const pans =
      event.pointerType === "touch" || event.button === 1 || (event.button === 0 && this.leftButtonPans);
    if (!pans) return;
    // The middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
    this.pointers.set(event.pointerId, this.pointOf(event));
    this.dragging = this.pointers.size > 1;
  }

  private move(event: PointerEvent): void {
    if (event.pointerType === "mouse") this.watchEdges(event);
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const after = this.pointOf(event);
    this.dragging ||= distance(before, after) >= DRAG_PIXELS;
    if (!this.dragging) return;
    this.pointers.set(event.pointerId, after);

    const fingers = this.pointers.size;
    this.camera.panBy((before.x - after.x) / fingers, (before.y - after.y) / fingers);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const middle = { x: (after.x + other.x) / 2, y: (after.y + other.y) / 2 };
      this.camera.zoomBy(Math.max(1, distance(after, other)) / Math.max(1, distance(before, other)), middle);
    }
    this.camera.onUserMove?.();
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    // A trackpad's pinch comes as small steps of the wheel with Control held.
    const steps = Math.max(-300, Math.min(300, event.ctrlKey ? pixels * 6 : pixels));
    this.camera.zoomBy(Math.exp(-steps * ZOOM_PER_WHEEL_PIXEL), this.pointOf(event));
    this.camera.onUserMove?.();
  }

  private pressKey(event: KeyboardEvent): void {
    const modified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    if (!(event.key in KEY_MOTIONS) || modified || event.defaultPrevented || isTyping(event)) return;
    event.preventDefault();
    this.keys.add(event.key);
  }

  private watchEdges({ clientX, clientY }: PointerEvent): void {
    const side = (at: number, size: number) => (at < EDGE_PIXELS ? -1 : at >= size - EDGE_PIXELS ? 1 : 0);
    this.edge = { right: side(clientX, window.innerWidth), down: side(clientY, window.innerHeight) };
  }

  private leaveEdge(): void {
    this.edge = { right: 0, down: 0 };
  }

  private letGo(): void {
    this.keys.clear();
    this.pointers.clear();
    this.leaveEdge();
  }
}
