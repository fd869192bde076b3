// Turns updates that arrive unevenly into a clock that runs evenly, a little behind them.
const WINDOW_MS = 3000;
/** The pace is measured once the arrivals span this much. */
const LEAST_SPAN_MS = 400;
/** An error in the lag is mended in about this time. */
const MEND_MS = 600;
const MOST_BUFFER_MS = 500;
/** Further behind than this, it jumps. */
const MOST_EXCESS_MS = 1000;

interface Arrival {
  readonly tick: number;
  readonly at: number;
}

/** By least squares, so that one late arrival moves it little. */
function slopeOf(arrivals: readonly Arrival[]): number {
  const mean = (of: (arrival: Arrival) => number) =>
    arrivals.reduce((sum, arrival) => sum + of(arrival), 0) / arrivals.length;
  const middle = mean(({ at }) => at);
  return mean(({ tick, at }) => tick * (at - middle)) / mean(({ at }) => (at - middle) ** 2);
}

export class Playout {
  private arrivals: Arrival[] = [];
  private tick = 0;
  private lastAsked: number | undefined;
  /** In ticks a millisecond. A server may run at any speed. */
  private pace: number;

  /** `spareMs` is kept in hand besides what the arrivals' own unevenness calls for. */
  constructor(
    ticksPerSecond: number,
    private readonly spareMs: number,
  ) {
    this.pace = ticksPerSecond / 1000;
  }

  restart(tick: number, now: number): void {
    this.arrivals = [{ tick, at: now }];
    this.tick = tick;
    this.lastAsked = undefined;
  }

  arrive(tick: number, now: number): void {
    this.arrivals.push({ tick, at: now });
    while (this.arrivals.length > 2 && now - this.arrivals[0]!.at > WINDOW_MS) this.arrivals.shift();
  }

  /** Never goes back, and never passes the newest update. */
  tickAt(now: number): number {
    const newest = this.arrivals.at(-1);
    if (!newest) return this.tick;
    const elapsed = Math.max(0, now - (this.lastAsked ?? now));
    this.lastAsked = now;

    if (newest.at - this.arrivals[0]!.at >= LEAST_SPAN_MS) this.pace = slopeOf(this.arrivals);
    const aim = this.aimAt(now, newest);
    const coasted = this.tick + elapsed * this.pace;
    const error = aim - coasted;
    const next = error > MOST_EXCESS_MS * this.pace ? aim : coasted + error * Math.min(1, elapsed / MEND_MS);
    this.tick = Math.min(newest.tick, Math.max(this.tick, next));
    return this.tick;
  }

  /** The latest even clock that would not have run dry before any of the recent arrivals. */
  private aimAt(now: number, newest: Arrival): number {
    const unbuffered = newest.tick + (now - newest.at) * this.pace;
    let aim = unbuffered;
    for (let index = 1; index < this.arrivals.length; index++) {
      aim = Math.min(aim, this.arrivals[index - 1]!.tick + (now - this.arrivals[index]!.at) * this.pace);
    }
    return Math.max(aim, unbuffered - MOST_BUFFER_MS * this.pace) - this.spareMs * this.pace;
  }
}
