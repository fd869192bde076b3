// Walks through the views that were shown, and reports each event as its moment comes.
import { EventKind, type GameEvent, type View } from "../../records";

/** Drawing stops in a hidden tab while views keep coming. */
const MAX_QUEUED = 128;
/** Across a longer gap between two views, units jump rather than slide. */
const MAX_GAP_TICKS = 60;

export interface Follower {
  /** Nothing that came before still holds. */
  restart(): void;
  /** The moment is now from `earlier` up to `later`, which are the same if nothing follows yet. */
  enter?(earlier: View, later: View): void;
  happen?(event: GameEvent): void;
}

/** A round is already flying during the tick of its launch. */
const isDue = ({ kind, tick }: GameEvent, now: number) =>
  kind === EventKind.LAUNCH ? tick - 1 < now : tick <= now;

export class Playhead {
  /** The moment last drawn. */
  tick = 0;

  private queue: View[] = [];
  private jumped = false;
  private entered: readonly [View, View] | undefined;
  private eventsDone = 0;

  constructor(private readonly followers: readonly Follower[]) {}

  /** The newest view that is not after the moment drawn. */
  get earlier(): View | undefined {
    return this.queue[0];
  }

  get newest(): View | undefined {
    return this.queue.at(-1);
  }

  add(view: View): void {
    const last = this.newest;
    const follows =
      last !== undefined &&
      view.legend.team === last.legend.team &&
      view.tick >= last.tick &&
      view.eventsAfter - last.tick <= MAX_GAP_TICKS;
    if (!follows || this.queue.length >= MAX_QUEUED) {
      this.queue = follows ? this.queue.slice(-MAX_QUEUED / 2) : [];
      this.jumped = true;
    }
    this.queue.push(view);
  }

  /** Moves to a tick, held within the queued views. Returns whether anything may look different. */
  advance(wanted: number): boolean {
    const [first, last] = [this.earlier, this.newest];
    if (!first || !last) return false;
    const tick = Math.min(last.tick, Math.max(first.tick, wanted));
    const changed = this.jumped || tick !== this.tick;
    this.tick = tick;
    if (this.jumped) {
      for (const follower of this.followers) follower.restart();
      [this.jumped, this.entered, this.eventsDone] = [false, undefined, 0];
    }
    while (this.queue[1] && this.queue[1].tick <= tick) {
      this.playEvents(Infinity);
      this.queue.shift();
      this.eventsDone = 0;
    }
    const moved = this.enter();
    this.playEvents(tick);
    return changed || moved;
  }

  private enter(): boolean {
    const earlier = this.queue[0]!;
    const later = this.queue[1] ?? earlier;
    if (this.entered?.[0] === earlier && this.entered[1] === later) return false;
    this.entered = [earlier, later];
    for (const follower of this.followers) follower.enter?.(earlier, later);
    return true;
  }

  private playEvents(upTo: number): void {
    const [earlier, later] = this.queue;
    if (!earlier || !later || later.eventsAfter < earlier.tick) return;
    for (let event; (event = later.events[this.eventsDone]) && isDue(event, upTo); this.eventsDone++) {
      for (const follower of this.followers) follower.happen?.(event);
    }
  }
}
