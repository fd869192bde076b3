// The moments on their way to the screen, from a live feed or from a replay.
import type { Moment } from "../net/checked_view";
import type { View } from "../records";

/** A hidden tab draws nothing, and must not keep all that it misses. */
const MOST_WAITING = 128;

export class Reel {
  /** The last moment at or before the tick being drawn. */
  current: Moment | undefined;

  private ahead: Moment[] = [];
  private unshown: View[] = [];

  add(moment: Moment): void {
    this.ahead.push(moment);
    this.unshown.push(moment.view);
    if (this.ahead.length > MOST_WAITING) this.ahead.shift();
    if (this.unshown.length > MOST_WAITING) this.unshown.shift();
  }

  jumpTo(moment: Moment): void {
    this.current = moment;
    this.ahead = [];
    this.unshown = [moment.view];
  }

  /** The views that the battlefield has not been given yet. */
  takeUnshown(): View[] {
    return this.unshown.splice(0);
  }

  /** Returns the moments passed. */
  windTo(tick: number): Moment[] {
    const later = this.ahead.findIndex((moment) => moment.view.tick > tick);
    const passed = this.ahead.splice(0, later < 0 ? this.ahead.length : later);
    this.current = passed.at(-1) ?? this.current;
    return passed;
  }
}
