// The units that have just had a warning.
import { type GameEvent, isWarning } from "../../records";
import type { Follower } from "./playhead";

const SHOWN_TICKS = 90;

export class Warnings implements Follower {
  /** By unit, the tick at which its sign goes. */
  readonly until = new Map<number, number>();

  restart(): void {
    this.until.clear();
  }

  happen({ kind, unit, tick }: GameEvent): void {
    if (isWarning(kind)) this.until.set(unit, tick + SHOWN_TICKS);
  }

  pose(tick: number): void {
    for (const [unit, until] of this.until) if (until <= tick) this.until.delete(unit);
  }
}
