// Brief messages over the battlefield.
import type { ToastKind } from "./match_context";

const LIFE_MS = 5000;
const MOST_SHOWN = 4;

export interface Toast {
  readonly text: string;
  readonly kind: ToastKind;
  readonly until: number;
}

export class Toasts {
  private all: Toast[] = [];

  /** A repeated text is shown once, for longer. */
  add(text: string, kind: ToastKind = "info"): void {
    const others = this.all.filter((toast) => toast.text !== text);
    this.all = [...others, { text, kind, until: performance.now() + LIFE_MS }].slice(-MOST_SHOWN);
  }

  get shown(): Toast[] {
    const now = performance.now();
    return this.all.filter((toast) => toast.until > now);
  }
}
