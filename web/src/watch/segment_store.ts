// The segments of one view of a match, fetched when wanted and kept within a bound.
import type { Segment } from "../generated/protocol/v1/page_pb";
import { type ApiFailure, asFailure } from "../net/api";

const MOST_BYTES = 48 * 2 ** 20;
const UPDATE_OVERHEAD_BYTES = 200;
/** The one being played and those fetched ahead stay, however large. */
const LEAST_KEPT = 4;
const RETRY_MS = 1000;

export const firstTickOf = (segment: Segment) => segment.start?.tick ?? 0;
export const lastTickOf = (segment: Segment) => segment.updates.at(-1)?.tick ?? firstTickOf(segment);
const holds = (segment: Segment, tick: number) => firstTickOf(segment) <= tick && tick <= lastTickOf(segment);

function sizeOf({ start, updates }: Segment): number {
  const keyframe = start?.keyframe?.view.length ?? 0;
  return updates.reduce((sum, update) => sum + update.records.length + UPDATE_OVERHEAD_BYTES, keyframe);
}

export class SegmentStore {
  /** Of the last request, if it failed. */
  failure: ApiFailure | undefined;

  /** The least recently used first. */
  private kept: Segment[] = [];
  private busy = false;
  /** The last answer that did not hold the tick asked for, as where a replay is cut short. */
  private nearest: { tick: number; segment: Segment } | undefined;

  constructor(
    private readonly fetchAt: (tick: number) => Promise<Segment>,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  /** The segment that holds the tick, or the server's nearest. If it is not here yet, ask again later. */
  at(tick: number): Segment | undefined {
    const found = this.find(tick);
    if (found) this.kept = [...this.kept.filter((segment) => segment !== found), found];
    else if (this.nearest?.tick === tick) return this.nearest.segment;
    else void this.fetch(tick);
    return found;
  }

  /** Works towards having the `count` segments after this one, up to `lastTick`. */
  fetchAhead(segment: Segment, count: number, lastTick: number): void {
    let next: Segment | undefined = segment;
    for (let step = 0; step < count && next && lastTickOf(next) < lastTick; step++) {
      next = this.at(lastTickOf(next) + 1);
    }
  }

  /** Lets what could not be had be asked for again, since a live match grows. */
  forgetMisses(): void {
    this.nearest = this.failure = undefined;
  }

  // Where two meet, the later one is taken, so that a tick always comes from the same keyframe.
  private find(tick: number): Segment | undefined {
    const holding = this.kept.filter((segment) => holds(segment, tick));
    return holding.sort((a, b) => lastTickOf(b) - lastTickOf(a))[0];
  }

  // One at a time, so that dragging along the timeline does not queue work on the server.
  private async fetch(tick: number): Promise<void> {
    if (this.busy || this.failure?.mayPass === false) return;
    this.busy = true;
    try {
      const segment = await this.fetchAt(tick);
      this.failure = undefined;
      if (holds(segment, tick)) this.keep(segment);
      else this.nearest = { tick, segment };
    } catch (error) {
      this.failure = asFailure(error);
      if (this.failure.mayPass) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.busy = false;
  }

  private keep(segment: Segment): void {
    this.kept = [...this.kept.filter((other) => firstTickOf(other) !== firstTickOf(segment)), segment];
    let bytes = this.kept.reduce((sum, kept) => sum + sizeOf(kept), 0);
    while (bytes > this.mostBytes && this.kept.length > LEAST_KEPT) bytes -= sizeOf(this.kept.shift()!);
  }
}
