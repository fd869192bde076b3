// Plays a recorded match from its segments: at any speed, and from any tick.
import type { Ending } from "../generated/protocol/v1/match_pb";
import type { Segment } from "../generated/protocol/v1/page_pb";
import type { Checker, Moment } from "../net/checked_view";
import type { Reel } from "./reel";
import { firstTickOf, lastTickOf, type SegmentStore } from "./segment_store";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** A longer gap between frames is a stall, and is not made up for. */
const LONGEST_STEP_MS = 500;
const DAMAGED = "This part of the replay is damaged.";

interface Cursor {
  readonly segment: Segment;
  /** The first update that has not been applied. */
  next: number;
  moment: Moment;
}

export class Playback {
  tick = 0;
  speed = 1;
  paused = false;
  /** It is waiting for a segment. */
  buffering = true;
  atEnd = false;
  /** Known once the last update has been read. */
  ending: Ending | undefined;

  private cursor: Cursor | undefined;
  private damaged = false;
  private lastFrame: number | undefined;

  constructor(
    private store: SegmentStore,
    private readonly checker: Checker,
    private readonly reel: Reel,
    /** The newest tick that there is to show. */
    private readonly lastTick: () => number,
  ) {}

  /** Why it cannot go on, for the user. */
  get trouble(): string | undefined {
    return this.damaged ? DAMAGED : this.buffering ? this.store.failure?.message : undefined;
  }

  get fromTrack(): boolean {
    return this.cursor?.segment.fromTrack ?? false;
  }

  seek(tick: number): void {
    this.tick = Math.max(0, Math.min(this.lastTick(), Math.round(tick)));
    this.cursor = undefined;
    this.buffering = true;
    this.atEnd = this.damaged = false;
    this.store.forgetMisses();
  }

  /** Goes on from the same tick in another view. */
  useStore(store: SegmentStore): void {
    this.store = store;
    this.seek(this.tick);
  }

  /** Moves the clock on, and puts on the reel what is needed to draw it. */
  advance(now: number): void {
    const elapsed = Math.min(LONGEST_STEP_MS, now - (this.lastFrame ?? now));
    this.lastFrame = now;
    if (this.damaged) return;
    if (!this.cursor) return this.land();

    const { ticksPerSecond } = this.cursor.moment.view.legend;
    const step = this.paused ? 0 : (elapsed / 1000) * ticksPerSecond * this.speed;
    const wanted = Math.min(this.lastTick(), this.tick + step);
    this.buffering = false;
    this.atEnd = wanted >= this.lastTick();
    while (this.cursor.moment.view.tick < wanted && this.readOn(this.cursor));
    this.tick = Math.max(this.tick, Math.min(wanted, this.cursor.moment.view.tick));
    this.atEnd &&= !this.buffering;
    if (!this.atEnd) this.store.fetchAhead(this.cursor.segment, this.speed > 4 ? 3 : 1, this.lastTick());
  }

  private land(): void {
    const segment = this.store.at(this.tick);
    if (!segment) return;
    this.tick = Math.max(firstTickOf(segment), Math.min(lastTickOf(segment), this.tick));
    this.cursor = this.open(segment, this.tick);
    if (!this.cursor) return;
    this.reel.jumpTo(this.cursor.moment);
    this.buffering = false;
  }

  /** Puts one more update on the reel, or turns to the next segment. Returns false if it can do neither. */
  private readOn(cursor: Cursor): boolean {
    if (cursor.next < cursor.segment.updates.length) {
      if (this.applyNext(cursor)) this.reel.add(cursor.moment);
      return !this.damaged;
    }
    const reached = cursor.moment.view.tick;
    const segment = this.store.at(reached + 1);
    this.buffering = !segment;
    if (!segment) return false;
    if (lastTickOf(segment) <= reached) {
      this.atEnd = true;
      return false;
    }
    const opened = this.open(segment, reached);
    if (!opened) return false;
    if (opened.moment.view.tick > reached) this.reel.add(opened.moment);
    this.cursor = opened;
    return true;
  }

  /** At the segment's last moment that is not after `tick`. */
  private open(segment: Segment, tick: number): Cursor | undefined {
    const moment = segment.start && this.checker.begin(segment.start);
    this.damaged = !moment;
    if (!moment) return undefined;
    this.ending ??= segment.start?.ending;
    const cursor = { segment, next: 0, moment };
    while ((segment.updates[cursor.next]?.tick ?? Infinity) <= tick && this.applyNext(cursor));
    return this.damaged ? undefined : cursor;
  }

  private applyNext(cursor: Cursor): boolean {
    const update = cursor.segment.updates[cursor.next++]!;
    const moment = this.checker.follow(cursor.moment, update);
    this.damaged = !moment;
    cursor.moment = moment ?? cursor.moment;
    this.ending ??= update.ending;
    return !this.damaged;
  }
}
